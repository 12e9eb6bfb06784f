package format

import (
	"github.com/pgnls/pgnls/analysis/internal/text"
	"github.com/pgnls/pgnls/notation/pgn"
)

// Diff returns small edits between two versions of a game. It compares them a
// few moves at a time, so that no diff has many changes to line up.
func Diff(before, after []byte) (edits []text.Edit) {
	const stride = 4
	var old, fresh pgn.Game
	if old.Parse(before) != nil || fresh.Parse(after) != nil || len(old.Nodes) != len(fresh.Nodes) {
		return text.Diff(before, after)
	}
	from, to := 0, 0
	compare := func(oldEnd, freshEnd int) {
		for _, edit := range text.Diff(before[from:oldEnd], after[to:freshEnd]) {
			edit.Start, edit.End = edit.Start+from, edit.End+from
			if last := len(edits) - 1; last >= 0 && edits[last].End == edit.Start {
				edits[last].End, edits[last].Text = edit.End, edits[last].Text+edit.Text
			} else {
				edits = append(edits, edit)
			}
		}
		from, to = oldEnd, freshEnd
	}
	for i := 0; i < len(old.Nodes); i += stride {
		compare(old.Tokens[old.Nodes[i].Token].Span().Start, fresh.Tokens[fresh.Nodes[i].Token].Span().Start)
	}
	compare(len(before), len(after))
	return edits
}
