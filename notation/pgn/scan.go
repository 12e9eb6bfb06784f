package pgn

import (
	"encoding/binary"
	"math/bits"

	"github.com/pgnls/pgnls/notation/internal/char"
	"github.com/pgnls/pgnls/notation/san"
)

// wordCache remembers the moves of short words. A few thousand words make up
// nearly all movetext, and one lookup has none of the branches of reading one.
type wordCache [1 << wordBits]struct {
	word uint64
	move san.Move
}

const (
	wordBits = 13
	ones     = 0x0101010101010101
)

// scan reads tokens to the end of a text. Plain numbers and known moves take a
// short cut; all else is element's.
func (p *parser) scan(text []byte, at int) {
	for at < len(text) {
		c := text[at]
		switch {
		case char.IsBlank(c):
			at++
		case at+8 > len(text):
			at = p.element(text, at)
		case char.IsLetter(c):
			at = p.cachedMove(text, at)
		case c-'1' < 9:
			at = p.plainNumber(text, at)
		default:
			at = p.element(text, at)
		}
	}
}

func (p *parser) cachedMove(text []byte, at int) int {
	eight := binary.LittleEndian.Uint64(text[at:])
	// The lowest high bit left marks the first byte that is a space or below.
	size := bits.TrailingZeros64((eight-ones*'!')&^eight&(ones*0x80)) / 8
	word := eight & (1<<(8*size&63) - 1)
	entry := &p.words[word*0x9e3779b97f4a7c15>>(64-wordBits)]
	if size == 8 || p.anyMove {
		return p.word(text, at)
	}
	if entry.word != word {
		move, read := scanMove(text[at : at+size])
		if read != size {
			return p.word(text, at)
		}
		entry.word, entry.move = word, move
	}
	end := p.move(entry.move, at, at+size)
	return skipOne(text, end, ' ')
}

// plainNumber reads "12." or "12..." when a move or a space and a move follow.
func (p *parser) plainNumber(text []byte, at int) int {
	eight, number, size := text[at:at+8], int32(0), 0
	for ; size < 3 && char.IsDigit(eight[size]); size++ {
		number = number*10 + int32(eight[size]-'0')
	}
	if eight[size] != '.' {
		return p.word(text, at)
	}
	if size++; eight[size] == '.' && eight[size+1] == '.' {
		size += 2
	}
	next := skipOne(eight, size, ' ')
	if !char.IsLetter(eight[next&7]) {
		return p.word(text, at)
	}
	p.number(number, at, at+size)
	return at + next
}
