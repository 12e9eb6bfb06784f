// Package editor answers what an editor asks about one game: hovers,
// completions, structure, actions and the board.
package editor

import (
	"github.com/pgnls/pgnls/analysis/internal/message"
	"github.com/pgnls/pgnls/analysis/internal/rules"
	"github.com/pgnls/pgnls/analysis/internal/settings"
	"github.com/pgnls/pgnls/analysis/internal/text"
	"github.com/pgnls/pgnls/notation/pgn"
)

// View is an analysed section at its place in a file.
type View struct {
	*rules.Pass
	*text.Mapper
	*message.Catalogue
	Settings *settings.Settings
}

// Edit replaces a range of a document.
type Edit struct {
	Range text.Range
	Text  string
}

// Edits places a section's edits in its file.
func Edits(mapper *text.Mapper, edits []text.Edit) []Edit {
	placed := make([]Edit, len(edits))
	for i, edit := range edits {
		placed[i] = Edit{mapper.Range(edit.Span), text.Decode([]byte(edit.Text))}
	}
	return placed
}

// tokenUnder returns the token that holds an offset, or None. A cursor just
// after a move is still on it.
func (v *View) tokenUnder(offset int) int32 {
	if before := v.TokenAt(offset - 1); before != pgn.None && v.Tokens[before].Kind == pgn.Move && v.Tokens[before].Span().End == offset {
		if at := v.TokenAt(offset); at == before || v.Tokens[at].Kind == pgn.Close {
			return before
		}
	}
	if at := v.TokenAt(offset); at != pgn.None && offset < v.Tokens[at].Span().End {
		return at
	}
	return pgn.None
}

// MoveUnder returns the move at an offset, or at its number, or None.
func (v *View) MoveUnder(offset int) int32 {
	token := v.tokenUnder(offset)
	if token != pgn.None && v.Tokens[token].Kind == pgn.Number && int(token)+1 < len(v.Tokens) {
		token++
	}
	if token == pgn.None || v.Tokens[token].Kind != pgn.Move {
		return pgn.None
	}
	return v.Tokens[token].Value
}

// moveAtOrBefore returns the move whose position a cursor shows, or None for the start.
func (v *View) moveAtOrBefore(offset int) int32 {
	if token := v.tokenUnder(offset); token != pgn.None {
		return v.MoveBefore(token)
	}
	return v.MoveBefore(v.TokenAt(offset))
}

// continuations returns the moves that follow a node: its line's own, then the alternatives.
func (v *View) continuations(node int32) (nodes []int32) {
	if next := v.Next(node); next != pgn.None {
		nodes = append(nodes, next)
	}
	for _, variation := range v.Variations {
		if variation.First != pgn.None && v.Nodes[variation.First].Parent == node {
			nodes = append(nodes, variation.First)
		}
	}
	return nodes
}

// tagText returns a tag's value for display, or "" if it says nothing.
func (v *View) tagText(key pgn.Key) string {
	if value := text.Plain([]byte(v.Value(v.Tag(key)))); value != rules.UnknownValue(key) && value != "?" {
		return value
	}
	return ""
}

// content returns the section without the white space around it.
func (v *View) content() pgn.Span {
	return text.Trim(v.Section.Text, pgn.Span{End: len(v.Section.Text)})
}
