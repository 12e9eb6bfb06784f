package pgn

import (
	"bytes"

	"github.com/pgnls/pgnls/notation/internal/char"
	"github.com/pgnls/pgnls/notation/san"
)

// element reads any one token, and returns its end.
func (p *parser) element(text []byte, at int) int {
	switch c := text[at]; {
	case c == '{':
		end, kind := scanComment(text, at+1, len(text))
		return p.add(kind, at, trimBlanks(text, at, end), 0)
	case c == ';':
		return p.add(LineComment, at, lineEnd(text, at), 0)
	case c == '%' && startsLine(text, at):
		return p.add(Escape, at, lineEnd(text, at), 0)
	case c == '(' && hasPrefix(text[at:], "(=)"):
		return p.add(DrawOffer, at, at+3, 0)
	case c == '(':
		return p.open(at)
	case c == ')' && p.depth > 0:
		return p.close(at)
	case c == ')' || c == '}':
		return p.add(StrayBracket, at, at+1, 0)
	case c == '$':
		if nag, size := scanNAG(text[at:]); size > 0 {
			return p.add(NAG, at, at+size, nag)
		}
		return p.unknown(at, wordEnd(text, at+1))
	case c == '!' || c == '?':
		if nag, size := scanSuffix(text[at:]); size > 0 {
			return p.add(Suffix, at, at+size, nag)
		}
	case char.OddSpace(text[at:]) > 0:
		return p.add(OddSpace, at, trimBlanks(text, at, oddSpacesEnd(text, at)), 0)
	}
	return p.word(text, at)
}

func oddSpacesEnd(text []byte, at int) int {
	for size := 1; size > 0; at += size {
		size = char.OddSpace(text[at:])
	}
	return at
}

func (p *parser) word(text []byte, at int) int {
	rest := text[at:]
	if !char.IsLetter(rest[0]) {
		if result, size := scanResult(rest); size > 0 && skipSpaces(p.Text, at+size) == len(p.Text) {
			return p.add(Marker, at, at+size, int32(result))
		} else if size > 0 {
			return p.unknown(at, at+size)
		}
		if nag, size := scanSymbol(rest); size > 0 {
			return p.add(Symbol, at, at+size, nag)
		}
	}
	if move, size := scanMove(rest); size > 0 && (!p.unsupported || endsVariantMove(text, at+size)) {
		return p.move(&move, at, at+size)
	}
	if number, size := scanNumber(rest); size > 0 {
		return p.number(number, at, at+size)
	}
	if end := p.enPassant(text, at); end > at {
		return end
	}
	end := p.beforeResult(at, wordEnd(text, at))
	if word := bytes.TrimRight(text[at:end], "!?"); p.unsupported && isVariantMove(word) {
		return p.move(&san.Move{}, at, at+len(word))
	}
	return p.unknown(at, end)
}

// beforeResult shortens a word that the game's result is glued to, as in "N@e7#1-0".
func (p *parser) beforeResult(start, end int) int {
	for at := start + 1; at < end; at++ {
		if size := resultAt(p.Text, at); size > 0 && skipSpaces(p.Text, at+size) == len(p.Text) {
			return at
		}
	}
	return end
}

func endsVariantMove(text []byte, at int) bool {
	c := byteAt(text, at)
	return c == '!' || c == '?' || wordEnd(window(text, at, 4), at) == at
}

// enPassant joins "e.p." to the move before it, which the word cache read alone.
func (p *parser) enPassant(text []byte, at int) int {
	last := len(p.Tokens) - 1
	if text[at] != 'e' || last < 0 || p.Tokens[last].Kind != Move {
		return at
	}
	token := &p.Tokens[last]
	move, size := scanMove(text[token.start:])
	if end := int(token.start) + size; end > at {
		p.Nodes[token.Value].Written, token.end = move, int32(end)
		return end
	}
	return at
}

func (p *parser) unknown(start, end int) int {
	last := len(p.Tokens) - 1
	if last > 0 && p.Tokens[last].Kind == OddSpace && p.Tokens[last-1].Kind == Unknown {
		p.Tokens, last = p.Tokens[:last], last-1
	}
	if last >= 0 && p.Tokens[last].Kind == Unknown {
		p.Tokens[last].end = int32(end)
		return end
	}
	return p.add(Unknown, start, end, 0)
}
