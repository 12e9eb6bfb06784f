package rules

import (
	"strconv"

	"github.com/pgnls/pgnls/analysis/internal/game"
	"github.com/pgnls/pgnls/analysis/internal/message"
	"github.com/pgnls/pgnls/analysis/internal/text"
	"github.com/pgnls/pgnls/notation/chess"
	"github.com/pgnls/pgnls/notation/pgn"
	"github.com/pgnls/pgnls/notation/san"
)

var wrongMark = &Rule{
	Code: "wrong-mark", Severity: Warning,
	Example: "1. e4 e5 2. Nxf3 *",
	check: func(p *Pass) {
		for _, m := range p.Misspellings {
			if id := p.falseMark(m); id != "" && !p.isExcused(p.Nodes[m.Node].Token) {
				p.report(p.Span(m.Node), func(r *Report) {
					r.say(id, "Move", p.Spelling(m.Node), "To", m.Export.To, "Piece", max(m.Taken, chess.Pawn))
					r.offerText(p.Span(m.Node), p.Write(m.Export))
				})
			}
		}
	},
}

// falseMark returns the message for a mark that the board denies, or "".
func (p *Pass) falseMark(m game.Misspelling) string {
	written, real := p.English(m.Node), m.Export.Marks
	switch marks := written.Marks; {
	case marks&san.Capture > real&san.Capture:
		return "wrong-mark.capture"
	case marks&san.EnPassant != 0 && !p.Moves[m.Node].IsEnPassant():
		return "wrong-mark.en-passant"
	case written.Captured != 0 && san.English().Role(written.Captured) != m.Taken:
		return "wrong-mark.captured"
	case marks&(san.Check|san.DoubleCheck|san.Mate) != 0 && real&(san.Check|san.Mate) == 0:
		return "wrong-mark.check"
	case marks&san.Mate > real&san.Mate:
		return "wrong-mark.mate"
	case marks&san.DoubleCheck != 0 && real&san.Mate == 0 && !m.DoubleCheck:
		return "wrong-mark.double-check"
	}
	return ""
}

var nonstandardMove = &Rule{
	Code: "nonstandard-move", Severity: Info, respells: true,
	Example: "1. e2-e4 d5 2. ed5 *",
	check: func(p *Pass) {
		for _, m := range p.Misspellings {
			token := p.Nodes[m.Node].Token
			if m.Export.Marks&san.Null != 0 || p.falseMark(m) != "" || p.isExcused(token) ||
				p.hasOddPunctuation(p.Span(m.Node)) || p.mayHoldCheck(token+1) || p.isLooseCheck(token+1) {
				continue
			}
			p.report(p.Span(m.Node), func(r *Report) {
				export := p.Write(m.Export)
				r.say("nonstandard-move", "Move", p.Spelling(m.Node), "Export", export)
				r.offerText(p.Span(m.Node), export+p.spaceAfter(token))
			}).Safe = true
		}
	},
}

// spaceAfter keeps a move that loses or gains a mark from joining the next token.
func (p *Pass) spaceAfter(token int32) string {
	if next := int(token) + 1; next < len(p.Tokens) && p.Tokens[next].Span().Start == p.Tokens[token].Span().End {
		switch p.Tokens[next].Kind {
		case pgn.Move, pgn.Number, pgn.Symbol, pgn.Marker:
			return " "
		}
	}
	return ""
}

var nullMove = &Rule{
	Code: "null-move", Severity: Hint, respells: true,
	Example: "1. e4 Z0 2. d4 *",
	check: func(p *Pass) {
		if !p.HasNullMove {
			return
		}
		for i, move := range p.Moves {
			if node := int32(i); move.IsNull() {
				informal := p.Nodes[node].Written.Marks&san.Informal != 0
				p.report(p.Span(node), func(r *Report) {
					if r.say("null-move", "Move", p.Spelling(node)); informal {
						r.offerText(p.Span(node), p.spaceBefore(p.Nodes[node].Token)+"--"+p.spaceAfter(p.Nodes[node].Token))
					}
				}).Safe = informal
			}
		}
	},
}

// spaceBefore keeps a token that is rewritten from joining the one before.
func (p *Pass) spaceBefore(token int32) string {
	if token > 0 && p.Tokens[token-1].Span().End == p.Tokens[token].Span().Start && p.Tokens[token-1].Kind != pgn.Open {
		return " "
	}
	return ""
}

// mayHoldCheck reports whether a token is a sign glued to a checking move, whose
// plus may belong to either.
func (p *Pass) mayHoldCheck(token int32) bool {
	if int(token) >= len(p.Tokens) || token == 0 || p.Tokens[token].Kind != pgn.Symbol {
		return false
	}
	move, span := p.Tokens[token-1], p.Tokens[token].Span()
	if move.Kind != pgn.Move || move.Span().End != span.Start || p.Text[span.Start] != '+' && p.Text[span.End-1] != '+' ||
		p.Nodes[move.Value].Written.Marks&(san.Check|san.DoubleCheck|san.Mate) != 0 {
		return false
	}
	if !p.Played(move.Value) {
		return true
	}
	after := p.After(move.Value)
	return after.Checkers() != 0
}

var nonstandardAnnotation = &Rule{
	Code: "nonstandard-annotation", Severity: Info,
	Example: "1. e4 e5 = 2. Nf3 f6 +- *",
	check: func(p *Pass) {
		p.eachToken(pgn.DrawOffer, func(_ int32, span pgn.Span) {
			p.report(span, func(r *Report) {
				r.say("nonstandard-annotation.draw-offer")
				r.offerText(span, "{(=)}")
			}).Safe = true
		})
		p.eachToken(pgn.Symbol, func(token int32, span pgn.Span) {
			nag, doubtful := int(p.Tokens[token].Value), p.mayHoldCheck(token)
			// Such a sign does not say whose the attack or the time trouble is.
			sided := nag >= 22 && nag < 140
			p.report(span, func(r *Report) {
				r.say("nonstandard-annotation", "Sign", p.excerpt(span))
				p.offerNAG(r, token, nag)
				if sided {
					p.offerNAG(r, token, nag+1)
				}
				if doubtful && string(p.Bytes(span)) == "+=" {
					r.offer(message.New("fix.check-and-nag", "NAG", "$10", "Meaning", message.NAG(10)), text.Replace(span, "+ $10"))
				}
			}).Safe = !sided && !doubtful
		})
	},
}

func (p *Pass) offerNAG(r *Report, token int32, nag int) {
	written := "$" + strconv.Itoa(nag)
	r.offer(message.New("fix.nag", "NAG", written, "Meaning", message.NAG(nag)),
		text.Replace(p.Tokens[token].Span(), p.spaceBefore(token)+written+p.spaceAfter(token)))
}
