package rules

import (
	"bytes"
	"cmp"

	"github.com/pgnls/pgnls/analysis/internal/message"
	"github.com/pgnls/pgnls/analysis/internal/text"
	"github.com/pgnls/pgnls/notation/chess"
	"github.com/pgnls/pgnls/notation/pgn"
)

// readTagResult is NoResult without a Result tag, or for one that says it is unknown.
func (p *Pass) readTagResult() pgn.Result {
	tag := p.Tag(pgn.ResultKey)
	if tag == nil {
		return pgn.NoResult
	}
	result := pgn.ParseResult(p.Bytes(tag.Value))
	if result == pgn.BadResult && len(bytes.Trim(p.Bytes(tag.Value), "? ")) == 0 {
		return pgn.NoResult
	}
	return result
}

// BoardResult returns the result that mate or stalemate imposes, or NoResult.
func BoardResult(position *chess.Position) pgn.Result {
	switch {
	case position.IsStalemate():
		return pgn.Draw
	case !position.IsCheckmate():
		return pgn.NoResult
	case position.Turn() == chess.Black:
		return pgn.WhiteWins
	}
	return pgn.BlackWins
}

func (p *Pass) boardResult() pgn.Result {
	if !p.Finished || len(p.Tokens) == 0 || p.isExcused(int32(len(p.Tokens))-1) {
		return pgn.NoResult
	}
	return BoardResult(&p.End)
}

// resultSpan is the marker, or else the tag's value.
func (p *Pass) resultSpan() pgn.Span {
	if p.Marker != pgn.None {
		return p.Tokens[p.Marker].Span()
	}
	return p.Tag(pgn.ResultKey).Value
}

// offerResult offers to write one result in the tag and the marker.
func (p *Pass) offerResult(r *Report, result pgn.Result) {
	var edits []text.Edit
	parts := ""
	if tag := p.Tag(pgn.ResultKey); tag != nil && p.tagResult != result {
		edits, parts = append(edits, text.Replace(tag.Value, result.String())), "-tag"
	}
	if p.Marker != pgn.None && p.Result() != result {
		edits, parts = append(edits, text.Replace(p.resultSpan(), result.String())), parts+"-marker"
	}
	r.offer(message.New("fix.result"+parts, "Result", result.String()), edits...)
}

func (p *Pass) resultsDiffer() bool {
	tag, marker := p.tagResult, p.Result()
	return tag != marker && min(tag, marker) != pgn.NoResult && max(tag, marker) != pgn.BadResult
}

var resultMismatch = &Rule{
	Code: "result-mismatch", Severity: Error, restraint: KeepSpelling,
	Example: "[Result \"1-0\"]\n\n1. e4 e5 1/2-1/2",
	check: func(p *Pass) {
		if !p.resultsDiffer() {
			return
		}
		p.report(p.resultSpan(), func(r *Report) {
			tag, marker := p.tagResult, p.Result()
			r.say("result-mismatch", "Marker", marker.String(), "Tag", tag.String())
			r.Related = []Related{{p.Tag(pgn.ResultKey).Span, message.New("result-mismatch.tag", "Tag", tag.String())}}
			// The board knows best, and a result is likelier than its absence.
			first, second := marker, tag
			if board := p.boardResult(); board == tag || board != marker && marker == pgn.Unfinished {
				first, second = tag, marker
			}
			if board := p.boardResult(); board != pgn.NoResult && board != first {
				p.offerResult(r, board)
			}
			p.offerResult(r, first)
			p.offerResult(r, second)
		})
	},
}

var resultContradictsBoard = &Rule{
	Code: "result-contradicts-board", Severity: Error, restraint: KeepSpelling,
	Example: "1. f3 e5 2. g4 Qh4# 1-0",
	check: func(p *Pass) {
		board := p.boardResult()
		if board == pgn.NoResult {
			return
		}
		claimed := cmp.Or(p.Result(), p.tagResult)
		if claimed <= pgn.Unfinished || claimed == board || max(claimed, p.tagResult) == pgn.BadResult || p.resultsDiffer() {
			return
		}
		p.report(p.resultSpan(), func(r *Report) {
			id := "result-contradicts-board.mate"
			if board == pgn.Draw {
				id = "result-contradicts-board.stalemate"
			}
			r.say(id, "Result", claimed.String(), "Side", p.End.Turn())
			p.offerResult(r, board)
		})
	},
}

var badResult = &Rule{
	Code: "bad-result", Severity: Error, restraint: KeepSpelling,
	Example: "[Result \"0-0\"]\n\n0-0",
	check: func(p *Pass) {
		var span pgn.Span
		switch {
		case p.Result() == pgn.BadResult:
			span = p.resultSpan()
		case p.tagResult == pgn.BadResult:
			span = p.Tag(pgn.ResultKey).Value
		default:
			return
		}
		p.report(span, func(r *Report) {
			r.say("bad-result", "Result", p.excerpt(span))
			likely := cmp.Or(p.boardResult(), min(p.Result(), p.tagResult)%pgn.BadResult, pgn.Unfinished)
			p.offerResult(r, likely)
			for result := pgn.Unfinished; result < pgn.BadResult; result++ {
				if result != likely {
					p.offerResult(r, result)
				}
			}
		})
	},
}

var missingResult = &Rule{
	Code: "missing-result", Severity: Warning,
	Example: "[Result \"1-0\"]\n\n1. e4 e5",
	check: func(p *Pass) {
		if p.Marker != pgn.None || p.tagResult == pgn.BadResult || len(p.Tokens) == 0 {
			return
		}
		last := int32(len(p.Tokens)) - 1
		for last > 0 && p.Tokens[last].Kind == pgn.OddSpace {
			last--
		}
		// A faulty token at the end may be the marker, or hide it.
		if p.Tokens[last].Kind >= pgn.BadTag || p.Has(pgn.UnclosedComment) || p.hasOpenComment() {
			return
		}
		span := p.Tokens[last].Span()
		if p.Tokens[last].Kind == pgn.Comment {
			span.Start = span.End - 1
		}
		p.report(span, func(r *Report) {
			result, gap := cmp.Or(p.tagResult, pgn.Unfinished).String(), p.Gap(last, p.Newline())
			if last < p.Movetext {
				gap = p.Newline() + p.Newline()
			}
			r.say("missing-result")
			r.offer(message.New("fix.add-result", "Result", result), text.Insert(span.End, gap+result))
		}).Safe = true
	},
}

var nonstandardResult = &Rule{
	Code: "nonstandard-result", Severity: Info, respells: true,
	Example: "1. e4 e5 ½-½",
	check: func(p *Pass) {
		if tag := p.Tag(pgn.ResultKey); tag != nil && !tag.Malformed {
			p.checkResultSpelling(tag.Value, cmp.Or(p.tagResult, p.Result(), pgn.Unfinished))
		}
		// "0–1" has only its dash wrong, which is another rule's.
		if p.Marker != pgn.None && (p.ascii || plainPunctuation(p.Bytes(p.resultSpan())) != p.Result().String()) {
			p.checkResultSpelling(p.resultSpan(), p.Result())
		}
	},
}

func (p *Pass) checkResultSpelling(span pgn.Span, result pgn.Result) {
	if result == pgn.BadResult || string(p.Bytes(span)) == result.String() {
		return
	}
	p.report(span, func(r *Report) {
		r.say("nonstandard-result", "Result", text.Printable(text.Decode(p.Bytes(span))), "Export", result.String())
		gap := ""
		if p.Marker != pgn.None && span == p.resultSpan() {
			gap = p.spaceBefore(p.Marker)
		}
		r.offerText(span, gap+result.String())
	}).Safe = true
}
