package editor

import (
	"github.com/pgnls/pgnls/analysis/internal/rules"
	"github.com/pgnls/pgnls/analysis/internal/text"
)

// Diagnostic is a finding in the user's language, at its place in a file.
type Diagnostic struct {
	Range    text.Range
	Code     string
	Severity rules.Severity
	Message  string
	Related  []Related
}

// Related is another place that a diagnostic concerns.
type Related struct {
	Range   text.Range
	Message string
}

// Fix is one way to mend a diagnostic. It is safe if the text has exactly one
// reading and nothing is lost.
type Fix struct {
	Title string
	Safe  bool
	Edits []Edit
}

// Diagnostic words a finding's report.
func (v *View) Diagnostic(f *rules.Finding, report *rules.Report) Diagnostic {
	d := Diagnostic{Range: v.Range(f.Span), Code: f.Rule.Code, Severity: f.Severity, Message: v.Render(report.Message)}
	for _, related := range report.Related {
		d.Related = append(d.Related, Related{v.Range(related.Span), v.Render(related.Message)})
	}
	return d
}

// Fixes words a report's fixes, best first.
func (v *View) Fixes(f *rules.Finding, report *rules.Report) (fixes []Fix) {
	for i, fix := range report.Fixes {
		fixes = append(fixes, Fix{v.Render(fix.Title), f.Safe && i == 0, Edits(v.Mapper, fix.Edits)})
	}
	return fixes
}
