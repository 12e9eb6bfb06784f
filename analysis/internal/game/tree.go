package game

import (
	"slices"

	"github.com/pgnls/pgnls/notation/chess"
	"github.com/pgnls/pgnls/notation/pgn"
	"github.com/pgnls/pgnls/notation/san"
)

// checkpointStride bounds the moves replayed to find any position of a long game.
const checkpointStride = 64

// Next returns the move that follows a node in its own line, or None. After
// None comes the game's first move.
func (g *Game) Next(node int32) int32 {
	if len(g.next) == 0 {
		g.next = append(g.next, slices.Repeat([]int32{pgn.None}, len(g.Nodes)+1)...)
		for i, n := range g.Nodes {
			if !n.First {
				g.next[n.Parent+1] = int32(i)
			}
		}
	}
	return g.next[node+1]
}

// Played reports whether a node was replayed. None, the start, is if the game is playable.
func (g *Game) Played(node int32) bool {
	if node == pgn.None {
		return g.Playable()
	}
	return g.Moves[node] != chess.NoMove
}

// After returns the position after a node that was played.
func (g *Game) After(node int32) chess.Position {
	if g.checkpoints == nil && len(g.Nodes) > 8*checkpointStride {
		g.checkpoints = map[int32]chess.Position{}
		g.Walk(func(node int32, after *chess.Position) {
			if g.Nodes[node].Ply%checkpointStride == 0 {
				g.checkpoints[node] = *after
			}
		})
	}
	position, path := g.Initial, make([]chess.Move, 0, 2*checkpointStride)
	for ; node != pgn.None; node = g.Nodes[node].Parent {
		if known, found := g.checkpoints[node]; found {
			position = known
			break
		}
		path = append(path, g.Moves[node])
	}
	for _, move := range slices.Backward(path) {
		position.Play(move)
	}
	return position
}

// Before returns the position before a node whose parent was played.
func (g *Game) Before(node int32) chess.Position { return g.After(g.Nodes[node].Parent) }

// Follow plays a node's line from another position, for at most limit moves.
// It returns how many are legal, and whether they are all of it.
func (g *Game) Follow(position chess.Position, node int32, limit int) (plies int, whole bool) {
	for ; node != pgn.None && plies < limit; node = g.Next(node) {
		written := g.English(node)
		move, err := written.Resolve(&position, san.English())
		if err != nil {
			return plies, false
		}
		position.Play(move)
		plies++
	}
	return plies, true
}

// VariationAt returns the innermost variation that holds a token, its own
// parentheses included, or None.
func (g *Game) VariationAt(token int32) int32 {
	index, found := slices.BinarySearchFunc(g.Variations, token, func(v pgn.Variation, token int32) int { return int(v.Open - token) })
	if !found {
		index--
	}
	v := int32(index)
	for v != pgn.None && g.Variations[v].Close != pgn.None && g.Variations[v].Close < token {
		v = g.Variations[v].Outer
	}
	return v
}

// VariationAfter returns the innermost variation that is open after a token, or None.
func (g *Game) VariationAfter(token int32) int32 {
	if token != pgn.None && g.Tokens[token].Kind == pgn.Close {
		return g.Variations[g.Tokens[token].Value].Outer
	}
	return g.VariationAt(token)
}

// VariationSpan returns a variation's text, which runs to the last token if it is unclosed.
func (g *Game) VariationSpan(v pgn.Variation) pgn.Span {
	last := v.Close
	if last == pgn.None {
		last = int32(len(g.Tokens)) - 1
	}
	return g.TokensSpan(v.Open, last)
}

// TokensSpan returns the text from one token to another, both included.
func (g *Game) TokensSpan(first, last int32) pgn.Span {
	return pgn.Span{Start: g.Tokens[first].Span().Start, End: g.Tokens[last].Span().End}
}

// LastAnnotation returns the last of the NAGs and comments that follow a token,
// or that token itself. With variations, it takes those in too.
func (g *Game) LastAnnotation(token int32, variations bool) int32 {
	for int(token)+1 < len(g.Tokens) {
		switch next := g.Tokens[token+1]; next.Kind {
		case pgn.NAG, pgn.Suffix, pgn.Symbol, pgn.DrawOffer, pgn.Comment, pgn.LineComment, pgn.Escape:
			token++
		case pgn.Open:
			if !variations || g.Variations[next.Value].Close == pgn.None {
				return token
			}
			token = g.Variations[next.Value].Close
		default:
			return token
		}
	}
	return token
}

// Gap returns the white space that must separate a token from text put after it.
func (g *Game) Gap(token int32, newline string) string {
	if kind := g.Tokens[token].Kind; kind == pgn.LineComment || kind == pgn.Escape {
		return newline
	}
	return " "
}

// MoveBefore returns the move after which a move written just after a token
// would be played, or None for the start of the game.
func (g *Game) MoveBefore(token int32) int32 {
	for ; token >= 0; token-- {
		t := g.Tokens[token]
		if t.Kind == pgn.Move {
			return t.Value
		} else if t.Kind != pgn.Open && t.Kind != pgn.Close {
			continue
		}
		switch v := g.Variations[t.Value]; {
		case v.Replaces == pgn.None:
			token = v.Open
		case t.Kind == pgn.Open:
			return g.Nodes[v.Replaces].Parent
		default:
			return v.Replaces
		}
	}
	return pgn.None
}

// PlyAfter returns the ply of the move that follows a node, or the start.
func (g *Game) PlyAfter(node int32) int32 {
	if node == pgn.None {
		return g.FirstPly
	}
	return g.Nodes[node].Ply + 1
}
