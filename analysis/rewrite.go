package analysis

import (
	"bytes"
	"context"
	"strings"
	"unicode"

	"github.com/pgnls/pgnls/analysis/internal/editor"
	"github.com/pgnls/pgnls/analysis/internal/format"
	"github.com/pgnls/pgnls/analysis/internal/text"
	"github.com/pgnls/pgnls/notation/pgn"
)

// fineBytes is how much text around the last edit gets small edits. Beyond it a
// game is replaced whole, since editors choke on a million edits.
const fineBytes = 128 << 10

func (d *Document) editsTo(s placed, rewritten []byte) []Edit {
	if d.distance(s.offset, s.offset+s.size) <= fineBytes || d.Size() <= 4*fineBytes {
		return editor.Edits(d.mapper(s), format.Diff(s.text, rewritten))
	}
	return []Edit{{Range: Range{Start: s.start, End: s.start.Add(s.extent)}, Text: string(rewritten)}}
}

// Format returns the edits that format the games that a range touches.
func (d *Document) Format(ctx context.Context, r Range, progress Progress) ([]Edit, error) {
	return collect(ctx, d, r, progress, func(w *Worker, s placed) []Edit {
		if s.formatted.Load() {
			return nil
		}
		// A byte order mark is not to be given a line end.
		last := s.offset+s.size == d.Size() || s.content == pgn.Remarks && s.offset == 0
		formatted, _ := w.formatter.Format(nil, s.pgn(), last, &w.lint, &w.format)
		if bytes.Equal(formatted, s.text) {
			s.formatted.Store(text.IsNewline(s.text[s.size-1]))
			return nil
		}
		return d.editsTo(s, formatted)
	})
}

// FixAll returns the edits of every safe fix.
func (d *Document) FixAll(ctx context.Context, progress Progress) ([]Edit, error) {
	return collect(ctx, d, d.All(), progress, func(w *Worker, s placed) []Edit {
		if c, known := s.tally.load(); known && c == (counts{}) {
			return nil
		}
		if fixed := w.Fix(nil, s.pgn()); !bytes.Equal(fixed, s.text) {
			return d.editsTo(s, fixed)
		}
		return nil
	})
}

// Translate returns the edits that rewrite piece letters in the games that a
// range touches, and a note for each game left alone or liable to be misread.
func (d *Document) Translate(ctx context.Context, r Range, code string, progress Progress) (edits []Edit, notes []string, err error) {
	to, err := d.settings.Alphabet(code)
	if err != nil {
		return nil, nil, err
	}
	type translated struct {
		edits []Edit
		note  string
	}
	games, err := collect(ctx, d, r, progress, func(w *Worker, s placed) []translated {
		var t translated
		changes, outcome := w.formatter.Translate(s.pgn(), &w.lint, format.Translation{To: to})
		if len(changes) > 0 {
			t.edits = d.editsTo(s, text.Apply(nil, s.text, changes))
		}
		if o := w.outcome(outcome); o.Note != "" {
			t.note = d.settings.Say("note.at-line", "Line", d.mapper(s).Position(o.Offset).Line+1, "Note", o.Note)
		}
		return []translated{t}
	})
	for _, game := range games {
		if edits = append(edits, game.edits...); game.note != "" {
			notes = append(notes, game.note)
		}
	}
	return edits, notes, err
}

// QuickFixes returns the fixes of the findings that a range touches.
func (d *Document) QuickFixes(r Range) (actions []Action) {
	const maxGames = 10
	games := 0
	for s := range d.sectionsIn(r) {
		if games++; games > maxGames {
			break
		}
		actions = append(actions, view(d, nil, s, func(v *editor.View) []Action { return v.QuickFixes(spanOf(v, r)) })...)
	}
	return actions
}

// Refactorings returns what can be done to the game at a position.
func (d *Document) Refactorings(p Position) []Action {
	return viewAt(d, p, (*editor.View).Refactorings)
}

// Name is a player, an event or a site.
type Name struct {
	Range Range
	Text  string
	key   pgn.Key
}

// NameAt returns the name in the tag at a position, or nil.
func (d *Document) NameAt(p Position) *Name {
	return viewAt(d, p, func(v *editor.View, offset int) *Name {
		if tag := v.NameAt(offset); tag != nil {
			return &Name{v.Range(tag.Value), v.Value(tag), tag.Key}
		}
		return nil
	})
}

// Rename returns the edits that change the name at a position, wherever it stands.
func (d *Document) Rename(ctx context.Context, p Position, name string, progress Progress) ([]Edit, error) {
	old := d.NameAt(p)
	if old == nil {
		return nil, d.settings.error("rename.nothing")
	} else if strings.ContainsFunc(name, unicode.IsControl) {
		return nil, d.settings.error("rename.control")
	}
	return collect(ctx, d, d.All(), progress, func(w *Worker, s placed) []Edit {
		if !strings.ContainsAny(old.Text, `\"`) && !bytes.Contains(s.text, []byte(old.Text)) {
			return nil
		}
		return view(d, w, s, func(v *editor.View) []Edit { return v.Rename(old.key, old.Text, name) })
	})
}

// Play writes a move after the one at a position. It returns the edits, and
// where the move stands once they are made.
func (d *Document) Play(p Position, move BoardMove) (edits []Edit, at Position, err error) {
	s, offset := d.sectionAt(p)
	err = view(d, nil, s, func(v *editor.View) error {
		changes, written, legal := v.Play(offset, move)
		if !legal {
			return d.settings.error("play.illegal")
		}
		edits = editor.Edits(v.Mapper, changes)
		at = text.NewMapper(text.Apply(nil, s.text, changes), s.start, d.metric).Position(written)
		return nil
	})
	return edits, at, err
}
