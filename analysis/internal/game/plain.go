package game

import (
	"github.com/pgnls/pgnls/notation/chess"
	"github.com/pgnls/pgnls/notation/pgn"
	"github.com/pgnls/pgnls/notation/san"
)

// plainPiece is what an English letter, or none, says about a move.
type plainPiece struct {
	// anyFile is empty for a pawn, which stays on its file unless it names another.
	anyFile chess.SquareSet
	role    chess.Role
}

var plainPieces = func() (pieces [64]plainPiece) {
	for role := chess.Knight; role <= chess.King; role++ {
		pieces[san.English().Letter(role)] = plainPiece{chess.AllSquares, role}
	}
	pieces[0].role = chess.Pawn
	return pieces
}()

// playPlain is the short cut for a run of English moves such as Nf3, e4 and
// exd5+. It returns the first node that it leaves.
func (r *Reading) playPlain(position *chess.Position, nodes []pgn.Node, first int) int {
	at, moves := first, r.Moves[:len(nodes)]
	for ; at < len(nodes); at++ {
		written := &nodes[at].Written
		piece, from := &plainPieces[written.Piece&63], chess.FileSet(written.To.File())
		if written.File != 0 || written.Rank != 0 || written.Captured != 0 || written.Promotion != 0 || written.Marks > san.Capture|san.Check {
			if from = pawnCaptureFile(written); from == 0 {
				break
			}
		}
		move := position.Advance(piece.role, from|piece.anyFile, written.To)
		if moves[at] = move; move == chess.NoMove {
			break
		}
		marks := san.Marks(0)
		if move.IsCapture() {
			marks = san.Capture
		}
		if marks != written.Marks || position.Checkers() != 0 {
			r.checkMarks(position, int32(at), written, move)
		}
	}
	r.Plies += at - first
	return at
}

// runEnd returns the first node from an index on that starts, ends or has a variation.
func (g *Game) runEnd(at int, depth uint16) int {
	if len(g.Variations) == 0 {
		return len(g.Nodes)
	}
	for at < len(g.Nodes) && g.Nodes[at].Depth == depth && !g.Nodes[at].HasVariations && !g.Nodes[at].First {
		at++
	}
	return at
}

// pawnCaptureFile returns the origins of a move such as exd5, and none for any other.
func pawnCaptureFile(m *san.Move) chess.SquareSet {
	file := int(m.File - 'a')
	if m.Rank|byte(m.Piece|m.Captured|m.Promotion) != 0 || m.Marks > san.Capture|san.Check || file == m.To.File() {
		return 0
	}
	return chess.FileSet(file)
}
