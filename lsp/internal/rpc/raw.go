package rpc

import (
	"bytes"
	"strconv"
	"unicode/utf16"
	"unicode/utf8"
)

// Raw is a JSON value that has been checked but not decoded.
type Raw []byte

// IsNull reports whether the value is null or absent.
func (r Raw) IsNull() bool { return len(r) == 0 || r[0] == 'n' }

// MarshalJSON returns the value.
func (r Raw) MarshalJSON() ([]byte, error) {
	if r.IsNull() {
		return []byte("null"), nil
	}
	return r, nil
}

// Unquote decodes a string in place, so that opening a document costs no second
// copy of it. Bytes that are not UTF-8 stay, as they do in the editor.
func (r Raw) Unquote() (text []byte, isString bool) {
	if len(r) < 2 || r[0] != '"' {
		return nil, false
	}
	text, rest := r[:0], r[1:len(r)-1]
	for {
		plain := bytes.IndexByte(rest, '\\')
		if plain < 0 {
			return append(text, rest...), true
		}
		text, rest = append(text, rest[:plain]...), rest[plain:]
		if rest[1] != 'u' {
			text, rest = append(text, escapes[rest[1]]), rest[2:]
			continue
		}
		character := codeUnit(rest)
		if rest = rest[6:]; utf16.IsSurrogate(character) && bytes.HasPrefix(rest, []byte(`\u`)) {
			if paired := utf16.DecodeRune(character, codeUnit(rest)); paired != utf8.RuneError {
				character, rest = paired, rest[6:]
			}
		}
		text = utf8.AppendRune(text, character)
	}
}

var escapes = [256]byte{'"': '"', '\\': '\\', '/': '/', 'b': '\b', 'f': '\f', 'n': '\n', 'r': '\r', 't': '\t'}

func codeUnit(escape []byte) rune {
	unit, _ := strconv.ParseUint(string(escape[2:6]), 16, 16)
	return rune(unit)
}
