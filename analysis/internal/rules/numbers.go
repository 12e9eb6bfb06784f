package rules

import (
	"bytes"
	"strconv"
	"strings"

	"github.com/pgnls/pgnls/analysis/internal/game"
	"github.com/pgnls/pgnls/analysis/internal/message"
	"github.com/pgnls/pgnls/analysis/internal/text"
	"github.com/pgnls/pgnls/notation/pgn"
)

// numberRun is wrong numbers with no right one between them.
type numberRun struct {
	first, ply int32
	edits      []text.Edit
	// doubt is the message of a run that may be more than a miscount.
	doubt  string
	braced *pgn.Token
}

// numbering is what a line knows of its numbers.
type numbering struct {
	run      *numberRun
	previous int32
	// braced is a comment that may have swallowed moves, or nil.
	braced *pgn.Token
	failed bool
}

var wrongMoveNumber = &Rule{
	Code: "wrong-move-number", Severity: Warning, respells: true,
	Example: "1. e4 e5 3. Nf3 Nc6 4. Bb5 *",
	check: func(p *Pass) {
		if !p.Misnumbered() || !p.Playable() {
			return
		}
		if p.continues {
			p.DoubtfulNumber = 0 // even its first move may not be move 1
		}
		for _, run := range p.numberRuns() {
			if run.doubt != "" && p.DoubtfulNumber == pgn.None {
				p.DoubtfulNumber = run.first
			}
			p.report(p.Tokens[run.first].Span(), func(r *Report) { p.explainRun(r, run) }).Safe = run.doubt == ""
		}
	},
}

func (p *Pass) numberRuns() (runs []*numberRun) {
	walkLines(p, func(index, ply int32, line *numbering) {
		switch token := p.Tokens[index]; {
		case token.Kind == pgn.Move:
			line.failed = !p.Played(token.Value)
		case token.Kind == pgn.Open:
			replaced := p.Variations[token.Value].Replaces
			line.failed = replaced == pgn.None || !p.Played(p.Nodes[replaced].Parent)
		case p.hasLoneBrace(token):
			line.braced = &p.Tokens[index]
		case token.Kind != pgn.Number || token.Value == pgn.None || line.failed || p.isExcused(index):
		case token.Value == ply/2+1 && p.WrittenPly(index) <= ply:
			line.run, line.previous = nil, token.Value
		default:
			node := p.numberedMove(index)
			if _, misplaced := p.misplaced[p.VariationAt(index)]; misplaced || node != pgn.None && !p.Played(node) {
				return
			}
			doubt := p.numberDoubt(index, ply, node, line)
			if line.run == nil {
				line.run = &numberRun{first: index, ply: ply, braced: line.braced}
				runs = append(runs, line.run)
			}
			if line.previous = token.Value; line.run.doubt == "" {
				line.run.doubt = doubt
			}
			line.run.edits = append(line.run.edits, text.Replace(token.Span(), game.Number(ply)))
		}
	})
	return runs
}

// numberedMove returns the move that a number stands before, or None.
func (p *Pass) numberedMove(token int32) int32 {
	for _, next := range p.Tokens[token+1:] {
		switch {
		case next.Kind == pgn.Move:
			return next.Value
		case next.Kind == pgn.Open || next.Kind == pgn.Close || next.Kind == pgn.Number && next.Value != pgn.None:
			return pgn.None
		}
	}
	return pgn.None
}

// numberDoubt says why renumbering could hide something, if it could.
func (p *Pass) numberDoubt(token, ply, node int32, line *numbering) string {
	number := p.Tokens[token]
	switch {
	case p.continues:
		return "wrong-move-number.first"
	case ply&1 == 1 && p.WrittenPly(token)&1 == 0 && (number.Value == ply/2+2 || number.Value == line.previous+1 && line.run != nil):
		return "wrong-move-number.missing-move"
	case ply&1 == 0 && p.WrittenPly(token)&1 == 1:
		return "wrong-move-number.missing-white"
	case line.braced != nil:
		return "wrong-move-number.brace"
	case line.run == nil && (node == pgn.None || isBareNumber(p.Bytes(number.Span()))):
		return "wrong-move-number" // perhaps no move number at all, but a year or a score
	case line.run != nil || node == pgn.None:
		return ""
	case p.Nodes[node].First:
		if _, found := p.rightPlace(p.Variations[p.VariationAt(token)], 0); found {
			return "wrong-move-number.variation"
		}
	case p.Nodes[node].Parent == pgn.None && p.Tag(pgn.FENKey) != nil:
		return "wrong-move-number.fen"
	case number.Value == 1 && ply >= 4 && p.Nodes[node].Depth == 0:
		if _, whole := p.Follow(p.Initial, node, 2); whole {
			return "wrong-move-number.restart"
		}
	}
	return ""
}

// isBareNumber reports whether no dot touches the digits.
func isBareNumber(number []byte) bool {
	rest := bytes.TrimLeft(number, "0123456789")
	return len(rest) == 0 || rest[0] == ' '
}

func (p *Pass) explainRun(r *Report, run *numberRun) {
	id, span := run.doubt, p.Tokens[run.first].Span()
	if id == "" {
		id = "wrong-move-number"
	}
	r.say(id, "Number", p.excerpt(span), "Due", game.Number(run.ply), "Move", run.ply/2+1)
	if tag := p.Tag(pgn.FENKey); id == "wrong-move-number.fen" {
		if fields := strings.Fields(p.Value(tag)); len(fields) == 6 && p.Tokens[run.first].Value != run.ply/2+1 {
			fields[5] = strconv.Itoa(int(p.Tokens[run.first].Value))
			r.offer(message.New("fix.fen-number", "Number", fields[5]), text.Replace(tag.Value, strings.Join(fields, " ")))
		}
	}
	if run.braced != nil {
		if edit, health, found := bestEdit(p.Trials(trialBytes), p.closings(run.braced.Span())); found && health.Better(p.Health()) && !health.Misnumbered {
			p.offerClosing(r, edit, "}")
		}
	}
	if p.numberedMove(run.first) == pgn.None {
		r.offerComment(span)
	}
	r.offer(message.New("fix.renumber", "Due", game.Number(run.ply)), run.edits...)
}
