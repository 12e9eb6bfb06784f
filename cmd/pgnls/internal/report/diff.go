package report

import (
	"bytes"
	"fmt"
	"io"
	"strings"

	"github.com/aymanbagabas/go-udiff/lcs"
)

const (
	context = 3
	// maxHunk ends a hunk that nothing else would, so that memory stays flat.
	maxHunk = 4 << 20
)

// Diff writes the unified diff of a file that it sees one piece at a time.
type Diff struct {
	Out  io.Writer
	Name string

	// before and after wait for both to end a line.
	before, after []byte
	// old and fresh count the lines that precede the hunk.
	old, fresh int
	hunk       bytes.Buffer
	// removed and added count the hunk's lines on each side.
	removed, added int
	// equal holds the unchanged lines since the last change.
	equal []string
	named bool
}

// Add compares the next piece of the file with what it becomes.
func (d *Diff) Add(before, after []byte) error {
	d.before, d.after = append(d.before, before...), append(d.after, after...)
	if bytes.HasSuffix(d.before, []byte("\n")) && bytes.HasSuffix(d.after, []byte("\n")) {
		return d.compare()
	}
	return nil
}

// Close writes what is left.
func (d *Diff) Close() error {
	if err := d.compare(); err != nil {
		return err
	}
	return d.flush()
}

func lines(text []byte) []string {
	all := strings.SplitAfter(string(text), "\n")
	if all[len(all)-1] == "" {
		return all[:len(all)-1]
	}
	return all
}

func (d *Diff) compare() error {
	old, fresh := lines(d.before), lines(d.after)
	d.before, d.after = d.before[:0], d.after[:0]
	done := 0
	for _, change := range lcs.DiffLines(old, fresh) {
		if err := d.keep(old[done:change.Start]); err != nil {
			return err
		}
		d.write(' ', d.equal)
		d.write('-', old[change.Start:change.End])
		d.write('+', fresh[change.ReplStart:change.ReplEnd])
		d.equal, done = nil, change.End
	}
	return d.keep(old[done:])
}

func (d *Diff) keep(unchanged []string) error {
	d.equal = append(d.equal, unchanged...)
	if len(d.equal) > 2*context || d.hunk.Len() > maxHunk {
		if err := d.flush(); err != nil {
			return err
		}
	}
	if skipped := len(d.equal) - context; d.hunk.Len() == 0 && skipped > 0 {
		d.old, d.fresh, d.equal = d.old+skipped, d.fresh+skipped, d.equal[skipped:]
	}
	return nil
}

func (d *Diff) write(sign byte, lines []string) {
	for _, line := range lines {
		d.hunk.WriteString(string(sign) + line)
		if !strings.HasSuffix(line, "\n") {
			d.hunk.WriteString("\n\\ No newline at end of file\n")
		}
	}
	if sign != '+' {
		d.removed += len(lines)
	}
	if sign != '-' {
		d.added += len(lines)
	}
}

func (d *Diff) flush() error {
	if d.hunk.Len() == 0 {
		return nil
	}
	trailing := min(len(d.equal), context)
	d.write(' ', d.equal[:trailing])
	header := ""
	if !d.named {
		header, d.named = fmt.Sprintf("--- %s\n+++ %s\n", d.Name, d.Name), true
	}
	_, err := fmt.Fprintf(d.Out, "%s@@ -%d,%d +%d,%d @@\n%s", header, d.old+min(d.removed, 1), d.removed, d.fresh+min(d.added, 1), d.added, d.hunk.Bytes())
	d.old, d.fresh, d.removed, d.added, d.equal = d.old+d.removed, d.fresh+d.added, 0, 0, d.equal[trailing:]
	d.hunk.Reset()
	return err
}
