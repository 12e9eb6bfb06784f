package files

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"io"
	"unicode/utf16"
	"unicode/utf8"
)

// Encoding restores a file's own bytes. Text in one byte per unit is never
// converted. UTF-16 is, by a codec of our own, because x/text's replaces what is
// not valid.
type Encoding struct {
	// Mark is the byte order mark, if there is one.
	Mark []byte
	// Tail is the odd byte that ends a damaged UTF-16 file, once it has been read.
	Tail  []byte
	order byteOrder
}

type byteOrder interface {
	binary.ByteOrder
	binary.AppendByteOrder
}

// A lone surrogate travels as a private character, this far above its own value.
// The private characters so taken travel as their two surrogates.
const (
	surrogateShift = 0x10f800 - 0xd800
	firstEscape    = 0x10f800
)

func encodingOf(head []byte) *Encoding {
	for mark, order := range map[string]byteOrder{"\xef\xbb\xbf": nil, "\xff\xfe": binary.LittleEndian, "\xfe\xff": binary.BigEndian} {
		if bytes.HasPrefix(head, []byte(mark)) {
			return &Encoding{Mark: []byte(mark), order: order}
		}
	}
	return &Encoding{}
}

// Encode returns whole characters of text as the file has them.
func (e *Encoding) Encode(text []byte) []byte {
	if e.order == nil {
		return text
	}
	encoded := make([]byte, 0, 2*len(text))
	for _, r := range string(text) {
		if r >= firstEscape {
			r -= surrogateShift
		} else if r > 0xffff {
			high, low := utf16.EncodeRune(r)
			encoded, r = e.order.AppendUint16(encoded, uint16(high)), low
		}
		encoded = e.order.AppendUint16(encoded, uint16(r))
	}
	return encoded
}

func (e *Encoding) decoder(source *bufio.Reader) io.Reader {
	if e.order == nil {
		return source
	}
	return &utf16Reader{Encoding: e, source: source}
}

type utf16Reader struct {
	*Encoding
	source  *bufio.Reader
	decoded bytes.Buffer
	err     error
}

func (u *utf16Reader) Read(buffer []byte) (int, error) {
	for u.decoded.Len() == 0 {
		if u.err != nil {
			return 0, u.err
		}
		u.fill()
	}
	return u.decoded.Read(buffer)
}

func (u *utf16Reader) fill() {
	var units []byte
	units, u.err = u.source.Peek(u.source.Size())
	at := 0
	// Until the end, stop where a pair may still be incomplete.
	for ; at+4 <= len(units) || u.err != nil && at+2 <= len(units); at += 2 {
		r := rune(u.order.Uint16(units[at:]))
		if utf16.IsSurrogate(r) {
			paired := utf8.RuneError
			if at+4 <= len(units) {
				paired = utf16.DecodeRune(r, rune(u.order.Uint16(units[at+2:])))
			}
			if r += surrogateShift; paired != utf8.RuneError && paired < firstEscape {
				r, at = paired, at+2
			}
		}
		u.decoded.WriteRune(r)
	}
	if u.err != nil {
		u.Tail = bytes.Clone(units[at:])
	}
	_, _ = u.source.Discard(at)
}
