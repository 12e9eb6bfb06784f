package rules

import (
	"bytes"
	"strings"

	"github.com/pgnls/pgnls/analysis/internal/message"
	"github.com/pgnls/pgnls/analysis/internal/repair"
	"github.com/pgnls/pgnls/analysis/internal/text"
	"github.com/pgnls/pgnls/notation/pgn"
)

// maxGuessed is how many faults of a kind get a search in one game.
const maxGuessed = 20

var unknownToken = &Rule{
	Code: "unknown-token", Severity: Error, restraint: KeepBytes,
	Example: "1. e4 e5 good move 2. Nf3 *",
	check: func(p *Pass) {
		if !p.Has(pgn.Unknown) || p.hasOpenComment() {
			return
		}
		prose, count := p.proseBeforeBraces(), 0
		p.eachToken(pgn.Unknown, func(token int32, span pgn.Span) {
			if prose[token] {
				return
			}
			count++
			guess := count <= maxGuessed
			p.report(span, func(r *Report) {
				r.say("unknown-token", "Text", p.excerpt(span))
				if pgn.ParseResult(p.Bytes(span)) != pgn.BadResult {
					r.say("unknown-token.result", "Text", p.excerpt(span))
				} else if p.isLooseCheck(token) {
					r.offer(message.New("fix.join", "Text", p.excerpt(span)), text.Replace(pgn.Span{Start: p.Tokens[token-1].Span().End, End: span.Start}, ""))
				} else if guess {
					for _, move := range repair.Garbled(&p.Game, token) {
						r.offerText(span, move)
					}
				}
				if bytes.ContainsFunc(p.Bytes(span), func(c rune) bool { return !strings.ContainsRune(",:", c) }) {
					r.offerComment(span)
				}
				r.offer(message.New("fix.delete", "Text", p.excerpt(span)), text.Remove(p.Text, span))
			})
		})
	},
}

// isLooseCheck reports whether a token is a + or a # that a space parts from its move.
func (p *Pass) isLooseCheck(token int32) bool {
	return token > 0 && int(token) < len(p.Tokens) && p.Tokens[token].Kind == pgn.Unknown && p.Tokens[token-1].Kind == pgn.Move &&
		p.Tokens[token-1].Span().End < p.Tokens[token].Span().Start && len(bytes.Trim(p.Bytes(p.Tokens[token].Span()), "+#")) == 0
}

// proseBeforeBraces marks the tokens of comments that lack their opening brace.
func (p *Pass) proseBeforeBraces() map[int32]bool {
	prose := map[int32]bool{}
	p.eachToken(pgn.StrayBracket, func(token int32, span pgn.Span) {
		for at := p.proseStart(token); p.Text[span.Start] == '}' && at < token; at++ {
			prose[at] = true
		}
	})
	return prose
}

// proseStart returns the first of the unknown words that lead up to a token,
// with few other tokens among them.
func (p *Pass) proseStart(token int32) int32 {
	const gap = 6
	start := token
	for at := token - 1; at >= p.Movetext && start-at <= gap; at-- {
		if kind := p.Tokens[at].Kind; kind == pgn.Unknown {
			start = at
		} else if kind == pgn.Comment || kind > pgn.Unknown {
			break
		}
	}
	return start
}

var strayBracket = &Rule{
	Code: "stray-bracket", Severity: Error, restraint: KeepBytes,
	Example: "1. e4 e5 1... c5) 2. Nf3 *",
	check: func(p *Pass) {
		count := 0
		p.eachToken(pgn.StrayBracket, func(token int32, span pgn.Span) {
			if p.hasOpenComment() {
				return
			}
			count++
			guess := count <= maxGuessed
			p.report(span, func(r *Report) {
				r.say("stray-bracket", "Bracket", p.excerpt(span))
				remove := text.Remove(p.Text, span)
				if guess {
					if best, _, found := bestEdit(p.Trials(trialBytes), append(p.openings(token), remove)); found && best != remove {
						p.offerOpening(r, best)
					}
				}
				r.offer(message.New("fix.delete", "Text", p.excerpt(span)), remove)
			})
		})
	},
}

// openings returns the ways to give a closing bracket its partner.
func (p *Pass) openings(token int32) (edits []text.Edit) {
	span := p.Tokens[token].Span()
	if p.Text[span.Start] == '}' {
		if v := p.VariationAt(token); v != pgn.None && p.Variations[v].Close == pgn.None {
			edits = append(edits, text.Replace(span, ")"), text.Replace(p.Tokens[p.Variations[v].Open].Span(), "{"))
		}
		if start := p.proseStart(token); start < token {
			edits = append(edits, text.Insert(p.Tokens[start].Span().Start, "{"))
		}
		return edits
	}
	for at := token - 1; at > p.Movetext && len(edits) < maxPlaces; at-- {
		if p.startsMove(at) {
			edits = append(edits, text.Insert(p.Tokens[at].Span().Start, "("))
		}
	}
	return edits
}

// startsMove reports whether a token is a move's number, or a move without one.
func (p *Pass) startsMove(token int32) bool {
	kind := p.Tokens[token].Kind
	return (kind == pgn.Number || kind == pgn.Move) && p.Tokens[token-1].Kind != pgn.Number
}

func (p *Pass) offerOpening(r *Report, edit text.Edit) {
	if edit.End > edit.Start {
		p.offerClosing(r, edit, edit.Text)
		return
	}
	words := pgn.Span{Start: edit.Start, End: text.NextWord(p.Text, text.NextWord(p.Text, edit.Start).End).End}
	r.offer(message.New("fix.open-before", "Bracket", edit.Text, "Text", p.excerpt(words)), edit)
}

var limitExceeded = &Rule{
	Code: "limit-exceeded", Severity: Error, restraint: KeepBytes,
	check: func(p *Pass) {
		if p.isOversized() {
			p.report(firstLine(p.Section.Text), func(r *Report) { r.say("limit-exceeded.size") })
		} else if p.Limit != nil {
			p.report(p.Tokens[len(p.Tokens)-1].Span(), func(r *Report) { r.say("limit-exceeded.depth") })
		}
	},
}

// firstLine returns the first line that is not blank, or its first word if it is very long.
func firstLine(source []byte) pgn.Span {
	span := text.NextWord(source, 0)
	rest := source[span.Start:]
	if end := bytes.IndexAny(rest[:min(len(rest), importLimit)], "\r\n"); end >= 0 {
		span.End = span.Start + end
	} else if len(rest) < importLimit {
		span.End = len(source)
	}
	return text.Trim(source, span)
}

var strayText = &Rule{
	Code: "stray-text", Severity: Warning,
	Example: "Club championship, round 1\n\n1. e4 e5 *",
	check: func(p *Pass) {
		if p.Section.Content != pgn.StrayText {
			return
		}
		source := p.Section.Text
		p.report(firstLine(source), func(r *Report) {
			span := text.Trim(source, pgn.Span{End: len(source)})
			r.say("stray-text", "Text", p.excerpt(span))
			if p.isOversized() {
				return
			}
			edits := []text.Edit{text.Insert(span.Start, "; ")}
			for at := span.Start + 1; at < span.End; at++ {
				if text.IsNewline(source[at-1]) && !text.IsNewline(source[at]) && source[at] != ';' && source[at] != '%' {
					edits = append(edits, text.Insert(at, "; "))
				}
			}
			if !bytes.ContainsAny(source[span.End:], "\r\n") {
				edits = append(edits, text.Insert(span.End, p.Newline()))
			}
			r.offer(message.New("fix.comment"), edits...)
			r.offer(message.New("fix.delete", "Text", p.excerpt(span)), text.Remove(source, span))
		})
	},
}
