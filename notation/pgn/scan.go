package pgn

import (
	"encoding/binary"
	"math/bits"
	"strconv"

	"github.com/pgnls/pgnls/notation/internal/char"
	"github.com/pgnls/pgnls/notation/san"
)

// wordCache remembers the moves of short words. A few thousand words make up
// nearly all movetext, and one lookup has none of the branches of reading one.
type wordCache [1 << wordBits]cachedWord

type cachedWord struct {
	word    uint64
	move    san.Move
	letters san.LetterSet
}

const wordBits = 14

// scan reads tokens to the end of a text.
func (p *parser) scan(text []byte, at int) {
	for at = skipBlanks(text, at); at < len(text); at = skipBlanks(text, at) {
		if char.IsAlphanumeric(text[at]) && !p.anyMove {
			if at = p.plainMoves(text, at); at == len(text) {
				return
			}
		}
		at = p.element(text, at)
	}
}

// plainMoves is the short cut that reads most of a database: a run of right
// numbers and of moves that a space or a parenthesis ends. It works on local copies and eight
// bytes at a time, and stops at anything else, which is element's.
func (p *parser) plainMoves(text []byte, at int) int {
	tokens, nodes, ply, parent := p.Tokens, p.Nodes, p.ply, p.parent
	for at+8 <= len(text) && len(tokens) < cap(tokens) && len(nodes) < cap(nodes) {
		eight := binary.LittleEndian.Uint64(text[at : at+8 : at+8])
		if byte(eight) <= ' ' {
			if !char.IsBlank(byte(eight)) {
				break
			}
			at++
			continue
		}
		if byte(eight) <= '9' {
			number := &numberTexts[uint32(ply>>1)%uint32(len(numberTexts))]
			size := int(number.size)
			if eight&number.mask != number.text || ply>>1 >= int32(len(numberTexts)) {
				break
			}
			if eight >>= 8 * size & 63; uint16(eight) == '.'<<8|'.' && ply&1 == 1 {
				size, eight = size+2, eight>>16
			}
			if byte(eight) == ' ' {
				eight >>= 8
			}
			if !char.IsLetter(byte(eight)) {
				break
			}
			tokens = push(tokens, Number, at, at+size, ply>>1+1)
			at, p.kinds = at+size, p.kinds|1<<Number
			continue
		}
		size := bits.TrailingZeros64(below(eight, '!')|below(eight^ones*')', 1)) >> 3
		word := eight & (1<<(8*size&63) - 1)
		entry := &p.words[word*0x9e3779b97f4a7c15>>(64-wordBits)]
		if size&7 == 0 || entry.word != word && !entry.learn(word, text[at:at+size]) {
			break
		}
		index := len(nodes)
		nodes = nodes[:index+1]
		node := &nodes[index]
		node.Written, node.Token, node.Parent, node.Ply = entry.move, int32(len(tokens)), parent, ply
		node.Depth, node.First, node.HasVariations = p.depth, false, false
		tokens = push(tokens, Move, at, at+size, int32(index))
		p.letters |= entry.letters
		ply, parent, at = ply+1, int32(index), at+size
		if byte(eight>>(8*size&63)) == ' ' {
			at++
		}
	}
	if first := len(p.Nodes); first < len(nodes) {
		if p.last == None && p.depth > 0 {
			nodes[first].First, p.Variations[p.variation].First = true, int32(first)
		}
		p.last, p.kinds = parent, p.kinds|1<<Move
	}
	p.Tokens, p.Nodes, p.ply, p.parent = tokens, nodes, ply, parent
	return skipBlanks(text, at)
}

// push adds a token where there is room for it.
func push(tokens []Token, kind Kind, start, end int, value int32) []Token {
	tokens = tokens[:len(tokens)+1]
	token := &tokens[len(tokens)-1]
	token.start, token.end, token.Value, token.Kind = int32(start), int32(end), value, kind
	return tokens
}

func (c *cachedWord) learn(word uint64, text []byte) bool {
	move, size := scanMove(text)
	if size < len(text) || !char.IsLetter(text[0]) {
		return false
	}
	*c = cachedWord{word, move, move.Letters()}
	return true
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
