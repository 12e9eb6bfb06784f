package game

import (
	"github.com/pgnls/pgnls/notation/chess"
	"github.com/pgnls/pgnls/notation/pgn"
	"github.com/pgnls/pgnls/notation/san"
)

// mixer reads English and the notation in one game, as it stands when someone
// has saved, which made the letters English, and typed on.
type mixer struct {
	*Game
	reading *Reading
	// other holds the second meaning of each move with a shared letter.
	other map[int32]san.Move
	// budget is the positions left for looking ahead. Without any, a letter is in doubt.
	budget int
}

// readMixed takes a shared letter after a national one for national too, if strict.
func (g *Game) readMixed(strict bool) Reading {
	var r Reading
	r.reset(len(g.Nodes), g.Notation)
	r.Mixed, r.english = true, make([]san.Move, len(g.Nodes))
	m := mixer{Game: g, reading: &r, other: map[int32]san.Move{}, budget: 100_000 + 20*len(g.Nodes)}
	nationalOnly := g.Notation.Letters() &^ san.English().Letters()
	national := make([]bool, len(g.Nodes)+1)
	for i, node := range g.Nodes {
		national[i+1] = national[node.Parent+1] || node.Written.Letters()&nationalOnly != 0
		likely, other := g.preferring(node.Written, san.English(), g.Notation), g.preferring(node.Written, g.Notation, san.English())
		if national[i+1] {
			likely, other = other, likely
		}
		if r.english[i] = likely; likely != other && (!strict || !national[i+1]) {
			m.other[int32(i)] = other
		}
	}
	g.replay(&r, &m)
	return r
}

func (g *Game) preferring(m san.Move, first, second *san.Alphabet) san.Move {
	return mapLetters(m, func(letter san.Letter) san.Letter {
		if first.Role(letter) != chess.NoRole {
			return relabel(letter, first, san.English())
		}
		return relabel(letter, second, san.English())
	})
}

// BothMeanings returns a node's move in English letters, with its shared letter
// read as English and as national.
func (g *Game) BothMeanings(node int32) (english, national san.Move) {
	written := g.Nodes[node].Written
	return g.preferring(written, san.English(), g.Notation), g.preferring(written, g.Notation, san.English())
}

// settle gives a shared letter the meaning that takes its line further.
func (m *mixer) settle(position *chess.Position, node int32) {
	other, shared := m.other[node]
	if !shared {
		return
	}
	likely := m.reading.english[node]
	first, firstErr := likely.Resolve(position, san.English())
	second, secondErr := other.Resolve(position, san.English())
	if secondErr != nil && (firstErr != san.ErrIllegal || secondErr != san.ErrAmbiguous) || first == second && firstErr == nil {
		return
	}
	if firstErr == nil {
		firstEnd, secondEnd := m.reach(*position, first, node), m.reach(*position, second, node)
		if firstEnd == wholeLine && secondEnd == wholeLine {
			m.reading.Doubts = append(m.reading.Doubts, node)
		}
		if firstEnd >= secondEnd {
			return
		}
	}
	m.reading.english[node] = other
}

const wholeLine = 1<<31 - 1

// reach plays a node's move, and returns the last node at which its line can
// fail, or wholeLine.
func (m *mixer) reach(position chess.Position, move chess.Move, node int32) int32 {
	furthest := node
	for {
		position.Play(move)
		if node, m.budget = m.Next(node), m.budget-1; node == pgn.None || m.budget < 0 {
			return wholeLine
		}
		if other, shared := m.other[node]; shared {
			if second, err := other.Resolve(&position, san.English()); err == nil {
				furthest = max(furthest, m.reach(position, second, node))
			}
		}
		var err error
		if move, err = m.reading.english[node].Resolve(&position, san.English()); err != nil || furthest == wholeLine {
			return max(furthest, node)
		}
	}
}
