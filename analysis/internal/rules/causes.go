package rules

import (
	"bytes"
	"slices"
	"strings"

	"github.com/pgnls/pgnls/analysis/internal/game"
	"github.com/pgnls/pgnls/analysis/internal/text"
	"github.com/pgnls/pgnls/notation/chess"
	"github.com/pgnls/pgnls/notation/pgn"
)

// trialBytes is the budget of each search that reads edited copies of a game.
const trialBytes = 1 << 20

// causes traces faults back before the rules run, so that one fault makes one finding.
type causes struct {
	// openComment is a comment with a lone brace, which closing makes the game legal.
	openComment int32
	closing     text.Edit
	// wrongTurn is set when the game is legal with the FEN's other side to move.
	wrongTurn bool
	// continues is set on what seems to have been typed after another game's result.
	continues bool
	// doubted marks the moves that follow a letter with two readings.
	doubted []bool
	// misplaced maps a variation to the move that it should follow.
	misplaced map[int32]int32
	// shaken marks the tokens where an earlier syntax error has put the position in doubt.
	shaken []bool
}

func (p *Pass) findCauses() {
	p.causes = causes{openComment: pgn.None, shaken: p.shaken[:0]}
	p.continues = len(p.Tags) == 0 && p.startsMidGame()
	if len(p.Doubts) > 0 {
		p.doubted = make([]bool, len(p.Nodes))
		for _, node := range p.Doubts {
			p.doubted[node] = true
		}
		for i, node := range p.Nodes {
			p.doubted[i] = p.doubted[i] || node.Parent != pgn.None && p.doubted[node.Parent]
		}
	}
	wellFormed := p.WellFormed()
	if wellFormed && len(p.Failures) == 0 {
		return
	}
	if p.findOpenComment(); !wellFormed {
		p.findShaken()
	}
	for _, failure := range p.Failures {
		if p.isExcused(p.Nodes[failure.Node].Token) {
			continue
		}
		if p.Nodes[failure.Node].Depth == 0 {
			p.wrongTurn = p.isTurnWrong(failure.Node)
		} else {
			p.findMisplaced(failure.Node)
		}
	}
}

// startsMidGame looks for a number past the first turn's, or else a first move
// that has no number and is not White's.
func (p *Pass) startsMidGame() bool {
	for node := range int32(min(len(p.Nodes), 2)) {
		if number := p.NumberBefore(node); number != pgn.None {
			return p.Tokens[number].Value > 1
		}
	}
	return len(p.Failures) > 0 && p.Failures[0].Node == 0
}

// isExcused reports whether a fault at a token would only be another one's echo.
func (p *Pass) isExcused(token int32) bool {
	return p.wrongTurn || p.hasOpenComment() || len(p.shaken) > 0 && p.shaken[token]
}

// hasOpenComment reports whether a comment that was left open accounts for every fault.
func (p *Pass) hasOpenComment() bool { return p.openComment != pgn.None }

func (p *Pass) hasLoneBrace(token pgn.Token) bool {
	return token.Kind == pgn.Comment && bytes.IndexByte(p.Bytes(token.Span())[1:], '{') >= 0
}

func (p *Pass) findOpenComment() {
	var trials *game.Trials
	for i, token := range p.Tokens {
		if !p.hasLoneBrace(token) {
			continue
		} else if trials == nil {
			trials = p.Trials(trialBytes)
		}
		if edit, health, found := bestEdit(trials, p.closings(token.Span())); found && health.Faults == 0 {
			p.openComment, p.closing = int32(i), edit
			return
		}
	}
}

// bestEdit returns the first of the edits that leave the game healthiest.
func bestEdit(trials *game.Trials, edits []text.Edit) (best text.Edit, health game.Health, found bool) {
	for _, edit := range edits {
		if h, tried := trials.Try(edit); tried && (!found || h.Better(health)) {
			best, health, found = edit, h, true
		}
	}
	return best, health, found
}

// findShaken doubts a line from an unknown word, which may be a move or the
// start of prose, to a number that confirms it; and everything once a missing
// parenthesis has mixed the lines.
func (p *Pass) findShaken() {
	p.shaken = append(p.shaken, make([]bool, len(p.Tokens))...)
	strayParenthesis := slices.ContainsFunc(p.Tokens, func(t pgn.Token) bool { return t.Kind == pgn.StrayBracket && p.Text[t.Span().Start] == ')' })
	mixed := false
	walkLines(p, func(index int32, ply int32, shaken *bool) {
		switch token := p.Tokens[index]; token.Kind {
		case pgn.Unknown:
			*shaken = true
		case pgn.Open:
			v := p.Variations[token.Value]
			mixed = mixed || v.Close == pgn.None
			*shaken = *shaken || v.Replaces == pgn.None
		case pgn.Number:
			if token.Value != pgn.None && p.WrittenPly(index) == ply {
				*shaken = false
			} else {
				mixed = mixed || strayParenthesis
			}
		case pgn.StrayBracket:
			mixed = mixed || strayParenthesis
		}
		p.shaken[index] = *shaken || mixed
	})
}

// walkLines visits each token with the ply due there, and a state that a
// variation inherits from its line and does not hand back.
func walkLines[State any](p *Pass, visit func(token, ply int32, state *State)) {
	type line struct {
		ply   int32
		state State
	}
	lines := []line{{ply: p.FirstPly}}
	for i, token := range p.Tokens {
		switch top := lines[len(lines)-1]; token.Kind {
		case pgn.Open:
			if replaced := p.Variations[token.Value].Replaces; replaced != pgn.None {
				top.ply = p.Nodes[replaced].Ply
			}
			lines = append(lines, top)
		case pgn.Close:
			lines = lines[:len(lines)-1]
		}
		top := &lines[len(lines)-1]
		if visit(int32(i), top.ply, &top.state); token.Kind == pgn.Move {
			top.ply++
		}
	}
}

// otherTurn returns the game's FEN with the other side to move.
func (p *Pass) otherTurn() string {
	fields := strings.Fields(p.Value(p.Tag(pgn.FENKey)))
	if len(fields) < 4 {
		return ""
	}
	fields[1], fields[3] = map[string]string{"w": "b", "b": "w"}[fields[1]], "-"
	return strings.Join(fields, " ")
}

// isTurnWrong needs more than one move as evidence, or a number that agrees.
func (p *Pass) isTurnWrong(failed int32) bool {
	variant, _ := p.Variant()
	position, err := chess.ParseFEN(p.otherTurn(), variant)
	if err != nil {
		return false
	}
	first := p.Next(pgn.None)
	number := p.NumberBefore(first)
	agrees := number != pgn.None && p.WrittenPly(number)&1 == int32(position.Turn())
	plies, whole := p.Follow(position, first, len(p.Nodes))
	return (whole || plies > int(p.Nodes[failed].Ply-p.FirstPly)+8) && (agrees || plies > 1)
}

func (p *Pass) findMisplaced(failed int32) {
	index := p.VariationAt(p.Nodes[failed].Token)
	v := p.Variations[index]
	if after, found := p.rightPlace(v, int(p.Nodes[failed].Ply-p.Nodes[v.First].Ply)); found {
		if p.misplaced == nil {
			p.misplaced = map[int32]int32{}
		}
		p.misplaced[index] = after
	}
}

// rightPlace returns the move of the outer line after which a variation is
// legal for more than so many plies: the one that its number names or, without
// a number, a neighbour.
func (p *Pass) rightPlace(v pgn.Variation, legal int) (after int32, found bool) {
	if v.Replaces == pgn.None || v.Close == pgn.None {
		return pgn.None, false
	}
	const reach = 80
	own := p.Nodes[v.First].Ply
	plies := []int32{own + 1, own - 1}
	if number := p.NumberBefore(v.First); number != pgn.None {
		// One dot does not prove that the move is White's.
		plies = []int32{p.WrittenPly(number), p.WrittenPly(number) | 1}
		if plies[0] == own {
			return pgn.None, false
		}
	}
	for _, ply := range plies {
		if ply == own || ply < max(p.FirstPly, own-reach) || ply > own+reach {
			continue
		}
		for after = v.Replaces; p.PlyAfter(after) > ply; {
			after = p.Nodes[after].Parent
		}
		for p.PlyAfter(after) < ply && p.Next(after) != pgn.None {
			after = p.Next(after)
		}
		if p.PlyAfter(after) == ply && p.Played(after) {
			if count, whole := p.Follow(p.After(after), v.First, reach); count > legal && (whole || count > legal+4) {
				return after, true
			}
		}
	}
	return pgn.None, false
}
