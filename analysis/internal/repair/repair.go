// Package repair looks for the slip that made a move impossible: the move
// itself or an earlier one of its line, miscopied, swapped, doubled or left out.
package repair

import (
	"cmp"
	"slices"

	"github.com/pgnls/pgnls/analysis/internal/game"
	"github.com/pgnls/pgnls/analysis/internal/text"
	"github.com/pgnls/pgnls/notation/chess"
	"github.com/pgnls/pgnls/notation/pgn"
	"github.com/pgnls/pgnls/notation/san"
)

// The search is bounded in positions, never in time, so that it is repeatable.
const (
	maxPositions = 150_000
	lookBack     = 240
	lookAhead    = 240
	maxRepairs   = 5
	// convincing is how many more moves a repair must make legal to stand on that alone.
	convincing = 4
	trialBytes = 256 << 10
)

// Kind is a kind of slip.
type Kind uint8

// The kinds.
const (
	Miscopied Kind = iota
	Swapped
	Doubled
	LeftOut
)

// Repair undoes one slip.
type Repair struct {
	Kind Kind
	// Node is the suspect, or the move after one that was left out. Other is
	// the move that it was swapped with, or the last one that was doubled.
	Node, Other int32
	// Move is what should have been written, in the writer's letters.
	Move  string
	Edits []text.Edit
	// Gain counts the moves that become legal, the impossible one included.
	Gain int
	// Whole is set when the line becomes legal to its end, and WholeGame when every line does.
	Whole, WholeGame bool

	// plain is set on a mere reading of the impossible move, such as one of its two knights.
	plain bool
	// move spells first, which a miscopied or a missing move should have been.
	move  san.Move
	first chess.Move
	// slip is the part of surprise that the slip itself accounts for.
	slip, surprise surprise
	// line holds the moves played in place of those from the index at.
	at   int
	line []chess.Move
}

// search holds one line, from well before the impossible move to well after.
type search struct {
	*game.Game
	nodes   []int32
	written []san.Move
	// failed is the index of the impossible move.
	failed int
	// before holds the position before each move up to failed, and doubt the
	// surprise of the moves that lead to it.
	before []chess.Position
	doubt  []surprise
	habits habits
	// cut is set when the line goes on beyond nodes.
	cut     bool
	budget  int
	repairs []Repair
	line    []chess.Move
}

// Find returns the likeliest repairs for a failed node, best first.
func Find(g *game.Game, failure game.Failure) []Repair {
	s := newSearch(g, failure.Node)
	for at := s.failed; at >= 0 && s.budget > 0; at-- {
		s.miscopied(at)
		if s.inOwnLine(at) {
			s.swapped(at)
			s.doubled(at)
			s.leftOut(at)
		}
	}
	return s.rank()
}

func newSearch(g *game.Game, node int32) *search {
	s := &search{Game: g, budget: maxPositions}
	for at := node; at != pgn.None && len(s.nodes) <= lookBack; at = g.Nodes[at].Parent {
		s.nodes = append(s.nodes, at)
	}
	slices.Reverse(s.nodes)
	s.failed = len(s.nodes) - 1
	at := g.Next(node)
	for ; at != pgn.None && len(s.nodes) <= s.failed+lookAhead; at = g.Next(at) {
		s.nodes = append(s.nodes, at)
	}
	s.cut = at != pgn.None
	for _, node := range s.nodes {
		s.written = append(s.written, g.English(node))
	}
	s.learnHabits()
	position, doubt := g.Before(s.nodes[0]), surprise(0)
	s.before, s.doubt = make([]chess.Position, s.failed+1), make([]surprise, s.failed+1)
	for at := range s.before {
		if s.before[at], s.doubt[at] = position, doubt; at < s.failed {
			doubt += s.habits.play(&position, s.written[at], g.Moves[s.nodes[at]])
		}
	}
	return s
}

// inOwnLine is false for the moves that the failed variation shares with an outer line.
func (s *search) inOwnLine(at int) bool {
	return s.Nodes[s.nodes[at]].Depth == s.Nodes[s.nodes[s.failed]].Depth
}

// try plays the line from an index, and keeps the repair if it gets past the
// impossible move. Moves stand in for the first written ones.
func (s *search) try(r Repair, position chess.Position, from int, moves ...san.Move) {
	at, line := from, s.line[:0]
	if r.first != chess.NoMove {
		line = append(line, r.first)
	}
	for ; at < len(s.written); at++ {
		written := s.written[at]
		if at-from < len(moves) {
			written = moves[at-from]
		}
		move, err := written.Resolve(&position, san.English())
		if err != nil {
			break
		}
		r.surprise += s.habits.play(&position, written, move)
		line = append(line, move)
	}
	s.budget, s.line = s.budget-len(line)-1, line
	r.Gain, r.Whole = at-s.failed, at == len(s.written) && !s.cut
	// With few moves left to bear it out, a repair must be likely in itself.
	likely := at == len(s.written) && r.surprise < s.doubt[s.failed]+farFetched
	if r.Gain > 0 && (likely || r.Gain > convincing || r.plain) {
		r.line = slices.Clone(line)
		s.repairs = append(s.repairs, r)
	}
}

func (s *search) rank() []Repair {
	slices.SortStableFunc(s.repairs, func(a, b Repair) int { return cmp.Or(b.Gain-a.Gain, int(a.surprise-b.surprise)) })
	s.weighSense()
	var best []Repair
	room := maxRepairs
	for _, r := range s.repairs {
		if r.plain {
			room--
		}
	}
	// A move that only lacks its origin or its promotion needs no other theory, if that is enough.
	if len(s.repairs) > 0 && s.repairs[0].plain && s.repairs[0].slip <= plainReading {
		room = 0
	}
	for _, r := range s.repairs {
		// Beside a repair that works, one that does less is noise.
		if len(best) == 0 || r.plain || room > 0 && r.Gain == best[0].Gain && r.surprise < best[0].surprise+farFetched {
			if !r.plain {
				room--
			}
			s.write(&r)
			best = append(best, r)
		}
	}
	s.weighVariations(best)
	return best
}

// weighVariations ranks by the whole game, since a repair also changes the
// variations that hang on the line.
func (s *search) weighVariations(repairs []Repair) {
	if len(s.Variations) == 0 {
		for i := range repairs {
			repairs[i].WholeGame = repairs[i].Whole
		}
		return
	}
	trials, plies := s.Trials(trialBytes), map[*text.Edit]int{}
	for i := range repairs {
		health, tried := trials.Try(repairs[i].Edits...)
		if !tried {
			return
		}
		repairs[i].WholeGame, plies[&repairs[i].Edits[0]] = repairs[i].Whole && health.Faults == 0, health.Plies
	}
	slices.SortStableFunc(repairs, func(a, b Repair) int {
		if a.Kind != b.Kind {
			return 0 // they count different moves
		}
		return plies[&b.Edits[0]] - plies[&a.Edits[0]]
	})
}
