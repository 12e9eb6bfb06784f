package pgn

import (
	"bytes"
	"encoding/binary"
	"math/bits"

	"github.com/pgnls/pgnls/notation/internal/char"
)

// comment prints a comment, wrapped at its spaces.
func (p *printer) comment(token *Token) {
	text := p.Text[token.start:token.end]
	p.separate()
	if p.KeepComments {
		end := lineEnd(text, 0)
		if p.out = append(p.out, text[:end]...); end < len(text) {
			p.settle()
			p.out = append(p.out, text[end:]...)
			p.line = bytes.LastIndexAny(p.out, "\r\n") + 1
			p.text, p.gap = p.line, None
		}
		return
	}
	p.out = append(p.out, '{')
	body := p.Text[:trimBlanks(p.Text, int(token.start)+1, int(token.end)-1)]
	// Reading a little past the brace spares the last word the slow way.
	padded := window(p.Text, len(body), 8)
	for at, command := skipBlanks(body, int(token.start)+1), 0; at < len(body); {
		start := at
		for at = wordStop(padded, at); at < len(body) && !char.IsBlank(body[at]); at = wordStop(padded, at+1) {
			command = max(command, commandEnd(body, at))
		}
		at = min(at, len(body))
		p.out = append(p.out, body[start:at]...)
		next := skipBlanks(body, at)
		if next < len(body) {
			p.commentSpace(body, at, next, next < command)
		}
		at = next
	}
	p.out = append(p.out, '}')
}

// wordStop skips eight bytes at a time towards a blank or a square bracket. It may stop short of one.
func wordStop(text []byte, at int) int {
	for ; at+8 <= len(text); at += 8 {
		eight := binary.LittleEndian.Uint64(text[at : at+8 : at+8])
		if stops := below(eight, '!') | below(eight^ones*'[', 1); stops != 0 {
			return at + bits.TrailingZeros64(stops)>>3
		}
	}
	return at
}

// commentSpace prints the blanks from start to the next word.
func (p *printer) commentSpace(body []byte, start, next int, inCommand bool) {
	switch unsafe := !mayStartLine(body, next); {
	case next > start+1 && countNewlines(body[start:next]) > 1:
		p.endLine(0)
		p.out = append(p.out, p.newline...)
		if unsafe {
			p.startLine(max(p.indent, 1))
		} else {
			p.startLine(p.indent)
		}
	case unsafe:
		p.out = append(p.out, ' ')
	case inCommand:
		p.softSpace()
	default:
		p.space()
	}
}

// mayStartLine is false for a word that other programs would take for an
// escape line or a tag, even inside a comment.
func mayStartLine(text []byte, at int) bool {
	next := byteAt(text, at+1)
	return text[at] != '%' && (text[at] != '[' || !char.IsAlphanumeric(next) && !char.IsBlank(next))
}
