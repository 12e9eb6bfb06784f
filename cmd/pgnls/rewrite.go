package main

import (
	"bytes"
	"cmp"

	"github.com/spf13/cobra"

	"github.com/pgnls/pgnls/analysis"
	"github.com/pgnls/pgnls/cmd/pgnls/internal/report"
	"github.com/pgnls/pgnls/cmd/pgnls/internal/stream"
	"github.com/pgnls/pgnls/notation/pgn"
	"github.com/pgnls/pgnls/notation/san"
)

// rewriter serves fmt and translate, which differ in what they do to a section.
type rewriter struct {
	run
	replacer    replacer
	check, diff bool
	rewrite     func(w *analysis.Worker, out []byte, section pgn.Section, last bool) ([]byte, analysis.Outcome)

	file rewrittenFile
}

// rewrittenFile is the writer's progress through a file.
type rewrittenFile struct {
	start            analysis.Position
	games            int
	changed, recoded bool
	diff             report.Diff
}

// rewritten is what a batch becomes, placed as if it began its file.
type rewritten struct {
	text []byte
	// ends has the end of each section in text.
	ends            []int
	notes           []note
	games           int
	extent          analysis.Position
	errors, recoded bool
}

type note struct {
	at   analysis.Position
	game int
	text string
}

func formatCommand() *cobra.Command {
	r := &rewriter{rewrite: (*analysis.Worker).Format}
	command := &cobra.Command{
		Use:     "fmt [PATH...]",
		Aliases: []string{"format"},
		Short:   "Format PGN files",
		Long:    "Format PGN files to standard output: the layout, and every safe fix.\n\n" + aboutPaths,
		RunE: func(command *cobra.Command, paths []string) error {
			if err := r.configure(command); err != nil {
				return err
			}
			return r.execute(paths)
		},
	}
	r.register(command)
	command.Flags().BoolVar(&r.check, "check", false, "write nothing, and fail if a file would change")
	command.Flags().BoolVar(&r.diff, "diff", false, "print what would change, as a unified diff")
	command.Flags().String("style", "export", "`style` of the output: export, reduced or indented")
	command.Flags().Int("width", 79, "`number` of characters in a line")
	command.Flags().StringSliceVar(&r.strip, "strip", nil, "`list` of things to remove: clocks, evals, comments, variations, nags")
	command.MarkFlagsMutuallyExclusive("write", "check")
	command.MarkFlagsMutuallyExclusive("write", "diff")
	return command
}

func translateCommand() *cobra.Command {
	r := new(rewriter)
	var fromCode, toCode string
	command := &cobra.Command{
		Use:   "translate --to LANG [PATH...]",
		Short: "Rewrite piece letters in another language",
		Long:  "Rewrite piece letters in another language, to standard output. The layout stays.\n\n" + aboutPaths,
		RunE: func(command *cobra.Command, paths []string) (err error) {
			if err := r.configure(command); err != nil {
				return err
			}
			var from, to *san.Alphabet
			if to, err = r.settings.Alphabet(toCode); err == nil && fromCode != "" {
				from, err = r.settings.Alphabet(fromCode)
			}
			if err != nil {
				return err
			}
			r.rewrite = func(w *analysis.Worker, out []byte, section pgn.Section, _ bool) ([]byte, analysis.Outcome) {
				return w.Translate(out, section, from, to)
			}
			return r.execute(paths)
		},
	}
	r.register(command)
	command.Flags().StringVar(&toCode, "to", "", "`language` to write, such as en, fr, de or figurine")
	command.Flags().StringVar(&fromCode, "from", "", "`language` to read, instead of detecting each game's")
	cobra.CheckErr(command.MarkFlagRequired("to"))
	return command
}

func (r *rewriter) register(command *cobra.Command) {
	r.run.register(command)
	command.Flags().BoolVarP(&r.inPlace, "write", "w", false, "change the files in place")
}

func (r *rewriter) execute(paths []string) error {
	r.replacer.run = &r.run
	defer r.replacer.abandon()
	return execute(&r.run, paths, &stream.Pipeline[rewritten]{Work: r.work, Write: r.write}, func() error { return nil })
}

func (r *rewriter) work(worker *analysis.Worker, batch *stream.Batch[rewritten]) {
	result := &batch.Result
	*result = rewritten{text: result.text[:0], ends: result.ends[:0]}
	for i, section := range batch.Sections {
		var outcome analysis.Outcome
		result.text, outcome = r.rewrite(worker, result.text, section, batch.Final && i == len(batch.Sections)-1)
		result.ends = append(result.ends, len(result.text))
		result.errors, result.recoded = result.errors || outcome.Errors, result.recoded || outcome.Recoded
		if section.Content == pgn.GameText && !section.Continuation {
			result.games++
		}
		if outcome.Note != "" {
			result.notes = append(result.notes, note{result.extent.Add(analysis.Extent(section.Text[:outcome.Offset])), result.games, outcome.Note})
		}
		result.extent = result.extent.Add(analysis.Extent(section.Text))
	}
}

func (r *rewriter) write(batch *stream.Batch[rewritten]) error {
	result, file, name := &batch.Result, &r.file, batch.File.Name
	if batch.First {
		*file = rewrittenFile{diff: report.Diff{Out: r.out, Name: analysis.Printable([]byte(name))}}
	}
	for _, n := range result.notes {
		r.warn(report.Place(name, file.start.Add(n.at)) + ": " + r.settings.Say("cli.game", "Game", file.games+n.game, "Note", n.text))
	}
	file.start, file.games, file.recoded = file.start.Add(result.extent), file.games+result.games, file.recoded || result.recoded
	file.changed = file.changed || !bytes.Equal(result.text, batch.Text())
	if result.errors || r.check && file.changed {
		r.status = max(r.status, faulty)
	}
	if batch.Final && file.recoded {
		r.warn(r.settings.Say("cli.recoded", "File", name))
	}
	switch {
	case batch.File.Input == nil:
	case r.inPlace:
		r.replacer.write(&batch.Chunk, result.text)
	case r.diff:
		return r.writeDiff(batch)
	case !r.check:
		return r.writeText(batch)
	case batch.Final && file.changed:
		r.warn(r.settings.Say("cli.would-change", "File", name))
	}
	return nil
}

func (r *rewriter) writeText(batch *stream.Batch[rewritten]) error {
	encoding := batch.File.Encoding
	if batch.First {
		_, _ = r.out.Write(encoding.Mark) // the writer keeps its error for the next write
	}
	_, err := r.out.Write(encoding.Encode(batch.Result.text))
	if batch.Final {
		_, err = r.out.Write(encoding.Tail)
	}
	return err
}

func (r *rewriter) writeDiff(batch *stream.Batch[rewritten]) (err error) {
	diff, start := &r.file.diff, 0
	if mark := batch.File.Encoding.Mark; batch.First && len(mark) == len("\ufeff") {
		err = diff.Add(mark, mark)
	}
	for i, end := range batch.Result.ends {
		err, start = cmp.Or(err, diff.Add(batch.Sections[i].Text, batch.Result.text[start:end])), end
	}
	if batch.Final {
		err = cmp.Or(err, diff.Close())
	}
	return err
}
