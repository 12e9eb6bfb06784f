package chess

// Reason is a kind of [Obstacle]. Later releases may add some.
type Reason uint8

// The reasons why a move is illegal.
const (
	NoObstacle       Reason = iota
	NoPiece                 // the side has no such piece on the given squares
	OutOfReach              // no such piece moves that way
	OwnPiece                // the destination holds the mover's own piece, By
	Blocked                 // By stands in the way
	NothingToCapture        // a pawn goes diagonally to an empty square
	Pinned                  // By pins the piece to its king
	InCheck                 // By gives check, and the move does not answer it
	IntoCheck               // By attacks At, where the king would stand
	ThroughCheck            // By attacks At, which the castling king would cross
	RightLost               // the king or the rook has moved
	MustPromote             // a pawn reaches the last rank and names no piece
	CannotPromote           // this move cannot promote, or not to that piece
)

// Obstacle says why a move is illegal. Squares that do not apply are NoSquare.
type Obstacle struct {
	Reason Reason
	// From is the piece that comes closest to making the move.
	From Square
	// By is the piece that prevents it.
	By Square
	// At is the square where the king is or would be attacked.
	At Square
}

// WhyNot says why [Position.Find] finds no move for the same arguments. It
// returns the zero Obstacle if there is a move, or several.
func (p *Position) WhyNot(role Role, from SquareSet, to Square, promotion Role) Obstacle {
	pieces := p.Pieces(p.turn, role) & from
	if pieces == 0 || to >= NoSquare {
		return Obstacle{NoPiece, NoSquare, NoSquare, NoSquare}
	}
	origins := p.approaches(role, pieces, to)
	if origins == 0 || p.sides[p.turn].Has(to) {
		return p.whyNotReach(role, pieces, to)
	}
	for origin := range origins.All() {
		switch {
		case p.exposes(role, origin, to) != 0:
		case promotes(role, to, promotion):
			return Obstacle{}
		case promotion == NoRole:
			return Obstacle{MustPromote, origin, NoSquare, NoSquare}
		default:
			return Obstacle{CannotPromote, origin, NoSquare, NoSquare}
		}
	}
	origin := origins.First()
	by := p.exposes(role, origin, to)
	switch {
	case role == King:
		return Obstacle{IntoCheck, origin, by.First(), to}
	case by&p.checkers != 0:
		return Obstacle{InCheck, origin, (by & p.checkers).First(), p.King(p.turn)}
	}
	return Obstacle{Pinned, origin, by.First(), p.King(p.turn)}
}

func (p *Position) whyNotReach(role Role, pieces SquareSet, to Square) Obstacle {
	us, occupied := p.turn, p.occupied()
	aligned := reach[role][to] & pieces
	if role == Pawn {
		behind := advance(to.Set(), us.Other())
		aligned = (behind | advance(behind, us.Other())&RankSet(1+5*int(us))) & pieces
		if diagonal := pawnAttacks[us.Other()][to] & pieces; aligned == 0 && diagonal != 0 && !occupied.Has(to) {
			return Obstacle{NothingToCapture, diagonal.First(), NoSquare, NoSquare}
		}
	}
	switch {
	case p.sides[us].Has(to):
		return Obstacle{OwnPiece, aligned.First(), to, NoSquare}
	case aligned == 0 && pieces.several():
		return Obstacle{OutOfReach, NoSquare, NoSquare, NoSquare}
	case aligned == 0:
		return Obstacle{OutOfReach, pieces.First(), NoSquare, NoSquare}
	}
	origin := aligned.First()
	// A pawn is also stopped by what stands on its destination.
	blockers := (between[origin][to] | to.Set()) & occupied
	return Obstacle{Blocked, origin, inSight(origin, blockers, occupied).First(), NoSquare}
}
