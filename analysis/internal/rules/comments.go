package rules

import (
	"bytes"
	"strings"

	"github.com/pgnls/pgnls/analysis/internal/message"
	"github.com/pgnls/pgnls/analysis/internal/text"
	"github.com/pgnls/pgnls/notation/pgn"
	"github.com/pgnls/pgnls/notation/san"
)

// maxPlaces bounds the places tried for a missing bracket.
const maxPlaces = 64

var unclosedComment = &Rule{
	Code: "unclosed-comment", Severity: Error, restraint: KeepBytes,
	Example: "1. c4 e5 {active) 2. Nc3 Nf6 {natural} 3. Nd5 Nxd5 *",
	check: func(p *Pass) {
		if p.hasOpenComment() {
			p.report(firstByte(p.Tokens[p.openComment].Span()), func(r *Report) {
				r.say("unclosed-comment.swallows")
				p.offerClosing(r, p.closing, "}")
			})
			return
		}
		p.eachToken(pgn.UnclosedComment, func(_ int32, span pgn.Span) {
			p.report(firstByte(span), func(r *Report) {
				r.say("unclosed-comment")
				closing := text.Insert(span.End, "}")
				if best, _, found := bestEdit(p.Trials(trialBytes), append(p.closings(span), closing)); found {
					closing = best
				}
				p.offerClosing(r, closing, "}")
			})
		})
	},
}

// closings returns the ways to close a comment before any brace inside it: at
// another bracket, or before what looks like movetext.
func (p *Pass) closings(comment pgn.Span) []text.Edit {
	body := p.Text[:comment.End]
	if inner := bytes.IndexByte(body[comment.Start+1:], '{'); inner >= 0 {
		body = body[:comment.Start+1+inner]
	}
	var brackets, places []text.Edit
	previous := comment.Start + 1
	for word := text.NextWord(body, previous); word.Start < word.End && len(brackets)+len(places) < maxPlaces; word = text.NextWord(body, previous) {
		if looksLikeMovetext(body[word.Start:word.End]) {
			places = append(places, text.Insert(previous, "}"))
		}
		for at := word.Start; at < word.End && len(brackets) < maxPlaces; at++ {
			if body[at] == ')' || body[at] == ']' && at == word.End-1 {
				brackets = append(brackets, text.Replace(pgn.Span{Start: at, End: at + 1}, "}"))
				places = append(places, text.Insert(at, "}"))
			}
		}
		previous = word.End
	}
	if len(body) < comment.End {
		places = append(places, text.Insert(text.Trim(body, pgn.Span{Start: comment.Start, End: len(body)}).End, "}"))
	}
	return append(brackets, places...)
}

func looksLikeMovetext(word []byte) bool {
	_, size := san.Scan(word)
	return size > 0 || word[0] == '(' || word[0] == '$' || word[0] == '*' || word[0]-'0' < 10
}

// offerClosing names the place of a bracket by the words before it.
func (p *Pass) offerClosing(r *Report, edit text.Edit, bracket string) {
	start := edit.Start
	for words := 0; start > 0 && edit.Start-start < 30 && words < 2 && !text.IsNewline(p.Text[start-1]); start-- {
		if p.Text[start-1] == ' ' {
			words++
		}
	}
	for start < edit.Start && p.Text[start]&0xc0 == 0x80 {
		start++
	}
	id := "fix.close-after"
	if edit.End > edit.Start {
		id = "fix.close-instead"
	}
	r.offer(message.New(id, "Bracket", bracket, "Wrong", p.excerpt(edit.Span), "Text", p.excerpt(pgn.Span{Start: start, End: edit.Start})), edit)
}

var nestedComment = &Rule{
	Code: "nested-comment", Severity: Error, restraint: KeepBytes,
	Example: "1. c4 {the engine says {+0.2} here} e5 *",
	check: func(p *Pass) {
		p.eachToken(pgn.NestedComment, func(_ int32, span pgn.Span) {
			inside := pgn.Span{Start: span.Start + 1, End: span.End - 1}
			inside.Start += bytes.IndexByte(p.Bytes(inside), '{')
			p.report(firstByte(inside), func(r *Report) {
				r.say("nested-comment")
				r.offer(message.New("fix.inner-parentheses"), text.Replace(inside, braceless.Replace(string(p.Bytes(inside)))))
			})
		})
	},
}

var braceless = strings.NewReplacer("{", "(", "}", ")")

func (r *Report) offerComment(span pgn.Span) {
	r.offer(message.New("fix.comment"), text.Insert(span.Start, "{"), text.Insert(span.End, "}"))
}
