package chess

import "math/bits"

// Replaying a game asks "can this piece reach that square", which two small
// tables answer. Magic bitboards would cost start-up time and cache for nothing.
var (
	// reach is what each role but the pawn attacks on an empty board.
	reach [8][64]SquareSet
	// pawnAttacks is indexed by the pawn's colour.
	pawnAttacks [2][64]SquareSet
	// between is the open segment that joins two aligned squares.
	between [64][64]SquareSet
)

const backRanks SquareSet = 0xff000000000000ff

func init() {
	for from := range NoSquare {
		for to := range NoSquare {
			if from != to {
				connect(from, to)
			}
		}
	}
	fillSources()
}

func connect(from, to Square) {
	files, ranks := to.File()-from.File(), to.Rank()-from.Rank()
	across, along := max(files, -files), max(ranks, -ranks)
	steps := max(across, along)
	switch {
	case across*along == 2:
		reach[Knight][from] |= to.Set()
		return
	case across == along:
		reach[Bishop][from] |= to.Set()
	case across*along == 0:
		reach[Rook][from] |= to.Set()
	default:
		return
	}
	reach[Queen][from] |= to.Set()
	if steps == 1 {
		reach[King][from] |= to.Set()
	}
	if across == 1 && along == 1 {
		pawnAttacks[(1-ranks)/2][from] |= to.Set()
	}
	for n := 1; n < steps; n++ {
		between[from][to] |= SquareAt(from.File()+n*files/steps, from.Rank()+n*ranks/steps).Set()
	}
}

// inSight keeps those of squares that nothing in occupied hides from s.
func inSight(s Square, squares, occupied SquareSet) SquareSet {
	for rest := squares; rest != 0; rest &= rest - 1 {
		if between[s&63][rest.First()&63]&occupied != 0 {
			squares &^= rest & -rest
		}
	}
	return squares
}

// snipers are the sliders, of both sides, that would attack s on an empty board.
func (p *Position) snipers(s Square) SquareSet {
	return reach[Rook][s&63]&(p.roles[Rook]|p.roles[Queen]) | reach[Bishop][s&63]&(p.roles[Bishop]|p.roles[Queen])
}

// leapers are the pieces of a side whose attack on s cannot be blocked.
func (p *Position) leapers(s Square, by Color) SquareSet {
	return (reach[Knight][s&63]&p.roles[Knight] | reach[King][s&63]&p.roles[King] |
		pawnAttacks[by&1^1][s&63]&p.roles[Pawn]) & p.sides[by&1]
}

// attackers are the pieces of a side that attack s, were occupied the occupancy.
func (p *Position) attackers(s Square, by Color, occupied SquareSet) SquareSet {
	return p.leapers(s, by) | inSight(s, p.snipers(s)&p.sides[by&1], occupied)
}

// findThreats records the checks and pins against the side to move, so that
// most moves are later proved legal by a single test.
func (p *Position) findThreats() {
	us := uint(p.turn & 1)
	king, enemy := bits.TrailingZeros64(uint64(p.roles[King]&p.sides[us]))&63, p.sides[us^1]
	checkers, pinned := (reach[Knight][king]&p.roles[Knight]|pawnAttacks[us][king]&p.roles[Pawn])&enemy, SquareSet(0)
	occupied, lines := p.occupied(), &between[king]
	for rest := p.snipers(Square(king)) & enemy; rest != 0; rest &= rest - 1 {
		shield := lines[bits.TrailingZeros64(uint64(rest))&63] & occupied
		if sniper := checkers | rest&-rest; shield == 0 {
			checkers = sniper
		}
		if alone := pinned | shield; !shield.several() {
			pinned = alone
		}
	}
	p.checkers, p.pinned = checkers, pinned
}
