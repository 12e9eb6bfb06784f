package pgn

import (
	"bytes"
	"strings"

	"github.com/pgnls/pgnls/notation/internal/char"
	"github.com/pgnls/pgnls/notation/san"
)

const maxDigits = 9

var delimiters = byteSet("{}();$")

// wordEnd returns the end of the text that runs to a space or a delimiter.
func wordEnd(text []byte, at int) int {
	for at < len(text) && !delimiters[text[at]] && char.Space(text[at:]) == 0 {
		_, size := char.Decode(text[at:])
		at += size
	}
	return at
}

// scanMove reads a move that no letter or digit follows.
func scanMove(text []byte) (san.Move, int) {
	if byteAt(text, 0)-'1' < 9 {
		return san.Move{}, 0
	}
	move, size := san.Scan(text)
	if size > 1 && text[size-1] == '+' {
		// In "e4+-", the plus starts an evaluation.
		if _, symbol := scanSymbol(text[size-1:]); symbol > 0 {
			return san.Scan(text[:size-1])
		}
	}
	if size == 0 || char.IsAlphanumeric(byteAt(text, size)) && !strings.ContainsRune("+#", rune(text[size-1])) {
		return san.Move{}, 0
	}
	if c := byteAt(text, size); c == '-' || c == '@' || c >= 0x80 && char.OddSpace(text[size:]) == 0 && char.Is(text[size:], '…') == 0 {
		if _, symbol := scanSymbol(text[size:]); symbol == 0 {
			return san.Move{}, 0
		}
	}
	return move, size
}

func moveSize(text []byte) int {
	_, size := scanMove(text)
	return size
}

// scanNumber reads digits, dots or both, as in "12.", "4. ...", "1 ." and "…".
// Without digits the number is None.
func scanNumber(text []byte) (number int32, size int) {
	for ; size < len(text) && char.IsDigit(text[size]); size++ {
		number = number*10 + int32(text[size]-'0')
	}
	digits := size
	for at := size; ; {
		dot := max(skipOne(text, at, '.')-at, char.Is(text[at:], '…'))
		if dot == 0 && at == size && size > 0 && byteAt(text, at) == ' ' {
			at++
			continue
		} else if dot == 0 {
			break
		}
		at += dot
		size = at
	}
	decimal := char.IsDigit(byteAt(text, size)) && moveSize(text[size:]) == 0 && !startsResult(text[size:])
	if decimal && bytes.IndexByte(text[:size], ' ') > 0 {
		// The last dots belong to the digits after them.
		size, decimal = bytes.LastIndexByte(text[:size], ' '), false
	}
	switch {
	case digits == 0:
		return None, size
	// Neither a time or an evaluation, such as 1.30, nor castling typed as 00.
	case decimal, size == digits && text[0] == '0':
		return None, 0
	case digits > maxDigits, size == digits && wordEnd(window(text, size, 4), size) > size && moveSize(text[size:]) == 0:
		return None, 0
	}
	return number, size
}

func startsResult(text []byte) bool {
	_, size := scanResult(text)
	return size > 0
}

// scanNAG reads $0 to $255.
func scanNAG(text []byte) (nag int32, size int) {
	for size = 1; size < len(text) && char.IsDigit(text[size]) && nag <= 255; size++ {
		nag = nag*10 + int32(text[size]-'0')
	}
	if size == 1 || nag > 255 {
		return 0, 0
	}
	return nag, size
}

var suffixes = map[string]int32{"!": 1, "?": 2, "!!": 3, "??": 4, "!?": 5, "?!": 6}

func scanSuffix(text []byte) (nag int32, size int) {
	for byteAt(text, size) == '!' || byteAt(text, size) == '?' {
		size++
	}
	if nag = suffixes[string(text[:size])]; nag == 0 {
		return 0, 0
	}
	return nag, size
}

// symbols maps signs to NAGs. Where a sign does not say whose the asset is, it has White's.
var symbols = map[string]int32{
	"‼": 3, "⁇": 4, "⁉": 5, "⁈": 6, "□": 7, "=": 10, "∞": 13,
	"+=": 14, "+/=": 14, "⩲": 14, "=+": 15, "=/+": 15, "⩱": 15,
	"+/-": 16, "±": 16, "-/+": 17, "∓": 17, "+-": 18, "-+": 19, "+--": 20, "--+": 21,
	"⨀": 22, "⊙": 22, "○": 26, "⟳": 32, "↑": 36, "→": 40, "=/∞": 44, "=∞": 44, "⇆": 132, "⇄": 132, "⨁": 138,
	"∆": 140, "Δ": 140, "∇": 141, "⌓": 142,
}

// scanSymbol reads a sign, whichever dash it is typed with.
func scanSymbol(text []byte) (nag int32, size int) {
	var buffer [16]byte
	sign := buffer[:0]
	for size < len(text) && len(sign) < 6 {
		r, width := char.Decode(text[size:])
		if char.Dash(text[size:]) > 0 {
			r = '-'
		} else if r < 0x80 && r != '+' && r != '=' && r != '/' || r >= 0x80 && size > 0 && r != '∞' {
			break
		}
		sign, size = append(sign, string(r)...), size+width
		if r >= 0x80 {
			break
		}
	}
	if nag = symbols[string(sign)]; nag == 0 {
		return 0, 0
	}
	return nag, size
}

// isVariantMove accepts what other rules may allow: N@f3, Sd6, j10.
func isVariantMove(word []byte) bool {
	if bytes.ContainsAny(word, `%[]"`) {
		return false // at the start of a line, it could read as an escape or a tag
	}
	for i := 1; i < len(word) && len(word) <= 16; i++ {
		if char.IsDigit(word[i]) && char.IsLetter(word[i-1]) {
			return true
		}
	}
	return false
}

// isScore accepts what is meant as a result though PGN lacks it: 1-1, 2:0.
func isScore(word []byte) bool {
	return len(word) == 3 && char.IsDigit(word[0]) && char.IsDigit(word[2]) && (word[1] == '-' || word[1] == ':')
}
