package analysis

import (
	"bytes"
	"context"
	"maps"
	"slices"

	"github.com/pgnls/pgnls/analysis/internal/editor"
	"github.com/pgnls/pgnls/notation/chess"
	"github.com/pgnls/pgnls/notation/pgn"
)

// Editors ask for these after every edit, so each answer is bounded.
const (
	maxSymbols    = 10_000
	maxFolds      = 20_000
	maxHighlights = 200_000
	maxHints      = 20_000
	maxHintBlocks = 16
	maxValues     = 2000
)

// Hover explains what is at a position, or returns nil.
func (d *Document) Hover(p Position, markdown bool) *Hover {
	return viewAt(d, p, func(v *editor.View, offset int) *Hover { return v.Hover(offset, markdown) })
}

// Board returns the board at a position, or nil.
func (d *Document) Board(p Position, flipped bool) *Board {
	return viewAt(d, p, func(v *editor.View, offset int) *Board { return v.Board(offset, flipped) })
}

// Selections returns ever wider ranges around a position.
func (d *Document) Selections(p Position) []Range { return viewAt(d, p, (*editor.View).Selections) }

// Complete lists what may be typed at a position.
func (d *Document) Complete(p Position) []Completion {
	return viewAt(d, p, func(v *editor.View, offset int) []Completion {
		return v.Complete(offset, func(names ...string) []string { return d.tagValues(d.blockOf(p), names) })
	})
}

// tagValues returns the values of some tags, the commonest first. It searches
// the text from a block outwards, which is far cheaper than parsing it.
func (d *Document) tagValues(home int, names []string) []string {
	uses := map[string]int{}
	for step := 0; step < 2*len(d.blocks) && len(uses) < maxValues; step++ {
		index := home + (step+1)/2*(1-step%2*2)
		if index < 0 || index >= len(d.blocks) {
			continue
		}
		for _, name := range names {
			for _, rest := range bytes.Split(d.blocks[index].text, []byte("["+name+` "`))[1:] {
				value, _, closed := bytes.Cut(rest[:min(len(rest), 256)], []byte(`"]`))
				if closed && len(bytes.Trim(value, "?.")) > 0 && !bytes.ContainsAny(value, "\r\n") {
					uses[string(value)]++
				}
			}
		}
	}
	values := slices.Sorted(maps.Keys(uses))
	slices.SortStableFunc(values, func(a, b string) int { return uses[b] - uses[a] })
	return values
}

// gather appends what each section of a range gives, up to a limit.
func gather[T any](ctx context.Context, d *Document, r Range, limit int, add func([]T, *editor.View) []T) (all []T, err error) {
	w := new(Worker)
	for s := range d.sectionsIn(r) {
		if len(all) >= limit || ctx.Err() != nil {
			break
		}
		all = view(d, w, s, func(v *editor.View) []T { return add(all, v) })
	}
	return all[:min(len(all), limit)], ctx.Err()
}

func later(a, b Position) Position {
	if a.Before(b) {
		return b
	}
	return a
}

func spanOf(v *editor.View, r Range) pgn.Span {
	start := v.Offset(r.Start)
	return pgn.Span{Start: start, End: max(start, v.Offset(r.End))}
}

// Symbols returns the outline: the first games, and their first variations.
func (d *Document) Symbols(ctx context.Context) ([]Symbol, error) {
	variations := maxSymbols
	return gather(ctx, d, d.All(), maxSymbols, func(all []Symbol, v *editor.View) []Symbol {
		if !v.IsGame() {
			return all
		}
		return append(all, v.Symbol(&variations))
	})
}

// Folds returns the first folds. A limit of 0 stands for the document's own.
func (d *Document) Folds(ctx context.Context, limit int) ([]Fold, error) {
	if limit <= 0 || limit > maxFolds {
		limit = maxFolds
	}
	return gather(ctx, d, d.All(), limit, func(all []Fold, v *editor.View) []Fold { return append(all, v.Folds()...) })
}

// Highlights classifies the text of a range, for colouring.
func (d *Document) Highlights(ctx context.Context, r Range) ([]Highlight, error) {
	return gather(ctx, d, r, maxHighlights, func(all []Highlight, v *editor.View) []Highlight { return v.Highlights(all, spanOf(v, r)) })
}

// InlayHints returns the hints of a range. Neovim asks for a whole document
// after every edit, so a very long range gets those around the last edit.
func (d *Document) InlayHints(ctx context.Context, r Range) ([]InlayHint, error) {
	if first, last := d.blockOf(r.Start), d.blockOf(r.End); last-first > maxHintBlocks {
		first = max(first, min(d.blockAt(d.focus)-maxHintBlocks/2, last-maxHintBlocks))
		r = Range{Start: later(r.Start, d.places[first].start), End: d.places[first+maxHintBlocks].start}
	}
	return gather(ctx, d, r, maxHints, func(all []InlayHint, v *editor.View) []InlayHint { return v.Hints(all, spanOf(v, r)) })
}

// Transpositions returns the move at a position, and every move of the document
// that reaches the same position as it does, itself included.
func (d *Document) Transpositions(ctx context.Context, p Position, progress Progress) (own Range, all []Range, err error) {
	target := viewAt(d, p, func(v *editor.View, offset int) *chess.Position {
		node := v.MoveUnder(offset)
		if node == pgn.None || !v.Played(node) {
			return nil
		}
		own = v.Range(v.Span(node))
		return new(v.After(node))
	})
	if target == nil {
		return own, nil, nil
	}
	all, err = collect(ctx, d, d.All(), progress, func(w *Worker, s placed) []Range {
		return view(d, w, s, func(v *editor.View) (ranges []Range) {
			for _, node := range v.Reaching(target) {
				ranges = append(ranges, v.Range(v.Span(node)))
			}
			return ranges
		})
	})
	return own, all, err
}

// Jump returns the start of the move, or of the game, that is count away from a
// position in the order of the text. It stops at the last one, and is nil if there is none.
func (d *Document) Jump(p Position, games bool, count int) (target *Position) {
	step, w := max(min(count, 1), -1), new(Worker)
	for i := d.blockOf(p); count != 0 && i >= 0 && i < len(d.blocks); i += step {
		sections := slices.Collect(d.sectionsOf(i))
		if step < 0 {
			slices.Reverse(sections)
		}
		for _, s := range sections {
			if count == 0 || step > 0 && s.start.Add(s.extent).Before(p) || step < 0 && p.Before(s.start) {
				continue
			}
			stops := view(d, w, s, func(v *editor.View) []Position { return v.Stops(games, p, step) })
			if taken := min(len(stops), count*step); taken > 0 {
				target, count = &stops[taken-1], count-taken*step
			}
		}
	}
	return target
}
