package format

import (
	"cmp"
	"slices"

	"github.com/pgnls/pgnls/analysis/internal/game"
	"github.com/pgnls/pgnls/analysis/internal/message"
	"github.com/pgnls/pgnls/analysis/internal/rules"
	"github.com/pgnls/pgnls/analysis/internal/text"
	"github.com/pgnls/pgnls/notation/pgn"
	"github.com/pgnls/pgnls/notation/san"
)

var englishLetters = san.English().Letters()

// Translation names the alphabets. From is nil to detect it.
type Translation struct{ From, To *san.Alphabet }

// Translate returns the edits that rewrite a section's piece letters. A Cause
// without a Restraint warns of an error, or, if it has no Code, that the result
// would read as other moves.
func (f *Formatter) Translate(section pgn.Section, lint *rules.Options, t Translation) ([]text.Edit, Outcome) {
	options := *lint
	options.From = t.From
	pass := f.analyse(section, &options)
	outcome := outcomeOf(pass)
	if !pass.IsGame() || len(pass.Nodes) == 0 && pass.Restraint == rules.Free {
		return nil, outcome
	}
	if doubt := whyUncertain(pass, t); doubt != "" {
		refused := refusal(section, doubt, outcome.Errors)
		if cause := outcome.Cause; cause != nil {
			if refused.Cause = cause; doubt == "translate.uncertain" && t.From == nil {
				cause.Message = message.New("repair.hint", "Fault", cause.Message, "Hint", message.New(doubt))
			}
		}
		return nil, refused
	}
	var edits []text.Edit
	for node := range int32(len(pass.Nodes)) {
		span := pass.Span(node)
		if written := san.Relabel(nil, pass.Bytes(span), game.Relabel(pass.English(node), san.English(), t.To)); string(written) != string(pass.Bytes(span)) {
			edits = append(edits, text.Replace(span, string(written)))
		}
	}
	outcome.Restraint = rules.Free
	if len(edits) == 0 {
		return nil, outcome
	}
	f.options.From = t.To
	if copied := f.edit(pass, edits); copied == nil || !slices.Equal(copied.Moves, pass.Moves) {
		return nil, refusal(section, "format.read-back", true)
	}
	f.options.From = nil
	outcome.Cause = cmp.Or(misreading(pass, f.edit(pass, edits)), outcome.Cause)
	return edits, outcome
}

// whyUncertain returns why the letters cannot be translated, or "".
func whyUncertain(pass *rules.Pass, t Translation) string {
	for node := range int32(len(pass.Nodes)) {
		if pass.HasUnknownLetter(node) {
			return "translate.uncertain"
		}
	}
	switch {
	case pass.Limit != nil || pass.Section.Continued || !pass.Supported:
		return "translate.variant"
	case pass.Has(pgn.UnclosedComment) || t.From == nil && (!pass.Certain || !pass.Playable()):
		return "translate.uncertain"
	}
	return ""
}

// misreading finds a move that changes, with no error, when nobody names the alphabet.
func misreading(original, translated *rules.Pass) *Cause {
	if translated.Restraint > original.Restraint {
		return nil
	}
	for i, move := range original.Moves {
		if node := int32(i); move != translated.Moves[i] && original.Played(node) && translated.Played(node) {
			return &Cause{Span: original.Span(node), Message: message.New("translate.misread",
				"Move", translated.Label(node), "Piece", move.Role(), "Other", translated.Moves[i].Role())}
		}
	}
	return nil
}
