package main

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"
)

func explainCommand() *cobra.Command {
	var r run
	command := &cobra.Command{
		Use:   "explain [CODE]",
		Short: "Explain a rule, or list them all",
		Args:  cobra.MaximumNArgs(1),
		RunE: func(command *cobra.Command, codes []string) error {
			if err := r.configure(command); err != nil {
				return err
			}
			var page strings.Builder
			for _, rule := range r.settings.Rules() {
				severity := r.settings.Say("cli." + rule.Severity.String())
				if len(codes) == 0 {
					fmt.Fprintf(&page, "%-25s %-13s %s\n", rule.Code, severity, rule.Summary)
				} else if rule.Code == codes[0] {
					if fmt.Fprintf(&page, "%s (%s)\n\n%s\n\n%s\n", rule.Code, severity, rule.Summary, rule.Details); rule.Example != "" {
						fmt.Fprintf(&page, "\n%s\n\n%s\n", r.settings.Say("cli.example"), indent(rule.Example))
					}
				}
			}
			if page.Len() == 0 {
				return errors.New(r.settings.Say("cli.unknown-rule", "Code", codes[0]))
			}
			_, err := r.out.WriteString(page.String())
			return cmp.Or(err, r.out.Flush())
		},
	}
	addLanguageFlag(command)
	return command
}

func indent(text string) string {
	lines := strings.Split(strings.TrimRight(text, "\n"), "\n")
	for i, line := range lines {
		if line != "" {
			lines[i] = "    " + line
		}
	}
	return strings.Join(lines, "\n")
}
