package chess

import "math/bits"

// sources holds the squares from which a piece reaches a square on an empty
// board. It is indexed by role, or for a pawn by pawnKinds, its colour and
// whether it captures. No pawn reaches the last rank here.
var sources [16][64]SquareSet

const pawnKinds = 8

func fillSources() {
	copy(sources[:], reach[:])
	for side := White; side <= Black; side++ {
		for to := range (^backRanks).All() {
			behind := advance(to.Set(), side.Other())
			sources[pawnKinds+2*side][to] = behind | advance(behind, side.Other())&RankSet(1+5*int(side))
			sources[pawnKinds+2*side+1][to] = pawnAttacks[side.Other()][to]
		}
	}
}

// Advance is [Position.Find] and [Position.Play] in one step, for a move that
// only one piece can get to. For any other it may return NoMove and leave the
// position alone, legal or not: a pinned rival, a promotion, en passant.
//
// Which piece moves is hard to predict, so tables stand in for branches.
func (p *Position) Advance(role Role, from SquareSet, to Square) Move {
	// Wide integers spare a conversion at each use.
	us, square, piece := uint(p.turn&1), uint(to&63), uint(role&7)
	own, enemy := p.sides[us], p.sides[us^1]
	captures, kind := uint(enemy>>square&1), piece
	if pawn := pawnKinds + 2*us + captures; piece == uint(Pawn) {
		kind = pawn
	}
	origins := sources[kind&15][square] & p.roles[piece] & own & from
	if origins.several() {
		if origins = inSight(to, origins, own|enemy); origins.several() {
			return NoMove
		}
	}
	if origins == 0 || own>>square&1 != 0 || to == p.enPassant {
		return NoMove
	}
	origin := uint(bits.TrailingZeros64(uint64(origins))) & 63
	if between[square][origin]&(own|enemy) != 0 {
		return NoMove
	}
	move := Move(origin|square<<6|piece<<12) | Move(captures)*captureFlag
	if (p.roles[King]|p.pinned)&origins|p.checkers != 0 && p.exposes(Role(piece), move.From(), move.To()) != 0 {
		return NoMove
	}
	return p.playPlain(move)
}
