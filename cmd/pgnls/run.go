package main

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"iter"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/pgnls/pgnls/analysis"
	"github.com/pgnls/pgnls/cmd/pgnls/internal/files"
	"github.com/pgnls/pgnls/cmd/pgnls/internal/report"
	"github.com/pgnls/pgnls/cmd/pgnls/internal/stream"
)

const maxJobs = 256

// flagSettings maps flags to the settings that they override.
var flagSettings = map[string]string{"language": "language", "notation": "notation", "style": "format.style", "width": "format.width"}

// run is what the commands that read PGN have in common.
type run struct {
	jobs  int
	strip []string
	// inPlace is set when files are to be replaced.
	inPlace bool

	overrides map[string]any
	// settings are those of the working folder, which word what concerns no one file.
	settings *analysis.Settings
	byFolder map[string]folderSettings
	out      *bufio.Writer
	progress progress
	status   status
}

type folderSettings struct {
	settings *analysis.Settings
	err      error
}

func addLanguageFlag(command *cobra.Command) {
	command.Flags().String("language", "auto", "`language` of the messages: en, fr or auto")
}

func (r *run) register(command *cobra.Command) {
	addLanguageFlag(command)
	command.Flags().String("notation", "fr", "`language` of the piece letters that you type besides English")
	command.Flags().IntVarP(&r.jobs, "jobs", "j", runtime.GOMAXPROCS(0), "`number` of games handled at once")
}

// configure checks the flags, and reads the working folder's settings.
func (r *run) configure(command *cobra.Command) error {
	r.overrides, r.byFolder, r.out = map[string]any{}, map[string]folderSettings{}, bufio.NewWriterSize(&r.progress, 64<<10)
	for name, key := range flagSettings {
		if flag := command.Flags().Lookup(name); flag != nil && flag.Changed {
			if r.overrides[key] = flag.Value.String(); name == "width" {
				r.overrides[key], _ = command.Flags().GetInt(name)
			}
		}
	}
	flags := analysis.NewSettings("")
	if problems := append(flags.Apply(r.overrides), flags.Strip(r.strip...)...); problems != nil {
		return errors.New(strings.Join(problems, "; "))
	}
	// A fault in the file is reported with the first input that it governs.
	r.settings, _ = r.settingsFor(files.Stdin)
	return nil
}

func (r *run) settingsFor(path string) (*analysis.Settings, error) {
	folder := filepath.Dir(path)
	found, known := r.byFolder[folder]
	if !known {
		settings := analysis.NewSettings("")
		settings.Apply(r.overrides) // for the language of the file's problems
		if file := analysis.FindSettingsFile(folder); file != "" {
			if problems := settings.ApplyFile(file); problems != nil {
				found.err = errors.New(strings.Join(problems, "; "))
			}
		}
		settings.Apply(r.overrides)
		settings.Strip(r.strip...)
		found.settings = &settings
		r.byFolder[folder] = found
	}
	return found.settings, found.err
}

// execute runs a pipeline over the paths, then finish, and returns the exit status.
func execute[Result any](r *run, paths []string, pipeline *stream.Pipeline[Result], finish func() error) error {
	if len(paths) == 0 {
		paths = []string{files.Stdin}
	}
	switch {
	case r.jobs < 1:
		return errors.New("--jobs takes a number from 1 up")
	case r.inPlace && slices.Contains(paths, files.Stdin):
		return errors.New("standard input cannot be changed in place; name a file")
	}
	pipeline.Jobs, pipeline.Settings, pipeline.Read = min(r.jobs, maxJobs), r.settingsFor, new(atomic.Int64)
	r.progress.start(paths, pipeline.Read)
	write := pipeline.Write
	pipeline.Write = func(batch *stream.Batch[Result]) error {
		err := write(batch)
		if batch.Err != nil {
			r.fail(batch.File, batch.Err)
		}
		return cmp.Or(err, r.progress.update(r.out))
	}
	err := pipeline.Run(r.inputs(paths))
	r.progress.clear()
	if err == nil {
		err = cmp.Or(finish(), r.out.Flush())
	}
	if err != nil && !errors.Is(err, syscall.EPIPE) {
		return err
	}
	return r.status
}

// inputs lists each file once when files are replaced, or the second reading would find it changed.
func (r *run) inputs(paths []string) iter.Seq2[string, error] {
	return func(yield func(string, error) bool) {
		seen := map[string]bool{}
		for path, err := range files.Expand(paths) {
			if r.inPlace && err == nil {
				if target, err := filepath.EvalSymlinks(path); err == nil {
					if target, _ = filepath.Abs(target); seen[target] {
						continue
					}
					seen[target] = true
				}
			}
			if !yield(path, err) {
				return
			}
		}
	}
}

// warn writes a line to standard error, after what is due on standard output.
func (r *run) warn(line string) {
	r.progress.clear()
	_ = r.out.Flush() // the writer keeps its error for the next write
	fmt.Fprintln(os.Stderr, report.Defuse(analysis.Printable([]byte(line))))
}

// fail reports a file that could not be read or replaced.
func (r *run) fail(file *stream.File, err error) {
	r.status = failed
	reason := r.reason(err)
	if r.inPlace && file.Input != nil {
		reason = r.settings.Say("cli.unchanged", "Reason", reason)
	}
	r.warn("pgnls: " + file.Name + ": " + reason)
}

func (r *run) reason(err error) string {
	if fault := (files.Fault{}); errors.As(err, &fault) {
		return r.settings.Say(fault.ID, "Reason", fault.Cause)
	} else if system := new(fs.PathError); errors.As(err, &system) {
		return system.Err.Error()
	}
	return err.Error()
}
