// Package chess holds the rules of standard chess and Chess960: squares,
// moves, positions and FEN.
//
// A [Position] is a plain value, so assigning one copies it. It comes from
// [Start] or through the validation of [ParseFEN], and stays valid as long as
// [Position.Play] is given only moves that this position produced. Finding and
// playing a move allocate nothing.
package chess

import (
	"iter"
	"math/bits"
)

// Color is one of the two sides.
type Color uint8

// The two sides.
const (
	White Color = iota
	Black
)

// Other returns the opposing side.
func (c Color) Other() Color { return c ^ 1 }

// String returns "white" or "black".
func (c Color) String() string { return [2]string{"white", "black"}[c&1] }

// Role is a kind of piece, whatever its colour.
type Role uint8

// The roles. NoRole stands for an empty square, or for no promotion.
const (
	NoRole Role = iota
	Pawn
	Knight
	Bishop
	Rook
	Queen
	King
)

// String returns the role's English name in lower case, and "" for NoRole.
func (r Role) String() string {
	return [8]string{"", "pawn", "knight", "bishop", "rook", "queen", "king"}[r&7]
}

// Square counts from a1 (0) through h1 (7) to h8 (63).
type Square uint8

// NoSquare is the absence of a square.
const NoSquare Square = 64

// SquareAt returns the square on a file and a rank, both counted from 0.
func SquareAt(file, rank int) Square { return Square(rank<<3 | file) }

// ParseSquare reads a name such as "e4". It returns NoSquare for anything else.
func ParseSquare(name string) Square {
	if len(name) != 2 || name[0]-'a' > 7 || name[1]-'1' > 7 {
		return NoSquare
	}
	return SquareAt(int(name[0]-'a'), int(name[1]-'1'))
}

// File returns 0 for the a-file to 7 for the h-file.
func (s Square) File() int { return int(s & 7) }

// Rank returns 0 for the first rank to 7 for the eighth.
func (s Square) Rank() int { return int(s >> 3) }

// Set returns the set that holds only s.
func (s Square) Set() SquareSet { return 1 << (s & 63) }

// String returns a name such as "e4", and "-" for NoSquare.
func (s Square) String() string {
	if s >= NoSquare {
		return "-"
	}
	return string([]byte{'a' + byte(s.File()), '1' + byte(s.Rank())})
}

// SquareSet is a bitboard: bit n stands for Square n.
type SquareSet uint64

// AllSquares is the whole board.
const AllSquares = ^SquareSet(0)

// FileSet returns the squares of a file, counted from 0.
func FileSet(file int) SquareSet { return 0x0101010101010101 << (file & 7) }

// RankSet returns the squares of a rank, counted from 0.
func RankSet(rank int) SquareSet { return 0xff << (rank & 7 * 8) }

// Has reports whether the set holds s.
func (set SquareSet) Has(s Square) bool { return set>>s&1 != 0 }

// Count returns the number of squares in the set.
func (set SquareSet) Count() int { return bits.OnesCount64(uint64(set)) }

// First returns the lowest square, or NoSquare for an empty set.
func (set SquareSet) First() Square { return Square(bits.TrailingZeros64(uint64(set))) }

// All yields the squares from a1 to h8.
func (set SquareSet) All() iter.Seq[Square] {
	return func(yield func(Square) bool) {
		for rest := set; rest != 0 && yield(rest.First()); {
			rest &= rest - 1
		}
	}
}

func (set SquareSet) last() Square { return Square(63 - bits.LeadingZeros64(uint64(set))) }

func (set SquareSet) several() bool { return set&(set-1) != 0 }

func homeRank(c Color) int { return int(c&1) * 7 }
