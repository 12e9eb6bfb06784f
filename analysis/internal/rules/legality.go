package rules

import (
	"strings"

	"github.com/pgnls/pgnls/analysis/internal/game"
	"github.com/pgnls/pgnls/analysis/internal/message"
	"github.com/pgnls/pgnls/analysis/internal/repair"
	"github.com/pgnls/pgnls/notation/chess"
	"github.com/pgnls/pgnls/notation/pgn"
	"github.com/pgnls/pgnls/notation/san"
)

// maxSearches keeps a game with thousands of broken variations linear.
const maxSearches = 200

var illegalMove = &Rule{
	Code: "illegal-move", Severity: Error, restraint: KeepSpelling,
	Example: "1. d4 e6 2. c4 Bb4+ 3. Nc3 Nf6 4. Nd5 *",
	check:   func(p *Pass) { p.reportFailures(false) },
}

var ambiguousMove = &Rule{
	Code: "ambiguous-move", Severity: Error, restraint: KeepSpelling,
	Example: "1. d4 d5 2. Nf3 Nf6 3. Nd2 *",
	check:   func(p *Pass) { p.reportFailures(true) },
}

func (p *Pass) reportFailures(ambiguous bool) {
	for i, failure := range p.Failures {
		token := p.Nodes[failure.Node].Token
		_, misplaced := p.misplaced[p.VariationAt(token)]
		if (failure.Err == san.ErrAmbiguous) != ambiguous || misplaced || p.isExcused(token) || p.doubted != nil && p.doubted[failure.Node] {
			continue
		}
		p.report(p.Span(failure.Node), func(r *Report) {
			if r.Message = p.WhyFailed(failure); p.continues {
				r.say("repair.hint", "Fault", r.Message, "Hint", message.New("repair.continues"))
			}
			if i < maxSearches && !r.hasty && (!p.continues || len(p.Nodes) == 1) {
				p.offerNotation(r, failure)
				p.offerRepairs(r, failure)
			}
		}).Searches = i < maxSearches
	}
}

// WhyFailed says why a move could not be played.
func (p *Pass) WhyFailed(failure game.Failure) message.Text {
	position, written, spelling := p.Before(failure.Node), p.English(failure.Node), p.Spelling(failure.Node)
	if failure.Err != san.ErrAmbiguous {
		return message.New("illegal-move", "Move", spelling, "Reason", p.obstacle(&position, failure))
	}
	role := written.Role(&position, san.English())
	_, origins := position.Find(role, written.Origins(), written.To, san.English().Role(written.Promotion))
	var squares []string
	for square := range origins.All() {
		squares = append(squares, square.String())
	}
	last := len(squares) - 1
	return message.New("ambiguous-move", "Move", spelling, "Piece", role, "To", written.To,
		"Squares", strings.Join(squares[:last], ", "), "Last", squares[last])
}

var reasons = map[chess.Reason]string{
	chess.NoPiece: "why.no-piece", chess.OutOfReach: "why.out-of-reach", chess.OwnPiece: "why.own-piece",
	chess.Blocked: "why.blocked", chess.NothingToCapture: "why.nothing-to-capture", chess.Pinned: "why.pinned",
	chess.InCheck: "why.in-check", chess.IntoCheck: "why.into-check", chess.ThroughCheck: "why.through-check",
	chess.RightLost: "why.right-lost", chess.MustPromote: "why.must-promote", chess.CannotPromote: "why.cannot-promote",
}

func (p *Pass) obstacle(position *chess.Position, failure game.Failure) message.Text {
	written, side := p.English(failure.Node), position.Turn()
	role, castles := written.Role(position, san.English()), written.Marks&(san.Kingside|san.Queenside) != 0
	var obstacle chess.Obstacle
	switch {
	case position.IsCheckmate():
		return message.New("why.checkmate", "Side", side)
	case position.IsStalemate():
		return message.New("why.stalemate", "Side", side)
	case failure.Err == san.ErrLetter:
		return p.unknownLetter(failure.Node)
	case written.Marks&san.Null != 0:
		return message.New("why.pass-in-check", "Side", side)
	case written.Marks&san.Kingside != 0:
		obstacle = position.WhyNotCastle(chess.Kingside)
	case castles:
		obstacle = position.WhyNotCastle(chess.Queenside)
	default:
		obstacle = position.WhyNot(role, written.Origins(), written.To, san.English().Role(written.Promotion))
	}
	id, origin := reasons[obstacle.Reason], strings.Trim(string([]byte{written.File, written.Rank}), "\x00")
	switch reason := obstacle.Reason; {
	case castles && reason != chess.RightLost && reason != chess.ThroughCheck:
		id += "-castling"
	case reason == chess.NoObstacle:
		id = "why.straight-capture"
	case reason == chess.NoPiece && position.Pieces(side, role) != 0:
		id, origin = originReason(written)
	case reason == chess.OutOfReach && obstacle.From == chess.NoSquare:
		id = "why.none-in-reach"
	case reason == chess.CannotPromote && role == chess.Pawn && written.To.Rank()%7 == 0:
		id = "why.bad-promotion"
	}
	_, other := position.At(obstacle.By)
	return message.New(id, "Side", side, "Piece", role, "From", obstacle.From, "To", written.To, "Origin", origin,
		"Other", max(other, chess.Pawn), "By", obstacle.By, "At", obstacle.At)
}

func originReason(written san.Move) (id, origin string) {
	switch origins := written.Origins(); {
	case origins.Count() == 1:
		return "why.no-piece-on-square", origins.First().String()
	case written.Rank != 0:
		return "why.no-piece-on-rank", string(written.Rank)
	default:
		return "why.no-piece-on-file", origins.First().String()[:1]
	}
}

func (p *Pass) unknownLetter(node int32) message.Text {
	written, english := p.Nodes[node].Written, p.English(node)
	letter := written.Promotion
	if english.Piece != 0 && san.English().Role(english.Piece) == chess.NoRole {
		letter = written.Piece
	} else if english.Captured != 0 && san.English().Role(english.Captured) == chess.NoRole {
		letter = written.Captured
	}
	return message.New("why.unknown-letter", "Letter", letter, "Letters", Letters(p.Alphabet))
}

// Letters lists an alphabet's letters, from the king's to the knight's.
func Letters(alphabet *san.Alphabet) string {
	var letters []string
	for role := chess.King; role > chess.Pawn; role-- {
		letters = append(letters, alphabet.Letter(role).String())
	}
	return strings.Join(letters, " ")
}

func (p *Pass) offerRepairs(r *Report, failure game.Failure) {
	for i, found := range repair.Find(&p.Game, failure) {
		id := [...]string{"miscopied", "swapped", "doubled", "left-out"}[found.Kind]
		arguments := []any{"Suspect", p.Label(found.Node), "Move", found.Move, "Other", p.Label(found.Other),
			"Next", p.Spelling(found.Node), "Outcome", p.outcome(found, failure)}
		title, itself := message.New("repair."+id+".fix", arguments...), found.Kind == repair.Miscopied && found.Node == failure.Node
		if itself && p.Next(failure.Node) == pgn.None {
			title = message.New("fix.write", "Text", found.Move)
		}
		r.offer(title, found.Edits...)
		// The reason already covers a slip in the move itself.
		if i == 0 && !itself && len(r.Fixes) == 1 {
			r.say("repair.hint", "Fault", r.Message, "Hint", message.New("repair."+id+".hint", arguments...))
			r.Related = []Related{{p.Span(found.Node), message.New("repair."+id+".suspect", arguments...)}}
		}
	}
}

func (p *Pass) outcome(found repair.Repair, failure game.Failure) message.Text {
	switch {
	case found.Whole && p.Next(failure.Node) == pgn.None && found.Kind != repair.Doubled:
		return message.New("repair.outcome.move", "Move", p.Spelling(failure.Node))
	case found.WholeGame:
		return message.New("repair.outcome.game")
	case found.Whole:
		return message.New("repair.outcome.line")
	}
	last := failure.Node
	for range found.Gain - 1 {
		last = p.Next(last)
	}
	return message.New("repair.outcome.partial", "Number", p.Nodes[last].Ply/2+1)
}
