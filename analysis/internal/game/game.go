// Package game replays a parsed game, and decides which alphabet its piece
// letters belong to. It is a pure function of the text and the notation setting.
package game

import (
	"strconv"

	"github.com/pgnls/pgnls/analysis/internal/text"
	"github.com/pgnls/pgnls/notation/chess"
	"github.com/pgnls/pgnls/notation/pgn"
	"github.com/pgnls/pgnls/notation/san"
)

// Game is a game with every line replayed as far as it is legal. Its memory is
// reused by the next call to Read. It is not safe for concurrent use.
type Game struct {
	pgn.Game
	Reading
	// Notation is the alphabet that the writer types besides English.
	Notation *san.Alphabet
	// Limit is the parser's error. Nothing is replayed if it is set.
	Limit error
	// Supported is false for a variant whose rules are unknown.
	Supported bool
	// Initial is the position before the first move, unless BadStart is set.
	Initial  chess.Position
	BadStart error
	// Rivals are other legal readings that give other moves.
	Rivals []Reading
	// Certain is set when no letter could mean another piece.
	Certain bool

	frames      []frame
	next        []int32
	checkpoints map[int32]chess.Position
}

// Reading is the outcome of replaying a game in one alphabet.
type Reading struct {
	Alphabet *san.Alphabet
	// Mixed is set when English letters stand among the alphabet's.
	Mixed bool
	// Moves holds each node's move, or NoMove if it was not replayed.
	Moves        []chess.Move
	Plies        int
	Failures     []Failure
	Misspellings []Misspelling
	// Doubts are the nodes whose letter is legal as either of two pieces.
	Doubts []int32
	// End is the position after the main line, if Finished is set.
	End      chess.Position
	Finished bool
	// HasNullMove spares the rule a pass over every game.
	HasNullMove bool

	// english holds the written moves in English letters, unless they have no others.
	english []san.Move
}

// Failure is a move that ends the replay of its line.
type Failure struct {
	Node int32
	// Err is that of san.Move.Resolve.
	Err error
}

// Misspelling is a legal move that is not written as export format writes it,
// its alphabet aside.
type Misspelling struct {
	Node int32
	// Export is in English letters.
	Export      san.Move
	Taken       chess.Role
	DoubleCheck bool
}

// Read parses and replays a game. With a forced alphabet, no other is tried.
func (g *Game) Read(source []byte, notation, forced *san.Alphabet) {
	g.Notation, g.Rivals, g.Certain, g.next, g.checkpoints = notation, nil, true, g.next[:0], nil
	g.Limit = g.Parse(source)
	_, g.Supported = g.Variant()
	g.Initial, g.BadStart = g.Start()
	g.reset(len(g.Nodes), san.English())
	switch {
	case forced != nil:
		g.Reading = g.ReadIn(forced)
	case g.Letters()&^san.English().Letters() != 0:
		g.chooseAlphabet()
	default:
		g.replay(&g.Reading, nil)
		for _, failure := range g.Failures {
			g.Certain = g.Certain && !g.IsShared(g.Nodes[failure.Node].Written.Piece)
		}
	}
}

// Playable reports whether the game has a position to replay from.
func (g *Game) Playable() bool { return g.Limit == nil && g.Supported && g.BadStart == nil }

func (r *Reading) reset(nodes int, alphabet *san.Alphabet) {
	moves := append(r.Moves[:0], make([]chess.Move, nodes)...)
	*r = Reading{Alphabet: alphabet, Moves: moves, Failures: r.Failures[:0], Misspellings: r.Misspellings[:0]}
}

// English returns a node's move as written, but in English letters.
func (g *Game) English(node int32) san.Move {
	if g.english == nil {
		return g.Nodes[node].Written
	}
	return g.english[node]
}

// Span returns where a node's move is written.
func (g *Game) Span(node int32) pgn.Span { return g.Tokens[g.Nodes[node].Token].Span() }

// Spelling returns a node's move as it is written, for a message.
func (g *Game) Spelling(node int32) string { return text.Excerpt(g.Bytes(g.Span(node))) }

// Label returns a node's move with its number: "7... b6".
func (g *Game) Label(node int32) string { return Number(g.Nodes[node].Ply) + " " + g.Spelling(node) }

// Number returns the move number of a ply: "7." or "7...".
func Number(ply int32) string {
	return strconv.Itoa(int(ply/2+1)) + "..."[:1+2*(ply&1)]
}

// NumberBefore returns the token of the number written for a node, or None.
func (g *Game) NumberBefore(node int32) int32 {
	for at := g.Nodes[node].Token - 1; at >= g.Movetext; at-- {
		switch token := g.Tokens[at]; {
		case token.Kind == pgn.Number && token.Value != pgn.None:
			return at
		case token.Kind == pgn.Move || token.Kind == pgn.Open || token.Kind == pgn.Close:
			return pgn.None
		}
	}
	return pgn.None
}

// WrittenPly returns the ply that a number token names, going by its dots.
func (g *Game) WrittenPly(token int32) int32 {
	ply, dots := 2*(g.Tokens[token].Value-1), 0
	for _, c := range g.Bytes(g.Tokens[token].Span()) {
		if c == '.' {
			dots++
		} else if c > '9' {
			dots += 3
		}
	}
	if dots > 1 {
		ply++
	}
	return ply
}
