package text

import (
	"unicode/utf8"

	"github.com/aymanbagabas/go-udiff/lcs"

	"github.com/pgnls/pgnls/notation/pgn"
)

// Diff returns small edits that turn one text into another. It lines up what
// is not white space first, because formatting mostly moves white space, and a
// general diff gives up on so many changes.
func Diff(before, after []byte) []Edit {
	old, oldAt := ink(before)
	fresh, freshAt := ink(after)
	var edits []Edit
	var source, target, i, j int
	// match accounts for the equal bytes up to an index of old.
	match := func(end int) {
		for ; i < end; i, j = i+1, j+1 {
			edits = appendChange(edits, before, after, pgn.Span{Start: source, End: int(oldAt[i])}, pgn.Span{Start: target, End: int(freshAt[j])})
			source, target = int(oldAt[i])+1, int(freshAt[j])+1
		}
	}
	for _, change := range lcs.DiffBytes(old, fresh) {
		match(change.Start)
		i, j = change.End, change.ReplEnd
	}
	match(len(old))
	return appendChange(edits, before, after, pgn.Span{Start: source, End: len(before)}, pgn.Span{Start: target, End: len(after)})
}

// ink returns the ASCII bytes that are not blank, and their offsets. Leaving
// the others out keeps edits from splitting a character.
func ink(source []byte) (kept []byte, offsets []int32) {
	kept, offsets = make([]byte, 0, len(source)), make([]int32, 0, len(source))
	for at, c := range source {
		if c < utf8.RuneSelf && !IsBlank(c) {
			kept, offsets = append(kept, c), append(offsets, int32(at))
		}
	}
	return kept, offsets
}

func appendChange(edits []Edit, before, after []byte, old, fresh pgn.Span) []Edit {
	if string(before[old.Start:old.End]) == string(after[fresh.Start:fresh.End]) {
		return edits
	}
	for old.Start < old.End && fresh.Start < fresh.End {
		size := unitSize(before[old.Start:old.End])
		if size != unitSize(after[fresh.Start:fresh.End]) || string(before[old.Start:][:size]) != string(after[fresh.Start:][:size]) {
			break
		}
		old.Start, fresh.Start = old.Start+size, fresh.Start+size
	}
	return append(edits, Edit{old, string(after[fresh.Start:fresh.End])})
}

// unitSize is that of a character or a CRLF, which no position can split.
func unitSize(source []byte) int {
	_, size := utf8.DecodeRune(source)
	return max(size, SkipNewline(source, 0))
}
