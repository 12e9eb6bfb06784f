package chess

// Find looks for the legal moves of a role to a square, from one of the given
// squares. It returns their origins, and the move itself if there is exactly
// one. Promotion must be a knight, bishop, rook or queen when a pawn reaches
// the last rank, and NoRole otherwise. Castling is [Position.Castle]'s.
func (p *Position) Find(role Role, from SquareSet, to Square, promotion Role) (Move, SquareSet) {
	if to >= NoSquare || p.sides[p.turn&1].Has(to) || !promotes(role, to, promotion) {
		return NoMove, 0
	}
	origins := p.approaches(role, from, to)
	// Only a king's move, a check, a pin or en passant can leave the king attacked.
	if role == King || p.checkers|origins&p.pinned != 0 || to == p.enPassant {
		for rest := origins; rest != 0; rest &= rest - 1 {
			if p.exposes(role, rest.First(), to) != 0 {
				origins &^= rest & -rest
			}
		}
	}
	if origins == 0 || origins.several() {
		return NoMove, origins
	}
	return p.move(role, origins.First(), to, promotion), origins
}

// Pass returns the null move, or NoMove in check, where passing would let the
// king be taken.
func (p *Position) Pass() Move {
	if p.checkers != 0 {
		return NoMove
	}
	return nullFlag
}

// LegalMoves appends every legal move to moves. The null move is not one.
func (p *Position) LegalMoves(moves []Move) []Move {
	p.eachMove(func(m Move) bool {
		moves = append(moves, m)
		return true
	})
	return moves
}

func (p *Position) canMove() bool {
	// Nearly always the king has a step.
	us, king := p.turn&1, p.King(p.turn)&63
	for steps := reach[King][king] &^ p.sides[us]; steps != 0; steps &= steps - 1 {
		if p.attackers(steps.First(), us^1, p.occupied()^king.Set()) == 0 {
			return true
		}
	}
	return !p.eachMove(func(Move) bool { return false })
}

// eachMove reports whether yield accepted every move.
func (p *Position) eachMove(yield func(Move) bool) bool {
	for role := King; role >= Pawn; role-- {
		for pieces := p.Pieces(p.turn, role); pieces != 0; pieces &= pieces - 1 {
			if !p.eachMoveFrom(role, pieces.First(), yield) {
				return false
			}
		}
	}
	for _, wing := range [...]Wing{Kingside, Queenside} {
		if m := p.Castle(wing); m != NoMove && !yield(m) {
			return false
		}
	}
	return true
}

func (p *Position) eachMoveFrom(role Role, from Square, yield func(Move) bool) bool {
	risky := role == King || p.checkers != 0 || p.pinned.Has(from)
	for targets := p.targets(role, from); targets != 0; targets &= targets - 1 {
		to := targets.First()
		if (risky || to == p.enPassant) && p.exposes(role, from, to) != 0 {
			continue
		}
		if role != Pawn || !backRanks.Has(to) {
			if !yield(p.move(role, from, to, NoRole)) {
				return false
			}
			continue
		}
		for promotion := Queen; promotion >= Knight; promotion-- {
			if !yield(p.move(role, from, to, promotion)) {
				return false
			}
		}
	}
	return true
}

// targets are the squares that a piece can go to, its king's safety aside.
func (p *Position) targets(role Role, from Square) SquareSet {
	us, occupied := p.turn&1, p.occupied()
	if role != Pawn {
		return inSight(from, reach[role][from]&^p.sides[us], occupied)
	}
	prey := p.sides[us^1] | SquareSet(1)<<p.enPassant
	step := advance(from.Set(), us) &^ occupied
	return pawnAttacks[us][from]&prey | step | advance(step, us)&^occupied&RankSet(3+int(us))
}

// approaches are the pieces among from that can go to a square, their king's
// safety aside.
func (p *Position) approaches(role Role, from SquareSet, to Square) SquareSet {
	us, occupied := p.turn&1, p.occupied()
	from &= p.Pieces(us, role)
	if role != Pawn {
		return inSight(to, reach[role&7][to&63]&from, occupied)
	}
	if occupied.Has(to) || to == p.enPassant {
		return pawnAttacks[us^1][to&63] & from
	}
	behind := advance(to.Set(), us^1)
	return (behind | advance(behind&^occupied, us^1)&RankSet(1+5*int(us))) & from
}

// exposes returns the pieces that would attack the mover's king after a move.
func (p *Position) exposes(role Role, from, to Square) SquareSet {
	king, taken := p.King(p.turn), to.Set()
	if role == King {
		king = to
	} else if role == Pawn && to == p.enPassant {
		taken = (to ^ 8).Set()
	}
	return p.attackers(king, p.turn.Other(), p.occupied()&^from.Set()&^taken|to.Set()) &^ taken
}

func (p *Position) move(role Role, from, to Square, promotion Role) Move {
	m := newMove(role, from, to, promotion) | Move(p.occupied()>>(to&63)&1)*captureFlag
	if to == p.enPassant && role == Pawn {
		m |= captureFlag | enPassantFlag
	}
	return m
}

// promotes reports whether promotion is what a move to this square calls for.
func promotes(role Role, to Square, promotion Role) bool {
	if backRanks.Has(to) && role == Pawn {
		return promotion >= Knight && promotion <= Queen
	}
	return promotion == NoRole
}

// advance moves squares one rank forward, as a side sees it.
func advance(set SquareSet, c Color) SquareSet {
	if c == White {
		return set << 8
	}
	return set >> 8
}
