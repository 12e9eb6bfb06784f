package chess

// Castle returns the move that castles to a wing, or NoMove if that is illegal.
func (p *Position) Castle(wing Wing) Move {
	if p.WhyNotCastle(wing).Reason != NoObstacle {
		return NoMove
	}
	kingTo, _ := castlingTargets(p.turn, wing)
	return newMove(King, p.King(p.turn), kingTo, NoRole) | kingsideFlag<<(wing&1)
}

// CastlingRook returns the rook with which a side keeps the right to castle to
// a wing, or NoSquare.
func (p *Position) CastlingRook(c Color, wing Wing) Square {
	return (p.castling & p.flank(c, wing)).First()
}

// WhyNotCastle says what forbids castling to a wing.
func (p *Position) WhyNotCastle(wing Wing) Obstacle {
	king, rook := p.King(p.turn), p.CastlingRook(p.turn, wing)
	if rook == NoSquare {
		return Obstacle{RightLost, king, NoSquare, NoSquare}
	}
	kingTo, rookTo := castlingTargets(p.turn, wing)
	others := p.occupied() &^ king.Set() &^ rook.Set()
	path := between[king][kingTo] | kingTo.Set()
	if blockers := (path | between[rook][rookTo] | rookTo.Set()) & others; blockers != 0 {
		return Obstacle{Blocked, king, blockers.First(), NoSquare}
	}
	if p.checkers != 0 {
		return Obstacle{InCheck, king, p.checkers.First(), king}
	}
	for ; path != 0; path &= path - 1 {
		s := path.First()
		// The rook is lifted too: in Chess960 it may be all that shields the king's new square.
		if by := p.attackers(s, p.turn.Other(), others); by != 0 && s == kingTo {
			return Obstacle{IntoCheck, king, by.First(), s}
		} else if by != 0 {
			return Obstacle{ThroughCheck, king, by.First(), s}
		}
	}
	return Obstacle{}
}

// flank is the part of a side's home rank on one wing of its king.
func (p *Position) flank(c Color, wing Wing) SquareSet {
	king := p.Pieces(c, King)
	if wing == Queenside {
		return RankSet(homeRank(c)) & (king - 1)
	}
	return RankSet(homeRank(c)) &^ (king | (king - 1))
}

func castlingTargets(c Color, wing Wing) (king, rook Square) {
	if wing == Queenside {
		return SquareAt(2, homeRank(c)), SquareAt(3, homeRank(c))
	}
	return SquareAt(6, homeRank(c)), SquareAt(5, homeRank(c))
}

func (p *Position) castle(wing Wing) {
	us := p.turn & 1
	king, rook := p.King(us).Set(), p.CastlingRook(us, wing).Set()
	kingTo, rookTo := castlingTargets(us, wing)
	p.roles[King] = p.roles[King]&^king | kingTo.Set()
	p.roles[Rook] = p.roles[Rook]&^rook | rookTo.Set()
	p.sides[us] = p.sides[us]&^king&^rook | kingTo.Set() | rookTo.Set()
	p.castling &^= RankSet(homeRank(us))
}
