package chess

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
)

// Variant is a set of rules.
type Variant uint8

// The variants, which differ only in where castling kings and rooks may stand.
const (
	Standard Variant = iota
	Chess960
)

// The errors of [ParseFEN].
var (
	ErrFields        = errors.New("a FEN has six fields")
	ErrBoard         = errors.New("the board is not eight ranks of eight squares")
	ErrTurn          = errors.New("the side to move is neither w nor b")
	ErrCastling      = errors.New("the castling rights are malformed")
	ErrEnPassant     = errors.New("the en passant square is malformed")
	ErrCounters      = errors.New("the move counters are malformed")
	ErrKings         = errors.New("each side needs exactly one king")
	ErrPawnRank      = errors.New("a pawn stands on the first or last rank")
	ErrOppositeCheck = errors.New("the side that is not to move is in check")
)

const (
	fenLetters = " pnbrqk"
	maxCounter = 100_000_000
)

// ParseFEN reads a position, with castling rights as in FEN, X-FEN or
// Shredder-FEN. The two counters may be missing, and move number 0 reads as 1.
// Castling rights and an en passant square that the board rules out are
// dropped, since many programs write "KQkq" whatever the position.
//
// The error is one of this package's Err values.
func ParseFEN(fen string, variant Variant) (Position, error) {
	fields := strings.Fields(fen)
	var p Position
	if len(fields) == 0 || !p.readBoard(fields[0]) {
		return Position{}, ErrBoard
	}
	if len(fields) < 4 || len(fields) > 6 {
		return Position{}, ErrFields
	}
	if err := p.readState(fields[1:], variant); err != nil {
		return Position{}, err
	}
	if p.attackers(p.King(p.turn.Other()), p.turn, p.occupied()) != 0 {
		return Position{}, ErrOppositeCheck
	}
	p.findThreats()
	return p, nil
}

func (p *Position) readBoard(board string) bool {
	file, rank := 0, 7
	for _, c := range []byte(board) {
		role := strings.IndexByte(fenLetters, c|0x20)
		switch {
		case c == '/' && file == 8 && rank > 0:
			file, rank = 0, rank-1
		case c >= '1' && c <= '8':
			file += int(c - '0')
		case role > 0 && file < 8:
			p.roles[role] |= SquareAt(file, rank).Set()
			p.sides[c>>5&1] |= SquareAt(file, rank).Set()
			file++
		default:
			return false
		}
	}
	return file == 8 && rank == 0
}

func (p *Position) readState(fields []string, variant Variant) error {
	switch {
	case p.Pieces(White, King).Count() != 1 || p.Pieces(Black, King).Count() != 1:
		return ErrKings
	case p.roles[Pawn]&backRanks != 0:
		return ErrPawnRank
	case fields[0] == "b":
		p.turn = Black
	case fields[0] != "w":
		return ErrTurn
	}
	if fields[1] != "-" && !p.readCastling(fields[1], variant) {
		return ErrCastling
	}
	p.enPassant = ParseSquare(fields[2])
	if rank := p.enPassant.Rank(); fields[2] != "-" && rank != 2 && rank != 5 {
		return ErrEnPassant
	}
	if s := p.enPassant; s.Rank() != 5-3*int(p.turn) || p.occupied().Has(s) || !p.Pieces(p.turn.Other(), Pawn).Has(s^8) {
		p.enPassant = NoSquare
	}
	var counters [2]int32
	for i, field := range fields[3:] {
		n, err := strconv.ParseUint(field, 10, 31)
		if err != nil || n > maxCounter {
			return ErrCounters
		}
		counters[i] = int32(n)
	}
	p.halfmoves, p.ply = counters[0], max(counters[1]-1, 0)*2+int32(p.turn)
	return nil
}

func (p *Position) readCastling(rights string, variant Variant) bool {
	for _, c := range []byte(rights) {
		side := Color(c >> 5 & 1)
		home := RankSet(homeRank(side))
		rooks := p.Pieces(side, Rook) & home
		if king := p.King(side); !home.Has(king) || variant == Standard && king.File() != 4 {
			rooks = 0
		} else if variant == Standard {
			rooks &= FileSet(0) | FileSet(7)
		}
		switch letter := c | 0x20; {
		case letter == 'k':
			p.grantCastling(side, Kingside, rooks)
		case letter == 'q':
			p.grantCastling(side, Queenside, rooks)
		case letter >= 'a' && letter <= 'h':
			p.grantCastling(side, Kingside, rooks&FileSet(int(letter-'a')))
			p.grantCastling(side, Queenside, rooks&FileSet(int(letter-'a')))
		default:
			return false
		}
	}
	return true
}

func (p *Position) grantCastling(c Color, wing Wing, rooks SquareSet) {
	if rook := p.outermost(c, wing, rooks); rook != NoSquare {
		p.castling = p.castling&^p.flank(c, wing) | rook.Set()
	}
}

func (p *Position) outermost(c Color, wing Wing, rooks SquareSet) Square {
	if rooks &= p.flank(c, wing); wing == Kingside && rooks != 0 {
		return rooks.last()
	}
	return rooks.First()
}

// FEN writes the position as X-FEN, which is plain FEN for standard chess. It
// names an en passant square only if the capture is legal.
func (p *Position) FEN() string {
	var board []byte
	for rank := 7; rank >= 0; rank-- {
		for file := range 8 {
			side, role := p.At(SquareAt(file, rank))
			switch last := len(board) - 1; {
			case role != NoRole:
				board = append(board, inCase(fenLetters[role], side))
			case file > 0 && board[last] <= '8':
				board[last]++
			default:
				board = append(board, '1')
			}
		}
		board = append(board, '/')
	}
	return fmt.Sprintf("%s %c %s %v %d %d", board[:len(board)-1], "wb"[p.turn], p.castlingRights(),
		p.legalEnPassant(), p.halfmoves, p.ply/2+1)
}

func (p *Position) castlingRights() string {
	var rights []byte
	for side := White; side <= Black; side++ {
		for wing := Kingside; wing <= Queenside; wing++ {
			switch rook := p.CastlingRook(side, wing); rook {
			case NoSquare:
			case p.outermost(side, wing, p.Pieces(side, Rook)):
				rights = append(rights, inCase("kq"[wing], side))
			default:
				rights = append(rights, inCase('a'+byte(rook.File()), side))
			}
		}
	}
	if rights == nil {
		return "-"
	}
	return string(rights)
}

func inCase(lower byte, c Color) byte {
	if c == White {
		return lower &^ 0x20
	}
	return lower
}
