package editor

import (
	"github.com/pgnls/pgnls/analysis/internal/message"
	"github.com/pgnls/pgnls/analysis/internal/text"
	"github.com/pgnls/pgnls/notation/pgn"
	"github.com/pgnls/pgnls/notation/san"
)

// Class is what a piece of text is, for colouring.
type Class uint8

// The classes.
const (
	WhiteMove Class = iota
	BlackMove
	WhiteVariationMove
	BlackVariationMove
	MoveNumber
	Comment
	Command
	TagName
	TagValue
	Annotation
	Result
)

// Highlight is a piece of one line.
type Highlight struct {
	Range text.Range
	Class Class
}

// tokensIn returns the tokens that touch a span.
func (v *View) tokensIn(span pgn.Span) []pgn.Token {
	tokens := v.Tokens[max(v.TokenAt(span.Start), 0) : v.TokenAt(span.End)+1]
	if len(tokens) > 0 && tokens[0].Span().End < span.Start {
		return tokens[1:]
	}
	return tokens
}

// Highlights appends the classes of the text in a span.
func (v *View) Highlights(all []Highlight, within pgn.Span) []Highlight {
	source := v.Section.Text
	add := func(class Class, start, end int) {
		for start < end {
			stop := start
			for stop < end && !text.IsNewline(source[stop]) {
				stop++
			}
			if stop > start && stop > within.Start && start < within.End {
				all = append(all, Highlight{v.Range(pgn.Span{Start: start, End: stop}), class})
			}
			start = stop + 1
		}
	}
	if content := v.content(); v.Section.Content == pgn.Remarks {
		add(Comment, content.Start, content.End)
	}
	for _, token := range v.tokensIn(within) {
		switch span := token.Span(); token.Kind {
		case pgn.Move:
			node := v.Nodes[token.Value]
			add(WhiteMove+Class(node.Ply&1)+2*Class(min(node.Depth, 1)), span.Start, span.End)
		case pgn.Number:
			add(MoveNumber, span.Start, span.End)
		case pgn.NAG, pgn.Suffix, pgn.Symbol, pgn.DrawOffer:
			add(Annotation, span.Start, span.End)
		case pgn.Marker:
			add(Result, span.Start, span.End)
		case pgn.TagPair:
			tag := v.Tags[token.Value]
			add(TagName, tag.Name.Start, tag.Name.End)
			if tag.Malformed {
				add(TagValue, tag.Value.Start, tag.Value.End)
			} else {
				add(TagValue, tag.Value.Start-1, tag.Value.End+1)
			}
		case pgn.Comment:
			for command := range v.Commands(token) {
				add(Comment, span.Start, command.Start)
				add(Command, command.Start, command.End)
				span.Start = command.End
			}
			add(Comment, span.Start, span.End)
		case pgn.LineComment, pgn.Escape, pgn.NestedComment, pgn.UnclosedComment:
			add(Comment, span.Start, span.End)
		}
	}
	return all
}

var glyphs = map[int32]string{
	1: "!", 2: "?", 3: "!!", 4: "??", 5: "!?", 6: "?!", 7: "□", 8: "□", 10: "=", 11: "=", 12: "=", 13: "∞",
	14: "⩲", 15: "⩱", 16: "±", 17: "∓", 18: "+−", 19: "−+", 20: "+−", 21: "−+", 22: "⨀", 23: "⨀",
	26: "○", 27: "○", 32: "⟳", 33: "⟳", 36: "↑", 37: "↑", 40: "→", 41: "→", 44: "=/∞", 45: "=/∞",
	132: "⇆", 133: "⇆", 138: "⨁", 139: "⨁", 140: "∆", 141: "∇", 142: "⌓", 143: "≤", 144: "==", 145: "RR", 146: "N",
	238: "○", 239: "⇔", 240: "⇗", 241: "⊞", 242: "⟫", 243: "⟪", 244: "✕", 245: "⊥",
}

// Hint is text shown beside the document's own.
type Hint struct {
	Position       text.Position
	Label, Tooltip string
}

// Hints appends the hints of a span.
func (v *View) Hints(all []Hint, within pgn.Span) []Hint {
	for _, token := range v.tokensIn(within) {
		var label, tooltip string
		switch end := token.Span().End; {
		case end < within.Start || end > within.End:
		case token.Kind == pgn.NAG && v.Settings.GlyphHints && glyphs[token.Value] != "":
			label, tooltip = glyphs[token.Value], v.Render(message.NAG(int(token.Value)))
		case token.Kind == pgn.Move && v.Settings.MoveHints && v.Supported && !v.HasUnknownLetter(token.Value):
			english := v.English(token.Value)
			english.Marks &^= san.Informal
			if spelling := spell(english, v.hoverAlphabet()); spelling != v.Spelling(token.Value) {
				label = spelling
			}
		}
		if label != "" {
			all = append(all, Hint{v.Position(token.Span().End), label, tooltip})
		}
	}
	return all
}
