package main

import (
	"fmt"
	"io"
	"maps"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"github.com/pgnls/pgnls/analysis"
	"github.com/pgnls/pgnls/cmd/pgnls/internal/report"
	"github.com/pgnls/pgnls/cmd/pgnls/internal/stream"
	"github.com/pgnls/pgnls/notation/pgn"
)

// fewFindings is how many of a rule's findings the text format shows for a file, errors aside.
const fewFindings = 3

type checker struct {
	run
	replacer      replacer
	output        string
	quiet, strict bool
	show          func(io.Writer, *report.Finding) error

	summary report.Summary
	// start and games say where the next batch lies in its file, and seen counts the file's findings by rule.
	start analysis.Position
	games int
	seen  map[string]int
}

// checked is what a batch holds, placed as if it began its file.
type checked struct {
	summary  report.Summary
	findings []report.Finding
	// counts has the findings by rule that the text format may leave out.
	counts map[string]int
	extent analysis.Position
	fixed  []byte
}

func checkCommand() *cobra.Command {
	c := new(checker)
	command := &cobra.Command{
		Use:   "check [PATH...]",
		Short: "Report what is wrong in PGN files",
		Long:  "Report what is wrong in PGN files.\n\n" + aboutPaths,
		RunE: func(command *cobra.Command, paths []string) error {
			if err := c.configure(command); err != nil {
				return err
			}
			text := report.Text{Settings: c.settings, Colour: isTerminal(os.Stdout) && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"}
			c.show = map[string]func(io.Writer, *report.Finding) error{
				"text": text.Write, "concise": report.Concise, "json": report.JSON, "github": report.GitHub,
			}[c.output]
			if c.show == nil {
				return fmt.Errorf("--output takes text, concise, json or github, not %q", c.output)
			}
			c.replacer.run = &c.run
			defer c.replacer.abandon()
			return execute(&c.run, paths, &stream.Pipeline[checked]{Work: c.work, Write: c.write}, c.finish)
		},
	}
	c.register(command)
	command.Flags().StringVarP(&c.output, "output", "o", "text", "`format` of the findings: text, concise, json or github")
	command.Flags().BoolVarP(&c.quiet, "quiet", "q", false, "run every rule, but print only the summary")
	command.Flags().BoolVar(&c.strict, "strict", false, "fail on warnings too")
	command.Flags().BoolVar(&c.inPlace, "fix", false, "make the safe fixes in place, and report what is left")
	return command
}

const aboutPaths = "A PATH is a file, a folder (every .pgn below it) or - for standard input, which is the\n" +
	"default. Files compressed with gzip or zstd are read directly."

func (c *checker) work(worker *analysis.Worker, batch *stream.Batch[checked]) {
	result := &batch.Result
	*result = checked{counts: map[string]int{}, fixed: result.fixed[:0]}
	var section pgn.Section
	found := func(f analysis.Finding) { c.collect(result, section, f) }
	for _, section = range batch.Sections {
		if start := len(result.fixed); c.inPlace {
			result.fixed = worker.Fix(result.fixed, section)
			section.Text = result.fixed[start:]
		}
		result.summary.Plies += worker.Check(section, found)
		if section.Content == pgn.GameText && !section.Continuation {
			result.summary.Games++
		}
		if !c.quiet {
			result.extent = result.extent.Add(analysis.Extent(section.Text))
		}
	}
}

func (c *checker) collect(result *checked, section pgn.Section, f analysis.Finding) {
	switch f.Severity {
	case analysis.Error:
		result.summary.Errors++
	case analysis.Warning:
		result.summary.Warnings++
	}
	if c.quiet {
		return
	}
	if c.output == "text" && f.Severity != analysis.Error {
		if result.counts[f.Code]++; result.counts[f.Code] > fewFindings {
			return
		}
	}
	finding := report.Finding{Game: result.summary.Games + 1}
	if finding.Diagnostic, finding.Fixes = f.Explain(result.extent); c.output == "text" {
		finding.Source = report.SourceOf(section.Text, f.Span)
	}
	result.findings = append(result.findings, finding)
}

func (c *checker) write(batch *stream.Batch[checked]) error {
	result, name := &batch.Result, batch.File.Name
	if batch.First {
		if c.start, c.games, c.seen = (analysis.Position{}), 0, map[string]int{}; batch.File.Input != nil {
			c.summary.Files++
		}
	}
	if c.summary.Add(result.summary); c.summary.Errors > 0 || c.strict && c.summary.Warnings > 0 {
		c.status = max(c.status, faulty)
	}
	shown := maps.Clone(c.seen)
	for i := range result.findings {
		f := &result.findings[i]
		if _, limited := result.counts[f.Code]; limited {
			if shown[f.Code]++; shown[f.Code] > fewFindings {
				continue
			}
		}
		f.File = name
		f.Shift(c.start, c.games)
		if err := c.show(c.out, f); err != nil {
			return err
		}
	}
	for code, count := range result.counts {
		c.seen[code] += count
	}
	c.start, c.games = c.start.Add(result.extent), c.games+result.summary.Games
	if c.inPlace && c.replacer.write(&batch.Chunk, result.fixed) && !c.quiet {
		c.warn(c.settings.Say("cli.fixed", "File", name))
	}
	if batch.Final {
		return c.countTheRest(name)
	}
	return nil
}

func (c *checker) countTheRest(name string) error {
	var lines []byte
	for _, code := range slices.Sorted(maps.Keys(c.seen)) {
		if more := c.seen[code] - fewFindings; more > 0 {
			lines = fmt.Appendln(lines, c.settings.Say("cli.more", "File", analysis.Printable([]byte(name)), "Count", more, "Code", code))
		}
	}
	if lines != nil {
		lines = append(lines, '\n')
	}
	_, err := c.out.Write(lines)
	return err
}

// finish keeps the summary out of the formats that have one finding on each line.
func (c *checker) finish() error {
	switch {
	case c.output == "json":
		return report.JSONSummary(c.out, c.summary)
	case c.output == "text" || c.quiet:
		_, err := fmt.Fprintln(c.out, c.summary.Sentence(c.settings))
		return err
	}
	c.warn(c.summary.Sentence(c.settings))
	return nil
}
