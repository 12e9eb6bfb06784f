package repair

import (
	"slices"

	"github.com/pgnls/pgnls/notation/chess"
)

// Spelling often leaves several repairs level. Chess then decides: people
// seldom leave a piece to be taken, and still less often is it then left there.
const (
	finalists  = 6
	maxHanging = 4
)

// perPawn is the surprise of each pawn's worth left hanging for one move, up to maxHanging.
const perPawn surprise = 5

var worth = [...]int{chess.Pawn: 1, chess.Knight: 3, chess.Bishop: 3, chess.Rook: 5, chess.Queen: 9, chess.King: 0}

// weighSense reorders the best repairs that make as much of the line legal.
func (s *search) weighSense() {
	count := 0
	for count < min(len(s.repairs), finalists) && s.repairs[count].Gain == s.repairs[0].Gain {
		count++
	}
	level := s.repairs[:count]
	if count < 2 || level[1].surprise >= level[0].surprise+farFetched {
		return
	}
	start := slices.MinFunc(level, func(a, b Repair) int { return a.at - b.at }).at
	for i := range level {
		position := s.before[start]
		for _, node := range s.nodes[start:level[i].at] {
			level[i].surprise += hanging(&position, s.Moves[node])
		}
		for _, move := range level[i].line {
			level[i].surprise += hanging(&position, move)
		}
	}
	slices.SortStableFunc(level, func(a, b Repair) int { return int(a.surprise - b.surprise) })
}

// hanging makes a move, and returns the surprise of what one capture then wins beyond what the move took.
func hanging(position *chess.Position, move chess.Move) surprise {
	taken, mover := worth[position.Captured(move)], position.Turn()
	position.Play(move)
	best := 0
	for victim := chess.Queen; victim >= chess.Pawn && worth[victim] > max(best, taken); victim-- {
		for square := range position.Pieces(mover, victim).All() {
			if capture := cheapestCapture(position, square); capture != chess.NoMove {
				after, gain := *position, worth[victim]
				if after.Play(capture); cheapestCapture(&after, square) != chess.NoMove {
					gain -= worth[capture.Role()]
				}
				best = max(best, gain)
			}
		}
	}
	return perPawn * surprise(min(max(best-taken, 0), maxHanging))
}

func cheapestCapture(position *chess.Position, square chess.Square) chess.Move {
	for role := chess.Pawn; role <= chess.King; role++ {
		if _, origins := position.Find(role, chess.AllSquares, square, chess.NoRole); origins != 0 {
			capture, _ := position.Find(role, origins.First().Set(), square, chess.NoRole)
			return capture
		}
	}
	return chess.NoMove
}
