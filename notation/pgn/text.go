package pgn

import "github.com/pgnls/pgnls/notation/internal/char"

// byteAt returns 0 outside the text, which spares callers a test.
func byteAt(text []byte, at int) byte {
	if uint(at) < uint(len(text)) {
		return text[at]
	}
	return 0
}

// Multiplying by ones repeats a byte eight times.
const ones = 0x0101010101010101

// below tests eight bytes at once. Its lowest bit set is in the first byte under the limit.
func below(eight, limit uint64) uint64 { return (eight - ones*limit) &^ eight & (ones * 0x80) }

func hasPrefix(text []byte, prefix string) bool {
	return len(text) >= len(prefix) && string(text[:len(prefix)]) == prefix
}

func skipOne(text []byte, at int, c byte) int {
	if byteAt(text, at) == c {
		return at + 1
	}
	return at
}

func skipBlanks(text []byte, at int) int {
	for at < len(text) && char.IsBlank(text[at]) {
		at++
	}
	return at
}

// skipSpaces also skips the spaces that PGN lacks.
func skipSpaces(text []byte, at int) int {
	for {
		at = skipBlanks(text, at)
		if c := byteAt(text, at); c >= ' ' && c < 0x80 {
			return at
		}
		size := char.OddSpace(text[at:])
		if size == 0 {
			return at
		}
		at += size
	}
}

func trimBlanks(text []byte, start, end int) int {
	for end > start && char.IsBlank(text[end-1]) {
		end--
	}
	return end
}

func lineEnd(text []byte, at int) int {
	for at < len(text) && !char.IsNewline(text[at]) {
		at++
	}
	return at
}

func skipNewline(text []byte, at int) int { return skipOne(text, skipOne(text, at, '\r'), '\n') }

func startsLine(text []byte, at int) bool { return at == 0 || char.IsNewline(text[at-1]) }

// countNewlines counts CRLF as one, and stops at two, which make a blank line.
func countNewlines(text []byte) int {
	count := 0
	for i, c := range text {
		if c == '\n' || c == '\r' && byteAt(text, i+1) != '\n' {
			if count++; count == 2 {
				break
			}
		}
	}
	return count
}

// window is the text up to size bytes past an offset.
func window(text []byte, at, size int) []byte { return text[:min(len(text), at+size)] }

func byteSet(members string) (set [256]bool) {
	for _, c := range []byte(members) {
		set[c] = true
	}
	return set
}
