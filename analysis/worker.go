package analysis

import (
	"unicode/utf8"

	"github.com/pgnls/pgnls/analysis/internal/editor"
	"github.com/pgnls/pgnls/analysis/internal/format"
	"github.com/pgnls/pgnls/analysis/internal/rules"
	"github.com/pgnls/pgnls/analysis/internal/text"
	"github.com/pgnls/pgnls/notation/pgn"
	"github.com/pgnls/pgnls/notation/san"
)

// Worker analyses one section after another, reusing its memory. It is not
// safe for concurrent use.
type Worker struct {
	settings  *Settings
	lint      rules.Options
	format    format.Options
	pass      rules.Pass
	formatter format.Formatter
}

// Configure sets the settings, and the line end for sections that have none.
func (w *Worker) Configure(s *Settings, newline string) {
	w.settings, w.lint, w.format = s, s.values.Lint(newline), s.values.Format()
}

// Newline returns the first line end of a text, or "\n".
func Newline(source []byte) string { return text.Newline(source, "\n") }

// Finding is a diagnostic that has not been worded. It is valid until its
// Worker's next call.
type Finding struct {
	Code     string
	Severity Severity
	// Span is its place in the section.
	Span pgn.Span
	// Explain words it, given where the section starts.
	Explain func(start Position) (Diagnostic, []Fix)
}

// Check runs every rule, calls found for each finding in the order of the text,
// and returns how many moves were replayed.
func (w *Worker) Check(section pgn.Section, found func(Finding)) (plies int) {
	w.pass.Run(section, &w.lint)
	if len(w.pass.Findings) == 0 {
		return w.pass.Plies
	}
	var view *editor.View
	var current *rules.Finding
	explain := func(start Position) (Diagnostic, []Fix) {
		if view == nil {
			view = newView(&w.pass, w.settings, start, Metric{})
		}
		report := current.Explain(false)
		return view.Diagnostic(current, &report), view.Fixes(current, &report)
	}
	for i := range w.pass.Findings {
		if current = &w.pass.Findings[i]; current.Severity != rules.Off {
			found(Finding{current.Rule.Code, current.Severity, current.Span, explain})
		}
	}
	return w.pass.Plies
}

func newView(pass *rules.Pass, s *Settings, start Position, metric Metric) *editor.View {
	return &editor.View{Pass: pass, Mapper: text.NewMapper(pass.Section.Text, start, metric), Catalogue: s.values.Catalogue(), Settings: &s.values}
}

// Outcome is what became of a section that was rewritten.
type Outcome struct {
	// Errors is set when the section has an error.
	Errors bool
	// Note says what was left alone and why, or warns of a side effect.
	Note string
	// Offset is the place in the section that the note is about.
	Offset int
	// Recoded is set when Windows-1252 had to become UTF-8.
	Recoded bool
}

func (w *Worker) outcome(o format.Outcome) Outcome {
	if o.Cause == nil {
		return Outcome{Errors: o.Errors}
	}
	id := [...]string{rules.Free: "note.warning", rules.KeepSpelling: "note.spelling-kept", rules.KeepBytes: "note.left-alone"}[o.Restraint]
	reason := w.settings.values.Catalogue().Render(o.Cause.Message)
	if o.Cause.Code != "" {
		reason = o.Cause.Code + ": " + reason
	}
	return Outcome{Errors: o.Errors, Note: w.settings.Say(id, "Reason", reason), Offset: o.Cause.Start}
}

// Format appends a section, formatted as far as its errors allow. Last is set
// for the section that ends the file.
func (w *Worker) Format(out []byte, section pgn.Section, last bool) ([]byte, Outcome) {
	out, outcome := w.formatter.Format(out, section, last, &w.lint, &w.format)
	return out, w.outcome(outcome)
}

// Fix appends a section with its safe fixes made, and its layout as it is.
func (w *Worker) Fix(out []byte, section pgn.Section) []byte {
	return w.formatter.Fix(out, section, &w.lint)
}

// Translate appends a section with other piece letters. From is nil to detect the alphabet.
func (w *Worker) Translate(out []byte, section pgn.Section, from, to *san.Alphabet) ([]byte, Outcome) {
	edits, translated := w.formatter.Translate(section, &w.lint, format.Translation{From: from, To: to})
	outcome := w.outcome(translated)
	if text.IsASCII([]byte(rules.Letters(to))) || utf8.Valid(section.Text) {
		return text.Apply(out, section.Text, edits), outcome
	}
	outcome.Recoded = true
	done := 0
	for _, edit := range append(edits, text.Insert(len(section.Text), "")) {
		for _, c := range section.Text[done:edit.Start] {
			out = utf8.AppendRune(out, text.DecodeByte(c))
		}
		out, done = append(out, text.Decode([]byte(edit.Text))...), edit.End
	}
	return out, outcome
}
