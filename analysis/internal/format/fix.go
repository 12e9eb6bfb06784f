package format

import (
	"cmp"
	"slices"

	"github.com/pgnls/pgnls/analysis/internal/rules"
	"github.com/pgnls/pgnls/analysis/internal/text"
	"github.com/pgnls/pgnls/notation/pgn"
)

// maxRounds is more than any chain of fixes needs: letters, then a dash, then a spelling.
const maxRounds = 8

// safeEdits returns the safe fixes that stay clear of each other. The others wait for the next round.
func safeEdits(pass *rules.Pass, all bool) (edits []text.Edit) {
	type owned struct {
		text.Edit
		finding int
	}
	var wanted []owned
	for i := range pass.Findings {
		f := &pass.Findings[i]
		if !f.Safe || f.Severity == rules.Off && !all {
			continue
		}
		fix := f.Explain(true).Fixes[0]
		if f.IsNational() {
			return fix.Edits
		}
		for _, edit := range fix.Edits {
			wanted = append(wanted, owned{edit, i})
		}
	}
	if wanted == nil {
		return nil
	}
	slices.SortStableFunc(wanted, func(a, b owned) int { return cmp.Or(a.Start-b.Start, a.End-b.End) })
	waiting, last := map[int]bool{}, wanted[0]
	for _, edit := range wanted[1:] {
		if edit.finding != last.finding && (edit.Start < last.End || edit.Span == last.Span) {
			waiting[edit.finding] = true
		} else if !waiting[edit.finding] {
			last = edit
		}
	}
	for _, edit := range wanted {
		if !waiting[edit.finding] {
			edits = append(edits, edit.Edit)
		}
	}
	return edits
}

// fix makes safe fixes until none is left, and returns the analysis of the
// result. It is nil if a fix changed the game, which no fix should.
func (f *Formatter) fix(pass *rules.Pass, all bool) *rules.Pass {
	for range maxRounds {
		edits := safeEdits(pass, all)
		if len(edits) == 0 {
			return pass
		}
		fixed := f.edit(pass, edits)
		if fixed == nil || !samePlay(pass, fixed) {
			return nil
		}
		pass = fixed
	}
	return nil
}

// edit analyses a game with edits made. The result is nil if it is no longer one game.
func (f *Formatter) edit(pass *rules.Pass, edits []text.Edit) *rules.Pass {
	slot := 0
	if pass == &f.passes[0] {
		slot = 1
	}
	f.texts[slot] = text.Apply(f.texts[slot][:0], pass.Text, edits)
	if !f.isOneGame(f.texts[slot]) {
		return nil
	}
	f.passes[slot].Run(pgn.Section{Text: f.texts[slot]}, pass.Options)
	return &f.passes[slot]
}

func (f *Formatter) isOneGame(source []byte) bool {
	content, size := pgn.Split(source)
	f.strayed = content == pgn.StrayText
	return content == pgn.GameText && size == len(source)
}

// samePlay compares the moves, their tree and the errors.
func samePlay(a, b *rules.Pass) bool {
	return a.Restraint == b.Restraint && slices.Equal(a.Moves, b.Moves) && a.Initial.Repeats(&b.Initial) &&
		slices.EqualFunc(a.Nodes, b.Nodes, func(a, b pgn.Node) bool { return a.Parent == b.Parent && a.First == b.First })
}

// Fix appends a section with the safe fixes of the rules that are on, and no new layout.
func (f *Formatter) Fix(out []byte, section pgn.Section, options *rules.Options) []byte {
	if fixed := f.fix(f.analyse(section, options), false); fixed != nil {
		return append(out, fixed.Section.Text...)
	}
	return append(out, section.Text...)
}
