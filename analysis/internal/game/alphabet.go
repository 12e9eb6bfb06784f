package game

import (
	"slices"

	"github.com/pgnls/pgnls/notation/chess"
	"github.com/pgnls/pgnls/notation/pgn"
	"github.com/pgnls/pgnls/notation/san"
)

// noSuchLetter stands for a letter that an alphabet lacks. English lacks it too.
const noSuchLetter san.Letter = 'X' - 'A' + 1

// Relabel returns a move in another alphabet's letters.
func Relabel(m san.Move, from, to *san.Alphabet) san.Move {
	return mapLetters(m, func(letter san.Letter) san.Letter { return relabel(letter, from, to) })
}

func relabel(letter san.Letter, from, to *san.Alphabet) san.Letter {
	if role := from.Role(letter); role != chess.NoRole {
		return to.Letter(role)
	}
	return noSuchLetter
}

func mapLetters(m san.Move, convert func(san.Letter) san.Letter) san.Move {
	for _, letter := range [...]*san.Letter{&m.Piece, &m.Captured, &m.Promotion} {
		if *letter != 0 {
			*letter = convert(*letter)
		}
	}
	return m
}

// IsShared reports whether a letter is one piece in English and another in the notation.
func (g *Game) IsShared(letter san.Letter) bool {
	english, national := san.English().Role(letter), g.Notation.Role(letter)
	return english != national && english != chess.NoRole && national != chess.NoRole
}

// Write spells an English move in the writer's letters. Among mixed letters it
// avoids those that could be read two ways.
func (g *Game) Write(m san.Move) string {
	return mapLetters(m, func(letter san.Letter) san.Letter {
		if own := relabel(letter, san.English(), g.Alphabet); !g.Mixed || !g.IsShared(own) {
			return own
		}
		return letter
	}).String()
}

// InEnglish appends a node's text with the letters of a reading made English.
func (g *Game) InEnglish(out []byte, r *Reading, node int32) []byte {
	if r.english == nil {
		return append(out, g.Bytes(g.Span(node))...)
	}
	return san.Relabel(out, g.Bytes(g.Span(node)), r.english[node])
}

// HasUnknownLetter reports whether the alphabet lacks a letter of a node's move.
func (g *Game) HasUnknownLetter(node int32) bool {
	written := g.English(node)
	return written.Letters()&^san.English().Letters() != 0
}

// ReadIn replays the game in one alphabet.
func (g *Game) ReadIn(alphabet *san.Alphabet) Reading {
	var r Reading
	r.reset(len(g.Nodes), alphabet)
	r.english = make([]san.Move, len(g.Nodes))
	for i, node := range g.Nodes {
		r.english[i] = Relabel(node.Written, alphabet, san.English())
	}
	g.replay(&r, nil)
	return r
}

// candidate is an alphabet to try, alone or mixed with English.
type candidate struct {
	alphabet *san.Alphabet
	mixed    bool
	// unread counts the moves with a letter that it lacks.
	unread int
}

// chooseAlphabet replays the game in each alphabet that may be its own.
func (g *Game) chooseAlphabet() {
	if g.Letters()&^(san.English().Letters()|san.Figurines().Letters()) == 0 {
		g.Reading = g.ReadIn(san.English())
		g.Alphabet, g.Mixed = san.Figurines(), g.Letters()&san.English().Letters() != 0
		return
	}
	candidates := g.candidates()
	readings := make([]Reading, len(candidates))
	best := 0
	for i, c := range candidates {
		if c.mixed {
			readings[i] = g.readMixed(slices.ContainsFunc(candidates, func(c candidate) bool { return c.unread == 0 && !c.mixed }))
		} else {
			readings[i] = g.ReadIn(c.alphabet)
		}
		if r, b := &readings[i], &readings[best]; r.Plies > b.Plies || r.Plies == b.Plies && c.unread < candidates[best].unread {
			best = i
		}
	}
	g.Reading, g.Certain = readings[best], candidates[best].unread == 0
	for i := range readings {
		if r := &readings[i]; r.Plies == g.Plies && candidates[i].unread == 0 {
			g.weigh(r)
		}
	}
	g.Certain = g.Certain && len(g.Doubts) == 0 && (!g.Mixed || len(g.Failures) == 0)
}

// weigh sets a reading that goes as far against the chosen one.
func (g *Game) weigh(r *Reading) {
	legal := len(r.Failures) == 0 && len(g.Failures) == 0
	switch {
	case legal && len(r.Doubts) > 0:
		g.Reading = *r
	case slices.Equal(r.english, g.english):
	case legal && len(g.Doubts) == 0 && !slices.Equal(r.Moves, g.Moves):
		g.Certain = false
		if !slices.ContainsFunc(g.Rivals, func(rival Reading) bool { return slices.Equal(rival.Moves, r.Moves) }) {
			g.Rivals = append(g.Rivals, *r)
		}
	case !legal || !g.Playable():
		g.Certain = false
	}
}

// candidates lists the alphabets that read nearly as many moves as any, in
// order of preference. One typo must not rule out the writer's own.
func (g *Game) candidates() []candidate {
	english, figurines := san.English().Letters(), san.Figurines().Letters()
	counts := map[san.LetterSet]int{}
	for _, node := range g.Nodes {
		counts[node.Written.Letters()&^figurines]++
	}
	using := func(letters san.LetterSet) (moves int) {
		for set, count := range counts {
			if set&letters != 0 {
				moves += count
			}
		}
		return moves
	}
	mixed := candidate{g.Notation, true, using(^(english | g.Notation.Letters()))}
	// A letter of neither English nor the notation is no reason to read R as a king.
	national := using(g.Notation.Letters()&^english) > 0
	var all []candidate
	if national {
		all = append(all, candidate{g.Notation, false, using(^g.Notation.Letters())})
	}
	if g.typedOnAfterSaving() {
		all = append(all, mixed)
	}
	for _, a := range san.Alphabets() {
		// An alphabet needs more moves in its favour than a typo or two would make.
		own, unread := using(a.Letters()&^english), using(^a.Letters())
		eligible := a == san.English() || a != san.Figurines() && own > 2*unread && (!a.IsLatin() || own > 1)
		if eligible && !slices.ContainsFunc(all, func(c candidate) bool { return !c.mixed && g.readAlike(c.alphabet, a) }) {
			all = append(all, candidate{a, false, unread})
		}
	}
	if national && !slices.Contains(all, mixed) {
		all = append(all, mixed)
	}
	fewest := slices.MinFunc(all, func(a, b candidate) int { return a.unread - b.unread }).unread
	return slices.DeleteFunc(all, func(c candidate) bool { return c.unread > fewest+1 })
}

// readAlike reports whether two alphabets agree on every letter of the game.
func (g *Game) readAlike(a, b *san.Alphabet) bool {
	for letter := range san.Letter(64) {
		if g.Letters()&letter.Set() != 0 && a.Role(letter) != b.Role(letter) {
			return false
		}
	}
	return true
}

// typedOnAfterSaving reports whether no English letter follows a national one.
// It tells English continued in French from Portuguese, which has the same letters.
func (g *Game) typedOnAfterSaving() bool {
	english, national := san.English().Letters(), g.Notation.Letters()
	first := slices.IndexFunc(g.Nodes, func(n pgn.Node) bool { return n.Written.Letters()&national&^english != 0 })
	return first >= 0 && !slices.ContainsFunc(g.Nodes[first:], func(n pgn.Node) bool { return n.Written.Letters()&english&^national != 0 })
}
