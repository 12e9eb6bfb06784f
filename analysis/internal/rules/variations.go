package rules

import (
	"slices"

	"github.com/pgnls/pgnls/analysis/internal/message"
	"github.com/pgnls/pgnls/analysis/internal/text"
	"github.com/pgnls/pgnls/notation/pgn"
)

var unclosedVariation = &Rule{
	Code: "unclosed-variation", Severity: Error, restraint: KeepBytes,
	Example: "1. e4 e5 (1... c5 2. Nf3 2. Bc4 Nf6 *",
	check: func(p *Pass) {
		// An open comment may hide the parenthesis.
		if len(p.shaken) == 0 || p.hasOpenComment() || p.Has(pgn.UnclosedComment) {
			return
		}
		// A brace typed for a parenthesis, or the reverse, is reported as stray.
		mistyped := map[int32]bool{}
		p.eachToken(pgn.StrayBracket, func(token int32, _ pgn.Span) { mistyped[p.VariationAt(token)] = true })
		trials, reported := p.Trials(trialBytes), map[int32]bool{}
		for i, v := range p.Variations {
			if v.Close != pgn.None || mistyped[int32(i)] {
				continue
			}
			// The parenthesis left over is not always the one that lacks its partner.
			guilty, end := int32(i), p.closingAtEnd()
			closing := end
			if len(reported) < maxGuessed {
				if best, _, found := bestEdit(trials, append([]text.Edit{end}, p.variationEnds(v)...)); found && best != end {
					if inner := p.VariationAfter(p.TokenAt(best.Start - 1)); inner != pgn.None && !reported[inner] && (inner == guilty || p.Variations[inner].Close != pgn.None) {
						guilty, closing = inner, best
					}
				}
			}
			reported[guilty] = true
			p.report(p.Tokens[p.Variations[guilty].Open].Span(), func(r *Report) {
				r.say("unclosed-variation")
				p.offerClosing(r, closing, ")")
			})
		}
	},
}

func (p *Pass) closingAfter(token int32) text.Edit {
	if gap := p.Gap(token, p.Newline()); gap != " " {
		return text.Insert(p.Tokens[token].Span().End, gap+")")
	}
	return text.Insert(p.Tokens[token].Span().End, ")")
}

func (p *Pass) closingAtEnd() text.Edit {
	if p.Marker != pgn.None {
		return p.closingAfter(p.Marker - 1)
	}
	return p.closingAfter(int32(len(p.Tokens)) - 1)
}

// variationEnds returns the places for a missing parenthesis: where the numbers
// or the moves first go wrong, and just before.
func (p *Pass) variationEnds(v pgn.Variation) (edits []text.Edit) {
	trouble := int32(len(p.Tokens))
	walkLines(p, func(index, ply int32, _ *struct{}) {
		token := p.Tokens[index]
		if index > v.Open+1 && index < trouble && (token.Kind == pgn.Number && token.Value != pgn.None && p.WrittenPly(index) != ply ||
			token.Kind == pgn.Move && p.Playable() && !p.Played(token.Value)) {
			trouble = index
		}
	})
	for at := min(trouble, int32(len(p.Tokens))-1); at > v.Open+1 && len(edits) < maxPlaces; at-- {
		if p.startsMove(at) && p.Tokens[at-1].Kind != pgn.Open || p.Tokens[at].Kind == pgn.Open {
			edits = append(edits, p.closingAfter(at-1))
		}
	}
	return edits
}

var misplacedVariation = &Rule{
	Code: "misplaced-variation", Severity: Error, restraint: KeepBytes,
	Example: "1. d4 d5 2. c4 (2... e6 3. Nc3) *",
	check: func(p *Pass) {
		if len(p.shaken) == 0 && p.misplaced == nil || p.hasOpenComment() {
			return
		}
		for i, v := range p.Variations {
			after, misplaced := p.misplaced[int32(i)]
			orphan := v.Replaces == pgn.None && v.First != pgn.None && v.Close != pgn.None
			if orphan {
				after = p.Nodes[v.First].Parent
			} else if !misplaced {
				continue
			}
			p.report(p.TokensSpan(v.Open, p.Nodes[v.First].Token), func(r *Report) { p.explainMisplaced(r, v, after) })
		}
	},
}

func (p *Pass) explainMisplaced(r *Report, v pgn.Variation, after int32) {
	span, rival := p.VariationSpan(v), p.Next(after)
	inside := string(p.Text[span.Start+1 : span.End-1])
	switch {
	case v.Replaces == pgn.None:
		if r.say("misplaced-variation.nothing"); v.Outer != pgn.None {
			rival = p.Variations[v.Outer].First
		}
	case after == v.Replaces:
		r.say("misplaced-variation.continues", "Move", p.Label(v.Replaces))
	default:
		r.say("misplaced-variation.elsewhere", "Move", p.Label(v.Replaces))
	}
	// moveAfter cuts the variation, and pastes text after a move and all that hangs on it.
	moveAfter := func(title message.Text, node int32, pasted string) {
		last := p.LastAnnotation(p.Nodes[node].Token, true)
		if last == v.Close {
			r.offer(title, text.Replace(span, pasted))
		} else {
			r.offer(title, text.Remove(p.Text, span), text.Insert(p.Tokens[last].Span().End, p.Gap(last, p.Newline())+pasted))
		}
	}
	switch {
	case rival != pgn.None:
		moveAfter(message.New("fix.move-variation", "Move", p.Label(rival)), rival, "("+inside+")")
	case v.Replaces != pgn.None:
		moveAfter(message.New("fix.continue-line"), after, inside)
	default:
		r.offer(message.New("fix.continue-line"), text.Replace(span, inside))
	}
}

var emptyVariation = &Rule{
	Code: "empty-variation", Severity: Warning,
	Example: "1. e4 ({the best by test}) e5 *",
	check: func(p *Pass) {
		for _, v := range p.Variations {
			if v.First != pgn.None || v.Close == pgn.None || slices.ContainsFunc(p.Tokens[v.Open+1:v.Close], func(t pgn.Token) bool {
				return t.Kind == pgn.Open || t.Kind >= pgn.BadTag
			}) {
				continue
			}
			span := p.VariationSpan(v)
			p.report(span, func(r *Report) {
				r.say("empty-variation")
				edit := text.Replace(span, string(p.Text[span.Start+1:span.End-1]))
				if v.Close == v.Open+1 {
					edit = text.Remove(p.Text, span)
				}
				r.offer(message.New("fix.remove-parentheses"), edit)
			})
		}
	},
}
