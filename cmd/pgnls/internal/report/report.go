// Package report writes findings and differences in the formats of the command line.
package report

import (
	"encoding/json"
	"fmt"
	"io"
	"strings"

	"github.com/pgnls/pgnls/analysis"
)

// Finding is a diagnostic in a file.
type Finding struct {
	analysis.Diagnostic
	Fixes []analysis.Fix
	File  string
	// Game counts from 1. Text between games has the number of the next one.
	Game int
	// Source is set for the formats that show it.
	Source Source
}

// Shift places a finding of a batch that starts somewhere in its file.
func (f *Finding) Shift(start analysis.Position, games int) {
	shift := func(r *analysis.Range) { r.Start, r.End = start.Add(r.Start), start.Add(r.End) }
	f.Game += games
	shift(&f.Range)
	for i := range f.Related {
		shift(&f.Related[i].Range)
	}
	for _, fix := range f.Fixes {
		for i := range fix.Edits {
			shift(&fix.Edits[i].Range)
		}
	}
}

// Summary is the totals of a run.
type Summary struct {
	Files    int `json:"files"`
	Games    int `json:"games"`
	Plies    int `json:"plies"`
	Errors   int `json:"errors"`
	Warnings int `json:"warnings"`
}

// Add counts another summary in.
func (s *Summary) Add(other Summary) {
	*s = Summary{s.Files + other.Files, s.Games + other.Games, s.Plies + other.Plies, s.Errors + other.Errors, s.Warnings + other.Warnings}
}

// Sentence words the summary.
func (s Summary) Sentence(settings *analysis.Settings) string {
	count := func(id string, n int) string { return settings.Say(id, "Count", n) }
	return settings.Say("cli.summary", "Files", count("cli.files", s.Files), "Games", count("cli.games", s.Games),
		"Plies", count("cli.plies", s.Plies), "Errors", count("cli.errors", s.Errors), "Warnings", count("cli.warnings", s.Warnings))
}

// Place returns file:line:column.
func Place(file string, p analysis.Position) string {
	return fmt.Sprintf("%s:%d:%d", analysis.Printable([]byte(file)), p.Line+1, p.Column+1)
}

// Concise writes a finding on one line.
func Concise(out io.Writer, f *Finding) error {
	_, err := fmt.Fprintf(out, "%s: %s %s: %s\n", Place(f.File, f.Range.Start), f.Severity, f.Code, Defuse(f.Message))
	return err
}

var (
	escapeData     = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	escapeProperty = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", ":", "%3A", ",", "%2C")
)

// GitHub writes a finding as a workflow command.
func GitHub(out io.Writer, f *Finding) error {
	level := "notice"
	if f.Severity <= analysis.Warning {
		level = f.Severity.String()
	}
	place := toSpan(f.Range)
	columns := ""
	// GitHub takes columns only within one line, and counts the last one in.
	if place.Line == place.EndLine {
		columns = fmt.Sprintf(",col=%d,endColumn=%d", place.Column, max(place.Column, place.EndColumn-1))
	}
	_, err := fmt.Fprintf(out, "::%s file=%s,line=%d,endLine=%d%s,title=%s::%s\n", level,
		escapeProperty.Replace(analysis.Printable([]byte(f.File))), place.Line, place.EndLine, columns, f.Code, escapeData.Replace(Defuse(f.Message)))
	return err
}

type span struct {
	Line      int `json:"line"`
	Column    int `json:"column"`
	EndLine   int `json:"endLine"`
	EndColumn int `json:"endColumn"`
}

func toSpan(r analysis.Range) span {
	return span{r.Start.Line + 1, r.Start.Column + 1, r.End.Line + 1, r.End.Column + 1}
}

type jsonEdit struct {
	span
	Text string `json:"text"`
}

type jsonFix struct {
	Title string     `json:"title"`
	Safe  bool       `json:"safe"`
	Edits []jsonEdit `json:"edits"`
}

type jsonRelated struct {
	span
	Message string `json:"message"`
}

type jsonFinding struct {
	File string `json:"file"`
	Game int    `json:"game"`
	span
	Code     string        `json:"code"`
	Severity string        `json:"severity"`
	Message  string        `json:"message"`
	Related  []jsonRelated `json:"related,omitempty"`
	Fixes    []jsonFix     `json:"fixes"`
}

// JSON writes a finding as one object on one line.
func JSON(out io.Writer, f *Finding) error {
	object := jsonFinding{f.File, f.Game, toSpan(f.Range), f.Code, f.Severity.String(), f.Message, nil, []jsonFix{}}
	for _, related := range f.Related {
		object.Related = append(object.Related, jsonRelated{toSpan(related.Range), related.Message})
	}
	for _, fix := range f.Fixes {
		converted := jsonFix{Title: fix.Title, Safe: fix.Safe}
		for _, edit := range fix.Edits {
			converted.Edits = append(converted.Edits, jsonEdit{toSpan(edit.Range), edit.Text})
		}
		object.Fixes = append(object.Fixes, converted)
	}
	return encode(out, object)
}

// JSONSummary writes the last line of the JSON format.
func JSONSummary(out io.Writer, s Summary) error {
	return encode(out, map[string]Summary{"summary": s})
}

func encode(out io.Writer, object any) error {
	encoder := json.NewEncoder(out)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(object)
}
