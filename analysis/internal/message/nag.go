package message

import (
	"strconv"

	"github.com/pgnls/pgnls/notation/chess"
)

// NAG returns the meaning of a numeric annotation glyph.
func NAG(nag int) Text {
	switch {
	case nag >= 14 && nag < 140:
		// The standard pairs these: even for White, odd for Black.
		return New("nag."+strconv.Itoa(nag&^1), "Side", chess.Color(nag&1))
	case nag < 147 || nag >= 220 && nag < 222 || nag >= 238 && nag < 246:
		return New("nag." + strconv.Itoa(nag))
	}
	return New("nag.unknown")
}
