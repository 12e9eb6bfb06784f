package format

import (
	"slices"

	"github.com/pgnls/pgnls/analysis/internal/rules"
	"github.com/pgnls/pgnls/analysis/internal/text"
	"github.com/pgnls/pgnls/notation/pgn"
)

// maxRounds is more than any chain of fixes needs: letters, then a dash, then a spelling.
const maxRounds = 8

// safeEdits returns the safe fixes that do not overlap. The others wait for the next round.
func safeEdits(pass *rules.Pass, all bool) (edits []text.Edit) {
	for i := range pass.Findings {
		f := &pass.Findings[i]
		if !f.Safe || f.Severity == rules.Off && !all {
			continue
		}
		fix := f.Explain(true).Fixes[0]
		if f.IsNational() {
			return fix.Edits
		}
		edits = append(edits, fix.Edits...)
	}
	return text.Disjoint(edits)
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
	if !isOneGame(f.texts[slot]) {
		return nil
	}
	f.passes[slot].Run(pgn.Section{Text: f.texts[slot]}, pass.Options)
	return &f.passes[slot]
}

func isOneGame(source []byte) bool {
	content, size := pgn.Split(source)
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
