package format

import (
	"github.com/pgnls/pgnls/analysis/internal/game"
	"github.com/pgnls/pgnls/analysis/internal/text"
	"github.com/pgnls/pgnls/notation/pgn"
)

// Strip is a set of things to remove from a game.
type Strip uint8

// The things to remove.
const (
	Clocks Strip = 1 << iota
	Evaluations
	Comments
	Variations
	NAGs
	// OtherTags are all but the roster and those that set up the position.
	OtherTags

	// Reduced leaves the standard's reduced export format.
	Reduced = Comments | Variations | NAGs | OtherTags
)

var commands = map[string]Strip{
	"clk": Clocks, "emt": Clocks, "egt": Clocks, "mct": Clocks, "timestamp": Clocks,
	"eval": Evaluations, "evp": Evaluations, "wdl": Evaluations,
}

// Edits returns the edits that remove these things and nothing else.
func (s Strip) Edits(g *game.Game) (edits []text.Edit) {
	remove := func(span pgn.Span) { edits = append(edits, text.Remove(g.Text, span)) }
	for i := int32(0); int(i) < len(g.Tokens); i++ {
		switch token := g.Tokens[i]; token.Kind {
		case pgn.TagPair:
			if s&OtherTags != 0 && g.Tags[token.Value].Key == pgn.OtherKey {
				remove(token.Span())
			}
		case pgn.NAG, pgn.Suffix, pgn.Symbol:
			if s&NAGs != 0 {
				remove(token.Span())
			}
		case pgn.Comment, pgn.LineComment, pgn.DrawOffer:
			if s&Comments != 0 {
				remove(token.Span())
			} else if token.Kind == pgn.Comment {
				edits = append(edits, s.commandEdits(g, token)...)
			}
		case pgn.Open:
			// While the alphabet is in doubt, a variation may hold the letters that show the doubt.
			if v := g.Variations[token.Value]; s&Variations != 0 && v.Close != pgn.None && (g.Certain || g.Letters()&^englishLetters == 0) {
				remove(g.VariationSpan(v))
				i = v.Close
			}
		}
	}
	return text.Disjoint(edits)
}

// commandEdits removes commands from a comment, or the comment if it has nothing else.
func (s Strip) commandEdits(g *game.Game, comment pgn.Token) (edits []text.Edit) {
	span := comment.Span()
	rest, other := span.Start+1, false
	for command := range g.Commands(comment) {
		if s&commands[string(g.Bytes(command.Name))] == 0 {
			continue
		}
		other = other || text.NextWord(g.Text[:command.Start], rest).Start < command.Start
		rest = command.End
		edit := text.Remove(g.Text, command.Span)
		if !other {
			edit = text.Replace(pgn.Span{Start: command.Start, End: text.NextWord(g.Text, command.End).Start}, "")
		} else if g.Text[command.End] == '}' {
			edit.Text = ""
		}
		edits = append(edits, edit)
	}
	if edits != nil && !other && text.NextWord(g.Text, rest).Start == span.End-1 {
		return []text.Edit{text.Remove(g.Text, span)}
	}
	return edits
}
