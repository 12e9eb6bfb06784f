// Package san reads and writes chess moves as people do: standard algebraic
// notation in 22 languages and figurines, and the forms that FIDE's Appendix C
// and habit allow.
//
// A [Move] is what was written, which needs no board. [Move.Resolve] turns it
// into a [chess.Move] of a position, given an [Alphabet]; [Spell] goes back.
package san

import (
	"errors"

	"github.com/pgnls/pgnls/notation/chess"
)

// The errors of [Parse] and [Move.Resolve].
var (
	ErrMalformed = errors.New("not a move")
	ErrLetter    = errors.New("the alphabet lacks a letter of the move")
	ErrIllegal   = errors.New("no legal move matches")
	ErrAmbiguous = errors.New("several legal moves match")
)

// Move is a move as written. The methods that replay calls take a pointer, since
// passing its seven fields one by one costs more than resolving it.
type Move struct {
	// Piece is zero for a pawn, and for bare coordinates such as "g1f3".
	Piece Letter
	// Captured is the C of "TxCe4".
	Captured  Letter
	Promotion Letter
	// File and Rank are the written origin, 'a' to 'h' and '1' to '8', or 0.
	File, Rank byte
	To         chess.Square
	Marks      Marks
}

// Marks are the signs of a written move.
type Marks uint16

// The marks. A move with Kingside, Queenside or Null has no letters or squares.
const (
	Capture     Marks = 1 << iota // x or :
	Check                         // +
	DoubleCheck                   // ++, which some write for mate
	Mate                          // #
	EnPassant                     // e.p.
	Kingside                      // O-O
	Queenside                     // O-O-O
	Null                          // --
	// Informal is set when the text has a form that the other fields do not
	// keep and export format lacks: 0-0, Ng1-f3, e8Q, nf3, Z0.
	Informal
)

// Letters returns the piece letters that the move uses.
func (m *Move) Letters() LetterSet { return m.Piece.Set() | m.Captured.Set() | m.Promotion.Set() }

// Origins returns the squares that the written origin allows. A pawn without
// one stays on its file.
func (m *Move) Origins() chess.SquareSet {
	from := chess.AllSquares
	if m.File != 0 {
		from = chess.FileSet(int(m.File - 'a'))
	} else if m.Piece == 0 || m.Piece == firstFigurine {
		from = chess.FileSet(m.To.File())
	}
	if m.Rank != 0 {
		from &= chess.RankSet(int(m.Rank - '1'))
	}
	return from
}

// Append writes the move in the standard form, with the letters that it has.
func (m Move) Append(text []byte) []byte {
	switch {
	case m.Marks&Null != 0:
		return append(text, "--"...)
	case m.Marks&Kingside != 0:
		text = append(text, "O-O"...)
	case m.Marks&Queenside != 0:
		text = append(text, "O-O-O"...)
	default:
		text = m.appendPath(text)
	}
	switch {
	case m.Marks&Mate != 0:
		text = append(text, '#')
	case m.Marks&DoubleCheck != 0:
		text = append(text, "++"...)
	case m.Marks&Check != 0:
		text = append(text, '+')
	}
	if m.Marks&EnPassant != 0 {
		text = append(text, " e.p."...)
	}
	return text
}

func (m Move) appendPath(text []byte) []byte {
	text = append(text, m.Piece.String()...)
	if m.File != 0 {
		text = append(text, m.File)
	}
	if m.Rank != 0 {
		text = append(text, m.Rank)
	}
	if m.Marks&Capture != 0 {
		text = append(append(text, 'x'), m.Captured.String()...)
	}
	text = append(text, 'a'+byte(m.To.File()), '1'+byte(m.To.Rank()))
	if m.Promotion != 0 {
		text = append(append(text, '='), m.Promotion.String()...)
	}
	return text
}

// String returns what [Move.Append] writes.
func (m Move) String() string { return string(m.Append(nil)) }
