package chess

// Position is a board with its side to move, castling rights, en passant
// square and move counters. The zero value is not a position.
type Position struct {
	roles [8]SquareSet
	sides [2]SquareSet
	// castling holds the rooks that may still castle.
	castling SquareSet
	// checkers and pinned concern the king of the side to move.
	checkers, pinned SquareSet
	halfmoves        int32
	ply              int32
	turn             Color
	// enPassant is set after every double step, capturable or not.
	enPassant Square
}

var start = Position{
	roles: [8]SquareSet{
		Pawn: 0x00ff00000000ff00, Knight: 0x4200000000000042, Bishop: 0x2400000000000024,
		Rook: 0x8100000000000081, Queen: 0x0800000000000008, King: 0x1000000000000010,
	},
	sides:     [2]SquareSet{0xffff, 0xffff << 48},
	castling:  0x8100000000000081,
	enPassant: NoSquare,
}

// Start returns the initial position of standard chess.
func Start() Position { return start }

// Turn returns the side to move.
func (p *Position) Turn() Color { return p.turn }

// Ply returns the number of half-moves since White's first move, as the move
// number implies it: 0 before 1. e4, and 3 before 2... Nc6.
func (p *Position) Ply() int { return int(p.ply) }

// Pieces returns the squares of one side's pieces of a role.
func (p *Position) Pieces(c Color, r Role) SquareSet { return p.sides[c&1] & p.roles[r&7] }

// King returns the square of a side's king.
func (p *Position) King(c Color) Square { return p.Pieces(c, King).First() }

// At returns the piece on a square. The role is NoRole if the square is empty.
func (p *Position) At(s Square) (Color, Role) {
	for role := Pawn; role <= King; role++ {
		if p.roles[role].Has(s) {
			return Color(p.sides[Black] >> s & 1), role
		}
	}
	return White, NoRole
}

// Captured returns the role that a move of this position takes, or NoRole.
func (p *Position) Captured(m Move) Role {
	if !m.IsCapture() {
		return NoRole
	}
	_, role := p.At(m.To())
	return max(role, Pawn)
}

// Checkers returns the pieces that give check to the side to move.
func (p *Position) Checkers() SquareSet { return p.checkers }

// IsCheckmate reports whether the side to move is mated.
func (p *Position) IsCheckmate() bool { return p.checkers != 0 && !p.canMove() }

// IsStalemate reports whether the side to move has no move and is not in check.
func (p *Position) IsStalemate() bool { return p.checkers == 0 && !p.canMove() }

// Repeats reports whether two positions are the same by the repetition rule:
// same pieces, side to move, castling rights and legal en passant capture.
func (p *Position) Repeats(other *Position) bool {
	return p.sides == other.sides && p.turn == other.turn && p.roles == other.roles &&
		p.castling == other.castling && p.legalEnPassant() == other.legalEnPassant()
}

func (p *Position) occupied() SquareSet { return p.sides[White] | p.sides[Black] }

func (p *Position) legalEnPassant() Square {
	if p.enPassant == NoSquare {
		return NoSquare
	}
	if _, origins := p.Find(Pawn, ^FileSet(p.enPassant.File()), p.enPassant, NoRole); origins == 0 {
		return NoSquare
	}
	return p.enPassant
}

// Play makes a move, which must come from this position.
func (p *Position) Play(m Move) {
	if wing, castles := m.Castling(); castles || m.IsNull() {
		if castles {
			p.castle(wing)
		}
		p.enPassant, p.halfmoves, p.turn, p.ply = NoSquare, p.halfmoves+1, p.turn^1, p.ply+1
		p.findThreats()
		return
	}
	if m.IsEnPassant() {
		p.roles[Pawn] &^= (m.To() ^ 8).Set()
		p.sides[p.turn&1^1] &^= (m.To() ^ 8).Set()
	}
	p.playPlain(m)
	if promotion := m.Promotion(); promotion != NoRole {
		p.roles[Pawn] ^= m.To().Set()
		p.roles[promotion] ^= m.To().Set()
		p.findThreats()
	}
}

// playPlain moves a piece, takes whatever stands where it goes, and passes the turn.
func (p *Position) playPlain(m Move) Move {
	us, role, target := uint(p.turn&1), uint(m>>12&7), SquareSet(1)<<(m>>6&63)
	path := target | 1<<(m&63)
	halfmoves, enPassant := p.halfmoves+1, uint(NoSquare)
	if SquareSet(m&captureFlag)|p.roles[Pawn]&path != 0 {
		halfmoves = 0
	}
	if behind := uint(m>>6&63 ^ 8); uint(m^m>>6)&63|role<<6 == 16|uint(Pawn)<<6 {
		enPassant = behind
	}
	p.halfmoves, p.enPassant, p.turn = halfmoves, Square(enPassant), Color(us^1)
	p.ply++
	// Clearing the square everywhere is cheaper than asking what stood on it.
	p.roles[Pawn] &^= target
	p.roles[Knight] &^= target
	p.roles[Bishop] &^= target
	p.roles[Rook] &^= target
	p.roles[Queen] &^= target
	p.sides[us^1] &^= target
	p.roles[role] ^= path
	p.sides[us] ^= path
	p.castling &^= path | kingsRanks[us][role]
	p.findThreats()
	return m
}

// kingsRanks holds the castling rights that moving a role gives up.
var kingsRanks = [2][8]SquareSet{White: {King: 0xff}, Black: {King: 0xff << 56}}
