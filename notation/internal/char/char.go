// Package char classifies the characters of PGN text, which may be UTF-8 or
// Windows-1252.
package char

import (
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
)

// Decode returns the first character and its size. A byte that is not UTF-8
// reads as Windows-1252, and so does a C1 control: that is what an editor
// which took the file for Latin-1 sends.
func Decode(text []byte) (rune, int) {
	r, size := utf8.DecodeRune(text)
	switch {
	case r == utf8.RuneError && size == 1:
		return charmap.Windows1252.DecodeByte(text[0]), 1
	case r >= 0x80 && r < 0xa0:
		return charmap.Windows1252.DecodeByte(byte(r)), size
	}
	return r, size
}

// IsBlank reports whether c is white space that PGN allows.
func IsBlank(c byte) bool {
	return c <= ' ' && 1<<c&uint64(1<<' '|1<<'\t'|1<<'\n'|1<<'\r'|1<<'\v') != 0
}

// IsNewline reports whether c ends a line.
func IsNewline(c byte) bool { return c == '\n' || c == '\r' }

// IsDigit reports whether c is an ASCII digit.
func IsDigit(c byte) bool { return c-'0' < 10 }

// IsLetter reports whether c is an ASCII letter.
func IsLetter(c byte) bool { return (c|0x20)-'a' < 26 }

// IsAlphanumeric reports whether c is an ASCII letter or digit.
func IsAlphanumeric(c byte) bool { return IsDigit(c) || IsLetter(c) }

// Space returns the size of the space that starts text, allowed or odd, or 0.
func Space(text []byte) int {
	if len(text) > 0 && IsBlank(text[0]) {
		return 1
	}
	return OddSpace(text)
}

// OddSpace returns the size of a space or invisible character that PGN lacks, or 0.
func OddSpace(text []byte) int {
	if len(text) == 0 || text[0] >= ' ' && text[0] < 0x80 {
		return 0
	}
	switch r, size := Decode(text); {
	case r >= 0x2000 && r <= 0x200f, r >= 0x2028 && r <= 0x202f:
		return size
	case r == '\f', r == 0x1a, r == 0xa0, r == 0xad, r == 0x205f, r == 0x2060, r == 0x3000, r == 0xfeff:
		return size
	}
	return 0
}

// Dash returns the size of the hyphen, dash or minus sign that starts text, or 0.
func Dash(text []byte) int {
	if len(text) == 0 || text[0] < 0x80 && text[0] != '-' {
		return 0
	}
	if r, size := Decode(text); r == '-' || r >= '‐' && r <= '―' || r == '−' {
		return size
	}
	return 0
}

// Is returns the size of r if it starts text, or 0.
func Is(text []byte, r rune) int {
	if got, size := Decode(text); got == r {
		return size
	}
	return 0
}
