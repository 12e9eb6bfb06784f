package editor

import (
	"cmp"
	"slices"
	"strings"

	"github.com/pgnls/pgnls/analysis/internal/text"
	"github.com/pgnls/pgnls/notation/pgn"
)

// maxSymbolDepth keeps an outline within what clients can decode.
const maxSymbolDepth = 24

// Symbol is a game or a variation in an outline.
type Symbol struct {
	Name, Detail string
	// Head is the part of Range to select.
	Range, Head text.Range
	Variations  []Symbol
}

// Title names a game by its players, or else its event, and its result.
func (v *View) Title() string {
	white, black := v.tagText(pgn.WhiteKey), v.tagText(pgn.BlackKey)
	name := cmp.Or(white, "?") + " – " + cmp.Or(black, "?")
	if white+black == "" {
		name = cmp.Or(v.tagText(pgn.EventKey), v.opening(v.Next(pgn.None)), name)
	}
	return strings.TrimSpace(name + " " + cmp.Or(v.Result().String(), v.tagText(pgn.ResultKey)))
}

// opening returns the first moves of a line.
func (v *View) opening(node int32) string {
	var moves []string
	for ; node != pgn.None && len(moves) < 3; node = v.Next(node) {
		if len(moves) == 0 || v.Nodes[node].Ply&1 == 0 {
			moves = append(moves, v.Label(node))
		} else {
			moves = append(moves, v.Spelling(node))
		}
	}
	return strings.Join(moves, " ")
}

// Symbol returns the game's outline. Each variation in it uses up one of room.
func (v *View) Symbol(room *int) Symbol {
	content := v.content()
	head := text.NextWord(v.Section.Text, content.Start)
	if len(v.Tags) > 0 {
		head = v.Tags[0].Span
	}
	detail := strings.Join(slices.DeleteFunc([]string{v.tagText(pgn.EventKey), v.tagText(pgn.DateKey)}, func(s string) bool { return s == "" }), ", ")
	next := 0
	symbol := Symbol{Name: v.Title(), Detail: detail, Head: v.Range(head), Variations: v.variationSymbols(pgn.None, &next, 1, room)}
	symbol.Range = v.Range(content)
	return symbol
}

// variationSymbols consumes the variations directly inside outer, from an index on.
func (v *View) variationSymbols(outer int32, next *int, depth int, room *int) (symbols []Symbol) {
	for *next < len(v.Variations) && v.Variations[*next].Outer == outer {
		variation := v.Variations[*next]
		*next++
		shown := variation.First != pgn.None && depth <= maxSymbolDepth && *room > 0
		if shown {
			*room--
		}
		inner := v.variationSymbols(int32(*next-1), next, depth+1, room)
		if shown {
			symbols = append(symbols, Symbol{
				Name: v.opening(variation.First), Head: v.Range(v.Span(variation.First)), Range: v.Range(v.VariationSpan(variation)), Variations: inner,
			})
		}
	}
	return symbols
}

// Fold is a run of lines that can be folded.
type Fold struct {
	FirstLine, LastLine int
	Comment             bool
}

// Folds returns the folds of the game, its tags, its variations and its comments.
func (v *View) Folds() (folds []Fold) {
	add := func(span pgn.Span, comment bool) {
		if r := v.Range(span); r.End.Line > r.Start.Line {
			folds = append(folds, Fold{r.Start.Line, r.End.Line, comment})
		}
	}
	add(v.content(), !v.IsGame())
	// VS Code keeps only the game's fold of those on one line, so the tags fold from their second too.
	for _, tag := range v.Tags[:min(len(v.Tags), 2)] {
		add(pgn.Span{Start: tag.Start, End: v.Tags[len(v.Tags)-1].End}, false)
	}
	for _, token := range v.Tokens {
		switch token.Kind {
		case pgn.Open:
			add(v.VariationSpan(v.Variations[token.Value]), false)
		case pgn.Comment, pgn.NestedComment:
			add(token.Span(), true)
		}
	}
	return folds
}

// Selections returns ever wider ranges around an offset, up to the game.
func (v *View) Selections(offset int) (ranges []text.Range) {
	last := pgn.Span{Start: offset, End: offset}
	widen := func(span pgn.Span) {
		if span != last && span.Start <= last.Start && span.End >= last.End {
			ranges, last = append(ranges, v.Range(span)), span
		}
	}
	token := v.tokenUnder(offset)
	if token == pgn.None {
		token = v.TokenAt(offset)
	}
	if token != pgn.None {
		if t := v.Tokens[token]; t.Kind == pgn.TagPair {
			widen(v.Tags[t.Value].Value)
		}
		widen(v.Tokens[token].Span())
		if node := cmp.Or(v.MoveUnder(offset)+1, v.MoveBefore(token)+1) - 1; node != pgn.None {
			first := v.Nodes[node].Token
			if first > 0 && v.Tokens[first-1].Kind == pgn.Number {
				first--
			}
			widen(v.TokensSpan(first, v.LastAnnotation(v.Nodes[node].Token, false)))
		}
		for at := v.VariationAt(token); at != pgn.None; at = v.Variations[at].Outer {
			widen(v.VariationSpan(v.Variations[at]))
		}
		if token < v.Movetext {
			widen(v.TokensSpan(0, v.Movetext-1))
		} else {
			widen(v.TokensSpan(v.Movetext, int32(len(v.Tokens))-1))
		}
	}
	widen(v.content())
	return ranges
}

// Stops returns the starts of the moves, or that of the game, which lie beyond
// a position in a direction, nearest first.
func (v *View) Stops(game bool, from text.Position, direction int) (stops []text.Position) {
	spans := []pgn.Span{v.content()}
	if !game || !v.IsGame() {
		spans = nil
		for node := range v.Nodes {
			spans = append(spans, v.Span(int32(node)))
		}
	}
	for _, span := range spans {
		// Going back from inside a move leaves it, as going back from inside a game does not.
		if r := v.Range(span); direction > 0 && from.Before(r.Start) || direction < 0 && r.Start.Before(from) && (game || !from.Before(r.End)) {
			stops = append(stops, r.Start)
		}
	}
	if direction < 0 {
		slices.Reverse(stops)
	}
	return stops
}
