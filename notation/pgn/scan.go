package pgn

import (
	"encoding/binary"
	"math/bits"
	"strconv"

	"github.com/pgnls/pgnls/notation/internal/char"
)

// scan reads tokens to the end of a text.
func (p *parser) scan(text []byte, at int) {
	for at = skipBlanks(text, at); at < len(text); at = skipBlanks(text, at) {
		if char.IsAlphanumeric(text[at]) && !p.unsupported {
			if at = p.plainMoves(text, at); at == len(text) {
				return
			}
		}
		at = p.element(text, at)
	}
}

// plainMoves is the short cut that reads most of a database: a run of right
// numbers, of moves that a space or a parenthesis ends, and of comments on one
// line. It stops at anything else, which is element's.
func (p *parser) plainMoves(text []byte, at int) int {
	first := len(p.Nodes)
	for learnt := true; learnt; {
		var unknown uint64
		at, unknown = p.knownWords(text, at)
		learnt = unknown != 0 && p.words.learn(unknown, text[at:at+(bits.Len64(unknown)+7)/8])
	}
	// A pawn has no letter.
	if p.letters &^= 1; first < len(p.Nodes) {
		if p.Nodes[first].Parent = p.parent; p.last == None && p.depth > 0 {
			p.Nodes[first].First, p.Variations[p.variation].First = true, int32(first)
		}
		p.last, p.parent, p.kinds = int32(len(p.Nodes))-1, int32(len(p.Nodes))-1, p.kinds|1<<Move
	}
	return skipBlanks(text, at)
}

// knownWords reads eight bytes at a time, and returns the word that it stops at
// if the cache lacks it. It calls nothing, which would spill its registers.
func (p *parser) knownWords(text []byte, at int) (end int, unknown uint64) {
	// Every token takes two bytes or more, so up to this limit there is room for them.
	limit := min(len(text)-8, at+2*min(cap(p.Tokens)-len(p.Tokens), cap(p.Nodes)-len(p.Nodes))-2)
	for at <= limit {
		eight := binary.LittleEndian.Uint64(text[at : at+8 : at+8])
		if byte(eight) == '{' {
			brace := commentStop(text, at+1)
			if text[brace] != '}' {
				break
			}
			p.push(Comment, at, brace+1, 0)
			p.kinds |= 1 << Comment
			at = skipOne(text, brace+1, ' ')
			continue
		}
		if byte(eight) > '9' {
			ends := below(eight, '!') | below(eight^ones*')', 1)
			size, word := bits.TrailingZeros64(ends|1<<63)&^7, eight&((ends^(ends-1))>>8)
			entry := p.words.slot(word)
			if ends == 0 {
				break // too long to tell where it ends
			} else if entry.word != word {
				return at, word
			}
			index := len(p.Nodes)
			p.Nodes = p.Nodes[:index+1]
			node := &p.Nodes[index]
			node.Written, node.Token, node.Parent, node.Ply = entry.move, int32(len(p.Tokens)), int32(index-1), p.ply
			node.Depth, node.First, node.HasVariations = p.depth, false, false
			p.letters |= 1 << (entry.move.Piece & 63)
			p.ply++
			p.push(Move, at, at+size>>3, int32(index))
			if at += size >> 3; byte(eight>>(size&63)) == ' ' {
				at++
			}
			continue
		}
		if char.IsBlank(byte(eight)) {
			at++
			continue
		}
		number := &numberTexts[uint8(p.ply>>1)]
		size := int(number.size)
		if eight&number.mask != number.text || p.ply>>1 >= int32(len(numberTexts)) {
			break
		}
		if eight >>= 8 * size & 63; uint16(eight) == '.'<<8|'.' && p.ply&1 == 1 {
			size, eight = size+2, eight>>16
		}
		next := at + size
		if byte(eight) == ' ' {
			next, eight = next+1, eight>>8
		}
		if !char.IsLetter(byte(eight)) {
			break
		}
		p.push(Number, at, at+size, p.ply>>1+1)
		p.kinds |= 1 << Number
		at = next
	}
	return at, 0
}

// push adds a token where there is room for it.
func (g *Game) push(kind Kind, start, end int, value int32) {
	index := len(g.Tokens)
	g.Tokens = g.Tokens[:index+1]
	token := &g.Tokens[index]
	token.start, token.end, token.Value, token.Kind = int32(start), int32(end), value, kind
}

type numberText struct {
	text, mask uint64
	size       uint8
}

// numberTexts holds "1." to "256.", for comparing with the text in one step.
var numberTexts = func() (texts [256]numberText) {
	for i := range texts {
		var eight [8]byte
		size := copy(eight[:], strconv.Itoa(i+1)+".")
		texts[i].text, texts[i].mask, texts[i].size = binary.LittleEndian.Uint64(eight[:]), 1<<(8*size)-1, uint8(size)
	}
	return texts
}()
