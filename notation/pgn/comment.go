package pgn

import (
	"bytes"
	"encoding/binary"
	"iter"
	"math/bits"

	"github.com/pgnls/pgnls/notation/internal/char"
)

const (
	// braceReach is how far a doubtful comment looks for the brace that settles it.
	braceReach = 8 << 10
	// maxNesting keeps the cost of a text full of lone braces linear.
	maxNesting = 8
)

// scanComment reads a comment's body from an offset, and stops looking at
// limit. The kind is Comment, NestedComment or UnclosedComment, which ends at
// the next game's tags or at the limit.
func scanComment(text []byte, at, limit int) (end int, kind Kind) {
	inner := 0
	for ; at < limit; at++ {
		if !startsLine(text, at) {
			at = commentStop(text[:limit], at)
		}
		switch text[at] {
		case '{':
			inner++
		case '}':
			if end := balance(text, at+1, inner); end > at+1 {
				return end, NestedComment
			}
			return at + 1, Comment
		case '[':
			if !startsLine(text, at) || !isWholeTag(text, at) {
				continue
			}
			ahead := window(text, at, braceReach)[at:]
			brace := bytes.IndexAny(ahead, "{}")
			if brace < 0 || ahead[brace] == '{' {
				return at, UnclosedComment
			}
			at += brace - 1
		}
	}
	return at, UnclosedComment
}

// commentStop skips eight bytes at a time towards a brace or a line end. It may
// stop short of one, and never reaches the end of the text.
func commentStop(text []byte, at int) int {
	for ; at+8 < len(text); at += 8 {
		eight := binary.LittleEndian.Uint64(text[at : at+8 : at+8])
		if stops := below(eight^ones*0x7f, 0x7f-'{'+1) | below(eight, '\r'+1); stops != 0 {
			return at + bits.TrailingZeros64(stops)>>3
		}
	}
	return at
}

// balance returns the end of the braces that close so many open ones, or 0.
func balance(text []byte, at, open int) int {
	for reach := min(len(text), at+braceReach); at < reach && open > 0 && open <= maxNesting; at++ {
		switch c := text[at]; {
		case c == '{':
			open++
		case c == '}' && open == 1:
			return at + 1
		case c == '}':
			open--
		case c == '[' && startsLine(text, at) && isWholeTag(text, at):
			return 0
		}
	}
	return 0
}

// skipComments skips comments of every kind and the spaces after them. It
// stops before an unclosed one, and reports whether any was in braces.
func skipComments(text []byte, at int) (end int, braces bool) {
	for {
		switch c := byteAt(text, at); {
		case c == '{':
			end, kind := scanComment(text, at+1, len(text))
			if kind == UnclosedComment {
				return at, braces
			}
			at, braces = end, true
		case c == ';' || c == '%' && startsLine(text, at):
			at = lineEnd(text, at)
		default:
			return at, braces
		}
		at = skipSpaces(text, at)
	}
}

// Command is an embedded command, such as [%clk 0:03:00].
type Command struct {
	Span
	Name, Arguments Span
}

// Commands returns the commands of a comment.
func (g *Game) Commands(comment Token) iter.Seq[Command] {
	return func(yield func(Command) bool) {
		text := g.Text[:comment.end]
		for at := int(comment.start); at < len(text); at++ {
			end := commandEnd(text, at)
			if end == 0 {
				continue
			}
			name := at + 2
			for char.IsAlphanumeric(text[name]) || text[name] == '_' {
				name++
			}
			arguments := skipBlanks(text, name)
			if !yield(Command{Span{at, end}, Span{at + 2, name}, Span{arguments, trimBlanks(text, arguments, end-1)}}) {
				return
			}
			at = end - 1
		}
	}
}

// commandEnd returns the end of the command that starts at an offset, or 0.
func commandEnd(text []byte, at int) int {
	if text[at] != '[' || byteAt(text, at+1) != '%' || !char.IsLetter(byteAt(text, at+2)) {
		return 0
	}
	for at++; at < len(text) && text[at] != '['; at++ {
		if text[at] == ']' {
			return at + 1
		}
	}
	return 0
}
