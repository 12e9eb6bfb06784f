package game

import (
	"github.com/pgnls/pgnls/notation/chess"
	"github.com/pgnls/pgnls/notation/pgn"
	"github.com/pgnls/pgnls/notation/san"
)

// frame is a line that waits for its variations to end.
type frame struct {
	// before is the position that the variations start from, if owner is not None.
	before chess.Position
	owner  int32
	after  chess.Position
	alive  bool
}

// cursor follows the nodes in the order of the text, keeping one position per
// depth, so that no variation is replayed from move one.
type cursor struct {
	*Game
	position chess.Position
	// alive is false once the line has had a move that could not be played.
	alive bool
	depth uint16
}

func (g *Game) cursor() cursor {
	g.frames = append(g.frames[:0], frame{owner: pgn.None})
	return cursor{Game: g, position: g.Initial, alive: true}
}

// enter moves to the position before a node.
func (c *cursor) enter(index int32, node *pgn.Node) {
	if node.First || node.Depth != c.depth {
		c.switchLine(node)
	}
	if frame := &c.frames[c.depth]; node.HasVariations && c.alive {
		frame.before, frame.owner = c.position, index
	} else if node.HasVariations {
		frame.owner = pgn.None
	}
}

func (c *cursor) switchLine(node *pgn.Node) {
	c.frames[c.depth].after, c.frames[c.depth].alive = c.position, c.alive
	for c.depth = node.Depth; len(c.frames) <= int(c.depth); {
		c.frames = append(c.frames, frame{owner: pgn.None})
	}
	if !node.First {
		c.position, c.alive = c.frames[c.depth].after, c.frames[c.depth].alive
		return
	}
	outer := &c.frames[c.depth-1]
	c.position, c.alive = outer.before, outer.owner != pgn.None && c.Nodes[outer.owner].Parent == node.Parent
}

// replay plays every line. A mixer, if any, settles each letter as it comes.
func (g *Game) replay(r *Reading, mix *mixer) {
	if !g.Playable() {
		return
	}
	c, english := g.cursor(), san.English()
	for i, end := 0, 0; i < len(g.Nodes); i++ {
		if c.alive && r.english == nil {
			if i >= end {
				end = g.runEnd(i, c.depth)
			}
			if i = r.playPlain(&c.position, g.Nodes[:end], i); i == len(g.Nodes) {
				break
			}
		}
		index, node := int32(i), &g.Nodes[i]
		if c.enter(index, node); !c.alive {
			continue
		}
		written := &node.Written
		if r.english != nil {
			if written = &r.english[i]; mix != nil {
				mix.settle(&c.position, index)
			}
		}
		move, err := written.Resolve(&c.position, english)
		if err != nil {
			r.Failures, c.alive = append(r.Failures, Failure{index, err}), false
			continue
		}
		r.Moves[i] = move
		r.Plies++
		r.play(&c.position, index, written, move)
	}
	c.switchLine(&pgn.Node{})
	r.End, r.Finished = c.position, c.alive
}

// play makes a move, and notes it if it is misspelt. A move that resolved
// without an origin needs none, which leaves only its marks to check.
func (r *Reading) play(position *chess.Position, node int32, written *san.Move, move chess.Move) {
	pawnCapture := move.IsCapture() && move.Role() == chess.Pawn
	if written.Rank|byte(written.Captured) != 0 || (written.File != 0) != pawnCapture {
		export, taken := san.Spell(position, move, san.English()), position.Captured(move)
		if position.Play(move); export != *written {
			r.Misspellings = append(r.Misspellings, Misspelling{node, export, taken, position.Checkers().Count() > 1})
		}
		return
	}
	position.Play(move)
	r.HasNullMove = r.HasNullMove || move.IsNull()
	r.checkMarks(position, node, written, move)
}

// checkMarks compares a move's marks with the position after it.
func (r *Reading) checkMarks(position *chess.Position, node int32, written *san.Move, move chess.Move) {
	marks := written.Marks & (san.Kingside | san.Queenside | san.Null)
	if move.IsCapture() {
		marks |= san.Capture
	}
	if position.Checkers() != 0 {
		if marks |= san.Check; position.IsCheckmate() {
			marks ^= san.Check | san.Mate
		}
	}
	if marks != written.Marks {
		export := *written
		export.Marks = marks
		r.Misspellings = append(r.Misspellings, Misspelling{node, export, chess.NoRole, position.Checkers().Count() > 1})
	}
}

// Walk calls visit with the position after each move that was replayed.
func (g *Game) Walk(visit func(node int32, after *chess.Position)) {
	c := g.cursor()
	for i, move := range g.Moves {
		c.enter(int32(i), &g.Nodes[i])
		if c.alive = move != chess.NoMove; c.alive {
			c.position.Play(move)
			visit(int32(i), &c.position)
		}
	}
}
