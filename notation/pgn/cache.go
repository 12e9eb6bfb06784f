package pgn

import (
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

const wordBits = 14

func (c *wordCache) slot(word uint64) *cachedWord { return &c[word*0x9e3779b97f4a7c15>>(64-wordBits)] }

// learn reports whether a word is a move with no letter but its piece's.
func (c *wordCache) learn(word uint64, text []byte) bool {
	move, size := scanMove(text)
	if size < len(text) || move.Captured|move.Promotion != 0 || !char.IsLetter(text[0]) {
		return false
	}
	*c.slot(word) = cachedWord{word, move}
	return true
}
