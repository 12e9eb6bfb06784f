package editor

import (
	"regexp"
	"strconv"
	"strings"

	"github.com/pgnls/pgnls/analysis/internal/game"
	"github.com/pgnls/pgnls/analysis/internal/text"
	"github.com/pgnls/pgnls/notation/chess"
	"github.com/pgnls/pgnls/notation/pgn"
	"github.com/pgnls/pgnls/notation/san"
)

// Board is all that a client needs to draw a position and to step from it.
// docs/protocol.md describes the fields.
type Board struct {
	FEN, Turn, Title        string
	Move                    *BoardMove
	Check, Problem, Comment string
	Arrows, Highlights      []Mark
	LegalMoves              []BoardMove
	First, Previous, Last   *text.Position
	Next                    []BoardMove
	Diagram                 []string
}

// BoardMove is a move played, to come or possible. Each use fills some fields.
type BoardMove struct {
	Label, Sentence     string
	From, To, Promotion string
	Range               text.Range
}

// Mark is an arrow, or a square if it has no To.
type Mark struct{ From, To, Color string }

var (
	promotionLetters = [...]string{chess.Knight: "n", chess.Bishop: "b", chess.Rook: "r", chess.Queen: "q"}
	markColors       = map[string]string{"G": "green", "R": "red", "Y": "yellow", "B": "blue"}
	markPattern      = regexp.MustCompile(`([GRYB])([a-h][1-8])([a-h][1-8])?`)
)

// boardNode returns the last legal move at or before an offset, and the move asked for.
func (v *View) boardNode(offset int) (node, asked int32) {
	asked = v.moveAtOrBefore(offset)
	for node = asked; !v.Played(node); {
		node = v.Nodes[node].Parent
	}
	return node, asked
}

// Board returns the board at an offset, or nil if there is none.
func (v *View) Board(offset int, flipped bool) *Board {
	if !v.IsGame() || !v.Playable() {
		return nil
	}
	node, asked := v.boardNode(offset)
	position := v.After(node)
	b := &Board{FEN: v.fen(&position, node), Turn: position.Turn().String(), Title: v.Title(), Diagram: diagram(&position, flipped)}
	if node != asked {
		b.Problem = v.whyNotPlayed(asked)
	}
	if position.Checkers() != 0 {
		b.Check = position.King(position.Turn()).String()
	}
	if node != pgn.None {
		played := v.boardMove(node)
		b.Move, b.First, b.Previous = &played, v.cursorFor(pgn.None), v.cursorFor(v.Nodes[node].Parent)
	}
	last := node
	for next := v.Next(last); next != pgn.None && v.Played(next); next = v.Next(last) {
		last = next
	}
	if last != node {
		b.Last = v.cursorFor(last)
	}
	for _, next := range v.continuations(node) {
		b.Next = append(b.Next, v.boardMove(next))
	}
	v.readComments(b, node)
	b.LegalMoves, _ = v.legalMoves(&position)
	return b
}

// fen takes the move number from the game, since the FEN tag may lack one.
func (v *View) fen(position *chess.Position, node int32) string {
	fen := position.FEN()
	return fen[:strings.LastIndexByte(fen, ' ')+1] + strconv.Itoa(int(v.PlyAfter(node)/2+1))
}

func (v *View) cursorFor(node int32) *text.Position {
	offset := v.content().Start
	if node != pgn.None {
		offset = v.Span(node).Start
	} else if int(v.Movetext) < len(v.Tokens) && v.Tokens[v.Movetext].Kind != pgn.Move {
		offset = v.Tokens[v.Movetext].Span().Start
	}
	return new(v.Position(offset))
}

func (v *View) boardMove(node int32) BoardMove {
	english, said := v.reading(node)
	m := BoardMove{Label: v.Label(node), Sentence: v.inHoverLanguage(said), Range: v.Range(v.Span(node))}
	if move := v.Moves[node]; move != chess.NoMove && !move.IsNull() {
		m.Label = game.Number(v.Nodes[node].Ply) + " " + spell(english, v.hoverAlphabet())
		m.From, m.To = move.From().String(), move.To().String()
	}
	return m
}

func (v *View) readComments(b *Board, node int32) {
	first := v.Movetext - 1
	if node != pgn.None {
		first = v.Nodes[node].Token
	}
	var prose []byte
	for _, token := range v.Tokens[first+1 : v.LastAnnotation(first, false)+1] {
		switch span := token.Span(); token.Kind {
		case pgn.LineComment:
			prose = append(append(prose, v.Bytes(span)[1:]...), ' ')
		case pgn.Comment:
			from := span.Start + 1
			for command := range v.Commands(token) {
				prose, from = append(append(prose, v.Text[from:command.Start]...), ' '), command.End
				v.readMarks(b, command)
			}
			prose = append(append(prose, v.Text[from:span.End-1]...), ' ')
		}
	}
	b.Comment = text.Plain(prose)
}

func (v *View) readMarks(b *Board, command pgn.Command) {
	name := string(v.Bytes(command.Name))
	for _, parts := range markPattern.FindAllStringSubmatch(string(v.Bytes(command.Arguments)), 64) {
		if mark := (Mark{parts[2], parts[3], markColors[parts[1]]}); name == "cal" && mark.To != "" {
			b.Arrows = append(b.Arrows, mark)
		} else if name == "csl" {
			b.Highlights = append(b.Highlights, mark)
		}
	}
}

// legalMoves lists castling by the rook's square, and by the king's own where
// that is no plain move.
func (v *View) legalMoves(position *chess.Position) (listed []BoardMove, moves []chess.Move) {
	for _, move := range position.LegalMoves(nil) {
		targets := []chess.Square{move.To()}
		if wing, castles := move.Castling(); castles {
			targets = []chess.Square{position.CastlingRook(position.Turn(), wing)}
			if plain, _ := position.Find(chess.King, chess.AllSquares, move.To(), chess.NoRole); plain == chess.NoMove && move.To() != move.From() && move.To() != targets[0] {
				targets = append(targets, move.To())
			}
		}
		for _, to := range targets {
			listed, moves = append(listed, BoardMove{
				Label: spell(san.Spell(position, move, san.English()), v.hoverAlphabet()),
				From:  move.From().String(), To: to.String(), Promotion: promotionLetters[move.Promotion()],
			}), append(moves, move)
		}
	}
	return listed, moves
}

// Play writes a move after the board's. It returns the edits and the offset of
// the move once they are made, or false if the move is not legal.
func (v *View) Play(offset int, wanted BoardMove) (edits []text.Edit, at int, legal bool) {
	if !v.IsGame() || !v.Playable() {
		return nil, 0, false
	}
	node, _ := v.boardNode(offset)
	position := v.After(node)
	listed, moves := v.legalMoves(&position)
	for i, m := range listed {
		if m.From != wanted.From || m.To != wanted.To || m.Promotion != wanted.Promotion {
			continue
		}
		for _, next := range v.continuations(node) {
			if v.Moves[next] == moves[i] {
				return nil, v.Span(next).Start, true
			}
		}
		edits, at = v.insertMove(node, san.Spell(&position, moves[i], san.English()))
		return edits, at, true
	}
	return nil, 0, false
}

func (v *View) insertMove(node int32, move san.Move) (edits []text.Edit, at int) {
	written, next, ply := v.Write(move), v.Next(node), v.PlyAfter(node)
	if next != pgn.None {
		last := v.LastAnnotation(v.Nodes[next].Token, true)
		end, lead := v.Tokens[last].Span().End, v.Gap(last, v.Newline())+"("+game.Number(ply)+" "
		edits = []text.Edit{text.Insert(end, lead+written+")")}
		if reply := v.Next(next); reply != pgn.None && ply&1 == 0 && v.NumberBefore(reply) == pgn.None {
			edits = append(edits, text.Insert(v.Span(reply).Start, game.Number(ply+1)+" "))
		}
		return edits, end + len(lead)
	}
	last := v.Movetext - 1
	if node != pgn.None {
		last = v.Nodes[node].Token
	}
	for last = v.LastAnnotation(last, true); int(last)+1 < len(v.Tokens) && v.Tokens[last+1].Kind == pgn.Number; {
		last++
	}
	number := v.numberDue(last, node)
	if last < v.Movetext && int(v.Movetext) < len(v.Tokens) {
		start := v.Tokens[v.Movetext].Span().Start
		return []text.Edit{text.Insert(start, number+written+" ")}, start + len(number)
	}
	end, lead := v.Tokens[last].Span().End, v.Gap(last, v.Newline())+number
	if last < v.Movetext {
		lead = v.Newline() + v.Newline() + number
	}
	return []text.Edit{text.Insert(end, lead+written)}, end + len(lead)
}
