package pgn

import (
	"encoding/binary"
	"math/bits"

	"github.com/pgnls/pgnls/notation/internal/char"
	"github.com/pgnls/pgnls/notation/san"
)

// wordCache remembers the moves of short words. A few thousand words make up
// nearly all movetext, and one lookup has none of the branches of reading one.
type wordCache [1 << wordBits]cachedWord

type cachedWord struct {
	word uint64
	move san.Move
}

const (
	wordBits = 14
	// Multiplying by ones repeats a byte eight times.
	ones  = 0x0101010101010101
	highs = ones * 0x80
)

// scan reads tokens to the end of a text. A plain number and a known move take
// a short cut, eight bytes at a time; all else is element's.
func (p *parser) scan(text []byte, at int) {
	for at < len(text) {
		if char.IsBlank(text[at]) {
			at++
			continue
		}
		if at+16 > len(text) || p.anyMove {
			at = p.element(text, at)
			continue
		}
		eight := binary.LittleEndian.Uint64(text[at:])
		if byte(eight)-'1' < 9 {
			number, size, next := plainNumber(eight)
			if size == 0 || !char.IsLetter(text[at+next]) {
				at = p.element(text, at)
				continue
			}
			if number == p.ply>>1+1 && (size < 4 || p.ply&1 == 1) {
				p.add(Number, at, at+size, number)
			} else {
				p.number(number, at, at+size)
			}
			at += next
			eight = binary.LittleEndian.Uint64(text[at:])
		}
		// The lowest high bit left marks the first byte that is a space or below.
		size := bits.TrailingZeros64((eight-ones*'!')&^eight&highs) >> 3
		word := eight & (1<<(8*size&63) - 1)
		entry := &p.words[word*0x9e3779b97f4a7c15>>(64-wordBits)]
		if !char.IsLetter(byte(word)) || entry.word != word && !entry.learn(word, text[at:at+size]) {
			at = p.element(text, at)
			continue
		}
		at = p.move(&entry.move, at, at+size)
		if char.IsBlank(text[at]) {
			at++
		}
	}
}

func (c *cachedWord) learn(word uint64, text []byte) bool {
	move, size := scanMove(text)
	if size == len(text) {
		c.word, c.move = word, move
	}
	return size == len(text)
}

// plainNumber reads "12." or "12...", and says where the text goes on after one
// space at most. The size is 0 for anything else.
func plainNumber(eight uint64) (number int32, size, next int) {
	for ; size < 3 && char.IsDigit(byte(eight)); eight >>= 8 {
		number, size = number*10+int32(byte(eight)-'0'), size+1
	}
	switch {
	case eight&0xffffff == ones*'.'&0xffffff:
		size, eight = size+3, eight>>24
	case byte(eight) == '.':
		size, eight = size+1, eight>>8
	default:
		return 0, 0, 0
	}
	if next = size; byte(eight) == ' ' {
		next++
	}
	return number, size, next
}
