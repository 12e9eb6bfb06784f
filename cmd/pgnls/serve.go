package main

import (
	"fmt"
	"os"

	"github.com/spf13/cobra"
	"github.com/tliron/commonlog"
	"github.com/tliron/commonlog/simple"

	"github.com/pgnls/pgnls/lsp"
)

type serveFlags struct{ logFile, logLevel string }

func serveCommand() *cobra.Command {
	var flags serveFlags
	command := &cobra.Command{
		Use:   "serve",
		Short: "Serve an editor, over standard input and output",
		Args:  cobra.NoArgs,
		RunE:  func(*cobra.Command, []string) error { return flags.serve() },
	}
	flags.register(command)
	return command
}

func (f *serveFlags) register(command *cobra.Command) {
	command.Flags().StringVar(&f.logFile, "log-file", "", "append the server's log to this `file` instead of standard error")
	command.Flags().StringVar(&f.logLevel, "log-level", "warning", "log at this `level`: off, error, warning, info or debug")
	command.Flags().Bool("stdio", true, "accepted for the editors that pass it")
}

func (f *serveFlags) serve() error {
	if err := f.startLog(); err != nil {
		return err
	}
	if err := lsp.Serve(os.Stdin, os.Stdout, currentVersion()); err != nil {
		commonlog.GetLogger("pgnls").Info(err.Error())
		return faulty
	}
	return nil
}

func (f *serveFlags) startLog() error {
	verbosity, known := map[string]int{"off": -4, "error": -2, "warning": -1, "warn": -1, "info": 1, "debug": 2}[f.logLevel]
	if !known {
		return fmt.Errorf("--log-level takes off, error, warning, info or debug, not %q", f.logLevel)
	}
	backend := simple.NewBackend()
	backend.Buffered = false // or the last lines are lost at exit
	var path *string
	if f.logFile != "" {
		// Commonlog would end the program with the wrong status if it could not open it.
		file, err := os.OpenFile(f.logFile, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
		if err != nil {
			return err
		}
		path, _ = &f.logFile, file.Close()
	}
	backend.Configure(verbosity, path)
	commonlog.SetBackend(backend)
	return nil
}
