// Package text edits, decodes and locates the bytes of a game, which are UTF-8
// where they are valid as such, and Windows-1252 otherwise.
package text

import (
	"bytes"
	"slices"

	"github.com/pgnls/pgnls/notation/pgn"
)

// Edit replaces a span. Text is in the encoding of what it edits.
type Edit struct {
	pgn.Span
	Text string
}

// Replace returns the edit that puts text in place of a span.
func Replace(span pgn.Span, text string) Edit { return Edit{span, text} }

// Insert returns the edit that adds text at an offset.
func Insert(at int, text string) Edit { return Edit{pgn.Span{Start: at, End: at}, text} }

// Remove returns the edit that deletes a span and the blanks that set it apart,
// without joining its neighbours.
func Remove(source []byte, span pgn.Span) Edit {
	start, end := span.Start, span.End
	for start > 0 && isInlineBlank(source[start-1]) {
		start--
	}
	for end < len(source) && isInlineBlank(source[end]) {
		end++
	}
	switch first, last := start == 0 || IsNewline(source[start-1]), end == len(source) || IsNewline(source[end]); {
	case first && last:
		return Edit{Span: pgn.Span{Start: start, End: SkipNewline(source, end)}}
	case first && source[end] == '%':
		return Edit{pgn.Span{Start: span.Start, End: end}, " "}
	case first || source[start-1] == '(':
		return Edit{Span: pgn.Span{Start: span.Start, End: end}}
	case last || end > span.End || source[end] == ')':
		return Edit{Span: pgn.Span{Start: start, End: span.End}}
	}
	return Edit{pgn.Span{Start: start, End: end}, " "}
}

// Disjoint sorts edits, and merges deletions that overlap. Of other edits that
// overlap it keeps the first.
func Disjoint(edits []Edit) []Edit {
	slices.SortStableFunc(edits, func(a, b Edit) int {
		if a.Start != b.Start {
			return a.Start - b.Start
		}
		return min(a.End-a.Start, 1) - min(b.End-b.Start, 1)
	})
	kept := edits[:0]
	for _, edit := range edits {
		if last := len(kept) - 1; last < 0 || edit.Start >= kept[last].End {
			kept = append(kept, edit)
		} else if isDeletion(edit) && isDeletion(kept[last]) && edit.End > kept[last].End {
			kept[last].End, kept[last].Text = edit.End, max(edit.Text, kept[last].Text)
		}
	}
	return kept
}

func isDeletion(edit Edit) bool { return edit.Text == "" || edit.Text == " " }

// Apply appends source to out, with sorted and disjoint edits made.
func Apply(out, source []byte, edits []Edit) []byte {
	done := 0
	for _, edit := range edits {
		out = append(append(out, source[done:edit.Start]...), edit.Text...)
		done = edit.End
	}
	return append(out, source[done:]...)
}

// IsBlank reports whether c is white space that PGN allows.
func IsBlank(c byte) bool { return c <= ' ' && (isInlineBlank(c) || IsNewline(c)) }

func isInlineBlank(c byte) bool { return c == ' ' || c == '\t' || c == '\v' }

// IsNewline reports whether c ends a line.
func IsNewline(c byte) bool { return c == '\n' || c == '\r' }

// SkipNewline returns the end of the line end at an offset, if there is one.
func SkipNewline(source []byte, at int) int {
	for _, c := range []byte("\r\n") {
		if at < len(source) && source[at] == c {
			at++
		}
	}
	return at
}

// Newline returns the first line end of a text, or otherwise.
func Newline(source []byte, otherwise string) string {
	at := bytes.IndexByte(source, '\n')
	switch {
	case at > 0 && source[at-1] == '\r':
		return "\r\n"
	case at >= 0:
		return "\n"
	case bytes.IndexByte(source, '\r') >= 0:
		return "\r"
	}
	return otherwise
}

// Trim returns a span without the blanks at its ends.
func Trim(source []byte, span pgn.Span) pgn.Span {
	for span.Start < span.End && IsBlank(source[span.Start]) {
		span.Start++
	}
	for span.End > span.Start && IsBlank(source[span.End-1]) {
		span.End--
	}
	return span
}

// NextWord returns the first run of non-blank bytes from an offset on, which
// is empty at the end.
func NextWord(source []byte, at int) pgn.Span {
	for at < len(source) && IsBlank(source[at]) {
		at++
	}
	end := at
	for end < len(source) && !IsBlank(source[end]) {
		end++
	}
	return pgn.Span{Start: at, End: end}
}
