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
	p.enPassant = NoSquare
	p.halfmoves++
	if m&(kingsideFlag|queensideFlag|nullFlag) == 0 {
		p.displace(m)
	} else if wing, castles := m.Castling(); castles {
		p.castle(wing)
	}
	p.turn ^= 1
	p.ply++
	p.findThreats()
}

func (p *Position) displace(m Move) {
	us, role, from, to := p.turn&1, m.Role(), m.From(), m.To()
	taken := to.Set()
	if m.IsEnPassant() {
		taken = (to ^ 8).Set()
	}
	// Clearing the square everywhere is cheaper than asking what stood on it.
	p.roles[Pawn] &^= taken
	p.roles[Knight] &^= taken
	p.roles[Bishop] &^= taken
	p.roles[Rook] &^= taken
	p.roles[Queen] &^= taken
	p.sides[us^1] &^= taken

	path := from.Set() | to.Set()
	p.roles[role] ^= path
	p.sides[us] ^= path
	p.castling &^= path
	if role == King {
		p.castling &^= RankSet(homeRank(us))
	}
	if role == Pawn || m.IsCapture() {
		p.halfmoves = 0
	}
	if role == Pawn && from^to == 16 {
		p.enPassant = (from + to) / 2
	}
	if promotion := m.Promotion(); promotion != NoRole {
		p.roles[Pawn] ^= to.Set()
		p.roles[promotion] ^= to.Set()
	}
}
