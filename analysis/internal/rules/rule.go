// Package rules finds what is wrong with a game. A finding is cheap; its
// message and its fixes are built only when it is shown.
package rules

import (
	"slices"

	"github.com/pgnls/pgnls/analysis/internal/message"
	"github.com/pgnls/pgnls/analysis/internal/text"
	"github.com/pgnls/pgnls/notation/pgn"
)

// Severity is how much a finding matters. The values are LSP's.
type Severity uint8

// The severities.
const (
	Off Severity = iota
	Error
	Warning
	Info
	Hint
)

// String returns the name that settings and reports use.
func (s Severity) String() string { return [...]string{"off", "error", "warning", "info", "hint"}[s] }

// Restraint is how much of a game the formatter must leave alone.
type Restraint uint8

// The restraints.
const (
	Free Restraint = iota
	// KeepSpelling allows layout, but moves, numbers and results stay as written.
	KeepSpelling
	KeepBytes
)

// Rule is one kind of finding. Its documentation is the message "rule.CODE".
type Rule struct {
	Code     string
	Severity Severity
	// Example raises this rule and no other error or warning.
	Example string
	// Formats is set when formatting is the fix.
	Formats bool

	restraint Restraint
	// respells is set when its fixes change a move, a number or a result.
	respells bool
	check    func(*Pass)
}

// All holds the rules in the order of their documentation.
var All = []*Rule{
	illegalMove, ambiguousMove, ambiguousNotation, resultMismatch, resultContradictsBoard, badResult,
	unknownToken, unclosedComment, unclosedVariation, nestedComment, strayBracket, misplacedVariation,
	badTag, badFEN, limitExceeded,
	nationalNotation, wrongMark, wrongMoveNumber, missingResult, nonstandardTag, badDate, duplicateTag,
	nonstandardCharacter, brokenEncoding, strayText, emptyVariation, importLineLength,
	exportLineLength, nonstandardMove, nonstandardAnnotation, nonstandardResult, nonstandardFEN, unsupportedVariant,
	missingTag, kingOrRook, nullMove,
}

// Lookup returns the rule with a code, or nil.
func Lookup(code string) *Rule {
	if i := slices.IndexFunc(All, func(r *Rule) bool { return r.Code == code }); i >= 0 {
		return All[i]
	}
	return nil
}

// Finding is a place where a rule applies.
type Finding struct {
	Rule *Rule
	pgn.Span
	Severity Severity
	// Safe is set when the first fix has exactly one reading and loses nothing.
	Safe bool
	// Searches is set when explaining it runs a repair search.
	Searches bool

	explain func(*Report)
}

// Restraint returns what the finding forbids the formatter.
func (f *Finding) Restraint() Restraint { return f.Rule.restraint }

// Explain builds the message and the fixes, while the finding's Pass still
// holds its game. A hasty report does without the repair search.
func (f *Finding) Explain(hasty bool) Report {
	r := Report{hasty: hasty}
	f.explain(&r)
	return r
}

// Report is what users see of a finding.
type Report struct {
	Message message.Text
	Related []Related
	// Fixes has the best first.
	Fixes []Fix

	hasty bool
}

// Related is another place that a finding concerns.
type Related struct {
	pgn.Span
	Message message.Text
}

// Fix is one way to mend a finding. Its edits are sorted and disjoint.
type Fix struct {
	Title message.Text
	Edits []text.Edit
}

func (r *Report) say(id string, arguments ...any) { r.Message = message.New(id, arguments...) }

func (r *Report) offer(title message.Text, edits ...text.Edit) {
	r.Fixes = append(r.Fixes, Fix{title, text.Disjoint(edits)})
}

// offerText offers to write something else in a span.
func (r *Report) offerText(span pgn.Span, written string) {
	r.offer(message.New("fix.write", "Text", text.Excerpt([]byte(written))), text.Replace(span, written))
}
