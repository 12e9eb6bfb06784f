package game

import (
	"github.com/pgnls/pgnls/analysis/internal/text"
	"github.com/pgnls/pgnls/notation/pgn"
)

// Health is how well a game reads.
type Health struct {
	// Faults counts syntax errors and failed lines.
	Faults      int
	Plies       int
	Misnumbered bool
}

// Better reports whether h is the healthier.
func (h Health) Better(other Health) bool {
	switch {
	case h.Faults != other.Faults:
		return h.Faults < other.Faults
	case h.Misnumbered != other.Misnumbered:
		return other.Misnumbered
	}
	return h.Plies > other.Plies
}

// Health returns the game's health.
func (g *Game) Health() Health {
	h := Health{Faults: len(g.Failures), Plies: g.Plies, Misnumbered: g.Misnumbered()}
	if g.Limit != nil || g.Supported && g.BadStart != nil {
		h.Faults += len(g.Nodes) + 1
	}
	for _, token := range g.Tokens {
		if token.Kind >= pgn.BadTag {
			h.Faults++
		}
	}
	for _, v := range g.Variations {
		if v.Close == pgn.None || v.Replaces == pgn.None && v.First != pgn.None {
			h.Faults++
		}
	}
	return h
}

// Trials reads edited copies of a game. Its budget is counted in bytes read,
// so that results are repeatable and a huge game gets few trials.
type Trials struct {
	game   *Game
	budget int
	copy   Game
	source []byte
}

// Trials returns trials of the game with a budget.
func (g *Game) Trials(budget int) *Trials { return &Trials{game: g, budget: budget} }

// Try returns the health of the game with sorted edits made, unless the budget is spent.
func (t *Trials) Try(edits ...text.Edit) (Health, bool) {
	if t.budget -= len(t.game.Text); t.budget < 0 {
		return Health{}, false
	}
	t.source = text.Apply(t.source[:0], t.game.Text, edits)
	t.copy.Read(t.source, t.game.Notation, nil)
	return t.copy.Health(), true
}
