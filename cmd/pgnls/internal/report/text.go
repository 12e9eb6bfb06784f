package report

import (
	"bytes"
	"fmt"
	"io"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/rivo/uniseg"

	"github.com/pgnls/pgnls/analysis"
	"github.com/pgnls/pgnls/notation/pgn"
)

// Source is the line of a finding, around the text at fault.
type Source struct{ Before, Fault, After string }

// SourceOf cuts the line of a span down to what a terminal shows.
func SourceOf(text []byte, span pgn.Span) Source {
	const reach = 80
	before, after := text[max(0, span.Start-reach):span.Start], text[span.Start:min(len(text), span.Start+reach+1)]
	lead, trail := "", ""
	if at := bytes.LastIndexAny(before, "\r\n"); at >= 0 {
		before = before[at+1:]
	} else if span.Start > reach {
		lead, before = "…", before[reach/2:]
		for skipped := 0; skipped < 3 && !utf8.RuneStart(before[0]); skipped++ {
			before = before[1:]
		}
	}
	if at := bytes.IndexAny(after, "\r\n"); at >= 0 {
		after = after[:at]
	} else if len(after) > reach {
		cut := reach / 2
		for cut > reach/2-3 && !utf8.RuneStart(after[cut]) {
			cut--
		}
		trail, after = "…", after[:cut]
	}
	end := min(span.End-span.Start, len(after))
	return Source{lead + analysis.Printable(before), analysis.Printable(after[:end]), analysis.Printable(after[end:]) + trail}
}

// Text writes findings for people.
type Text struct {
	Settings *analysis.Settings
	Colour   bool
}

const (
	bold  = "1"
	faint = "2"
)

var colours = map[analysis.Severity]string{analysis.Error: "1;31", analysis.Warning: "1;33", analysis.Info: "1;34", analysis.Hint: "1;36"}

func (t Text) paint(style, text string) string {
	if !t.Colour {
		return text
	}
	return "\x1b[" + style + "m" + text + "\x1b[0m"
}

// Write shows a finding with its line, what it relates to, and its fixes.
func (t Text) Write(out io.Writer, f *Finding) error {
	number, colour := strconv.Itoa(f.Range.Start.Line+1), colours[f.Severity]
	margin := strings.Repeat(" ", len(number)+2)
	lines := []string{
		fmt.Sprintf("%s: %s: %s", t.paint(bold, Place(f.File, f.Range.Start)), t.paint(colour, t.Settings.Say("cli."+f.Severity.String())+" "+f.Code), f.Message),
		t.paint(faint, " "+number+" | ") + f.Source.Before + f.Source.Fault + f.Source.After,
		t.paint(faint, margin+"| ") + strings.Repeat(" ", uniseg.StringWidth(f.Source.Before)) +
			t.paint(colour, strings.Repeat("^", max(1, uniseg.StringWidth(f.Source.Fault)))),
	}
	note := func(id string, arguments ...any) {
		lines = append(lines, t.paint(faint, margin+"= ")+t.Settings.Say(id, arguments...))
	}
	for _, related := range f.Related {
		note("cli.related", "Line", related.Range.Start.Line+1, "Message", related.Message)
	}
	for _, fix := range f.Fixes {
		if fix.Safe {
			note("cli.safe", "Title", fix.Title)
		} else {
			note("cli.choice", "Title", fix.Title)
		}
	}
	_, err := io.WriteString(out, Defuse(strings.Join(lines, "\n"))+"\n\n")
	return err
}

// Defuse breaks the older form of workflow command, which GitHub Actions obeys
// anywhere in a line of a log.
func Defuse(line string) string { return strings.ReplaceAll(line, "##[", "#♯[") }
