// Package pgn splits, parses and prints Portable Game Notation without losing
// a byte, whatever is wrong with it.
//
// A [Reader] or [Split] cuts text into games. [Game.Parse] turns one into
// tokens and a tree of written moves, which package san resolves. [Layout]
// prints a game back. Text may be UTF-8 or Windows-1252, with any line ends.
package pgn

import (
	"sort"

	"github.com/pgnls/pgnls/notation/chess"
	"github.com/pgnls/pgnls/notation/san"
)

// The limits of one game. Past them, [Game.Parse] returns an error.
const (
	MaxSize  = 32 << 20
	MaxDepth = 1000
)

// None is the index of a token, node or variation that does not exist.
const None = -1

// Span is a range of bytes. End is exclusive.
type Span struct{ Start, End int }

// Kind is a kind of [Token]. Later releases may add some.
type Kind uint8

// The kinds of token, and what their Value holds.
const (
	TagPair     Kind = iota // the index in Tags
	Number                  // the move number, or None for bare dots
	Move                    // the index in Nodes
	NAG                     // the n of $n
	Suffix                  // the NAG of !, ?, !!, ??, !? or ?!
	Symbol                  // the NAG of a sign that PGN lacks, such as +-
	DrawOffer               // (=)
	Comment                 // {…}
	LineComment             // ; to the end of the line
	Escape                  // a line that starts with %
	Open                    // the index in Variations
	Close                   // the index in Variations
	Marker                  // the Result that ends the game
	OddSpace                // white space that PGN lacks, such as a no-break space

	// The rest are syntax errors.

	BadTag
	Unknown // a run of words
	UnclosedComment
	NestedComment
	StrayBracket
)

// Token is an element of a game. Only white space lies between tokens.
type Token struct {
	start, end int32
	Value      int32
	Kind       Kind
}

// Span returns where the token is in the game's text.
func (t Token) Span() Span { return Span{int(t.start), int(t.end)} }

// Node is a written move and its place in the tree.
type Node struct {
	// Written is the zero Move for a move of an unsupported variant that SAN cannot spell.
	Written san.Move
	Token   int32
	// Parent is the move played before this one, or None.
	Parent int32
	// Ply is 0 for White's first move and 3 for Black's second.
	Ply int32
	// Depth is the number of variations around the move.
	Depth uint16
	// First is set on the first move of a variation.
	First bool
	// HasVariations is set when alternatives to the move follow it.
	HasVariations bool
}

// Variation is a pair of parentheses.
type Variation struct {
	// Open and Close are tokens. Close is None if the parenthesis is missing.
	Open, Close int32
	// Replaces is the move that the variation is an alternative to, or None.
	Replaces int32
	// First is its own first move, or None.
	First int32
	// Outer is the variation that holds it, or None.
	Outer int32
}

// Game is a parsed game. Every slice is in the order of the text, and is
// reused by the next call to [Game.Parse].
type Game struct {
	Text       []byte
	Tags       []Tag
	Tokens     []Token
	Nodes      []Node
	Variations []Variation
	// Movetext is the index of the first token after the header.
	Movetext int32
	// Marker is the token of the result, or None.
	Marker int32
	// FirstPly is the Ply of the first move. It comes from the FEN, or from the
	// movetext where the FEN has no move number.
	FirstPly int32

	letters     san.LetterSet
	kinds       uint32
	misnumbered bool
	keys        [OtherKey]int32
	variant     chess.Variant
	// unsupported is set for a variant whose moves SAN may not spell.
	unsupported bool
}

// Bytes returns a part of the game's text.
func (g *Game) Bytes(s Span) []byte { return g.Text[s.Start:s.End] }

// Has reports whether the game has a token of a kind.
func (g *Game) Has(kind Kind) bool { return g.kinds>>kind&1 != 0 }

// Letters returns the piece letters that the game's moves use.
func (g *Game) Letters() san.LetterSet { return g.letters }

// Misnumbered reports whether some move number is not the one due at its place.
func (g *Game) Misnumbered() bool { return g.misnumbered }

// WellFormed reports whether the game is free of syntax errors.
func (g *Game) WellFormed() bool {
	for _, v := range g.Variations {
		if v.Close == None || v.Replaces == None && v.First != None {
			return false
		}
	}
	return g.kinds>>BadTag == 0
}

// Result returns what the marker says, or NoResult.
func (g *Game) Result() Result {
	if g.Marker == None {
		return NoResult
	}
	return Result(g.Tokens[g.Marker].Value)
}

// TokenAt returns the last token that starts at or before an offset, or None.
func (g *Game) TokenAt(offset int) int32 {
	return int32(sort.Search(len(g.Tokens), func(i int) bool { return int(g.Tokens[i].start) > offset })) - 1
}
