package text

import (
	"encoding/binary"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
)

// IsASCII reports whether a text reads the same in every encoding.
func IsASCII(source []byte) bool { return SkipASCII(source, 0) == len(source) }

// SkipASCII returns the first byte from an offset on that is not ASCII, or the end.
func SkipASCII(source []byte, at int) int {
	for at+8 <= len(source) && binary.LittleEndian.Uint64(source[at:])&0x8080808080808080 == 0 {
		at += 8
	}
	for at < len(source) && source[at] < utf8.RuneSelf {
		at++
	}
	return at
}

// Decode returns a text as UTF-8.
func Decode(source []byte) string {
	if utf8.Valid(source) {
		return string(source)
	}
	var decoded strings.Builder
	for _, c := range source {
		decoded.WriteRune(DecodeByte(c))
	}
	return decoded.String()
}

// DecodeByte reads Windows-1252, and Latin-1 for the five bytes that it lacks.
func DecodeByte(c byte) rune {
	if r := charmap.Windows1252.DecodeByte(c); r != utf8.RuneError {
		return r
	}
	return rune(c)
}

// Printable replaces what could steer a terminal or reorder a line, one
// character for another.
func Printable(s string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == '\t':
			return ' '
		case r < ' ':
			return '␀' + r
		case r >= 0x80 && r < 0xa0 && !unicode.IsControl(DecodeByte(byte(r))):
			return DecodeByte(byte(r)) // an editor took Windows-1252 for Latin-1
		case unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) || r == '\u2028' || r == '\u2029':
			return utf8.RuneError
		}
		return r
	}, s)
}

// Plain returns a text on one printable line.
func Plain(source []byte) string {
	return Printable(strings.Join(strings.FieldsFunc(Decode(source), func(r rune) bool {
		return r < utf8.RuneSelf && IsBlank(byte(r))
	}), " "))
}

// Excerpt returns the start of a text, for quoting in a message.
func Excerpt(source []byte) string {
	const length = 40
	cut := min(len(source), 8*length)
	for cut < len(source) && cut > 7*length && !utf8.RuneStart(source[cut]) {
		cut--
	}
	runes := []rune(Plain(source[:cut]))
	if len(runes) > length || cut < len(source) {
		return string(runes[:min(len(runes), length-1)]) + "…"
	}
	return string(runes)
}
