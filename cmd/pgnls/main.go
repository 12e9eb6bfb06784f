// Pgnls checks, formats and translates chess PGN files, from the command line
// or as a language server.
package main

import (
	"errors"
	"fmt"
	"os"
	"os/signal"
	"runtime/debug"
	"syscall"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/pgnls/pgnls/analysis"
	"github.com/pgnls/pgnls/cmd/pgnls/internal/files"
)

// version is stamped in by the release build.
var version string

// status is an exit status, for a command that has already said what went wrong.
type status int

const (
	fine status = iota
	faulty
	failed
)

func (s status) Error() string { return fmt.Sprintf("exit status %d", int(s)) }

func main() {
	// A closed pipe then comes back as an error, which lets temporary files be removed.
	signal.Ignore(syscall.SIGPIPE)
	interrupts := make(chan os.Signal, 1)
	signal.Notify(interrupts, os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	go func() {
		number, _ := (<-interrupts).(syscall.Signal)
		files.AbandonAll()
		os.Exit(128 + int(number))
	}()

	err := rootCommand().Execute()
	exit := fine
	if err != nil && !errors.As(err, &exit) {
		fmt.Fprintln(os.Stderr, "pgnls:", analysis.Printable([]byte(err.Error())))
		exit = failed
	}
	os.Exit(int(exit))
}

func rootCommand() *cobra.Command {
	var serving serveFlags
	root := &cobra.Command{
		Use:           "pgnls",
		Short:         "Check, format and translate chess PGN files, here or in an editor",
		Version:       currentVersion(),
		SilenceUsage:  true,
		SilenceErrors: true,
		RunE: func(command *cobra.Command, _ []string) error {
			if isTerminal(os.Stdin) {
				return command.Help()
			}
			return serving.serve()
		},
	}
	serving.register(root)
	root.SetVersionTemplate("pgnls {{.Version}}\n")
	root.SetFlagErrorFunc(func(command *cobra.Command, err error) error {
		return fmt.Errorf("%w; see %s --help", err, command.CommandPath())
	})
	root.AddCommand(checkCommand(), formatCommand(), translateCommand(), explainCommand(), serveCommand(), demoCommand(), &cobra.Command{
		Use:   "version",
		Short: "Print the version",
		Args:  cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			_, err := fmt.Println("pgnls", currentVersion())
			return err
		},
	})
	return root
}

func currentVersion() string {
	if info, known := debug.ReadBuildInfo(); version == "" && known && info.Main.Version != "" {
		return info.Main.Version
	}
	return version
}

func isTerminal(file *os.File) bool { return term.IsTerminal(int(file.Fd())) }
