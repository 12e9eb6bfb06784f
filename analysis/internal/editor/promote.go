package editor

import (
	"math"
	"strings"

	"github.com/pgnls/pgnls/analysis/internal/game"
	"github.com/pgnls/pgnls/analysis/internal/text"
	"github.com/pgnls/pgnls/notation/pgn"
)

// branch is a line from one move on, as pieces of text.
type branch struct {
	// head is the move with its number and annotations, and tail the rest of the line.
	head, tail []pgn.Span
	// alternatives are the variations that replace the move.
	alternatives []pgn.Span
	span         pgn.Span
}

// branchAt cuts up a node's line.
func (v *View) branchAt(node int32) (b branch) {
	token := v.Nodes[node].Token
	first, last := token, int32(len(v.Tokens))-1
	if outer := v.VariationAt(token); outer != pgn.None {
		if last = v.Variations[outer].Close - 1; v.Nodes[node].First {
			first = v.Variations[outer].Open + 1
		}
	} else if v.Marker != pgn.None {
		last = v.Marker - 1
	}
	for first > v.Movetext && v.Tokens[first-1].Kind == pgn.Number {
		first--
	}
	at, end := v.LastAnnotation(token, false), v.LastAnnotation(token, true)
	b.head, b.span = []pgn.Span{v.TokensSpan(first, at)}, v.TokensSpan(first, last)
	for at++; at <= end; at++ {
		if t := v.Tokens[at]; t.Kind == pgn.Open {
			b.alternatives = append(b.alternatives, v.VariationSpan(v.Variations[t.Value]))
			at = v.Variations[t.Value].Close
		} else {
			b.head = append(b.head, t.Span())
		}
	}
	if end < last {
		b.tail = []pgn.Span{v.TokensSpan(end+1, last)}
	}
	return b
}

// join puts pieces together, keeping a remark's line to itself.
func (v *View) join(out *strings.Builder, pieces ...pgn.Span) {
	for _, piece := range pieces {
		written := out.String()
		atLineStart := written != "" && text.IsNewline(written[len(written)-1])
		if v.Text[piece.Start] == '%' && !atLineStart {
			out.WriteString(v.Newline())
		} else if written != "" && !atLineStart && !strings.HasSuffix(written, "(") {
			out.WriteByte(' ')
		}
		out.Write(v.Bytes(piece))
		if gap := v.Gap(v.TokenAt(piece.End-1), v.Newline()); gap != " " {
			out.WriteString(gap)
		}
	}
}

// promote makes a variation the line that it hangs on, and that line a variation.
func (v *View) promote(variation pgn.Variation) []text.Edit {
	old, promoted := v.branchAt(variation.Replaces), v.branchAt(variation.First)
	var out strings.Builder
	v.join(&out, promoted.head...)
	if written := out.String(); !text.IsNewline(written[len(written)-1]) {
		out.WriteByte(' ')
	}
	out.WriteByte('(')
	v.join(&out, append(old.head, old.tail...)...)
	out.WriteByte(')')
	for _, alternative := range old.alternatives {
		if alternative != v.VariationSpan(variation) {
			v.join(&out, alternative)
		}
	}
	v.join(&out, append(promoted.alternatives, promoted.tail...)...)
	if end := old.span.End; end < len(v.Text) && !text.IsBlank(v.Text[end]) && v.Text[end] != ')' {
		out.WriteByte(' ')
	}
	written := out.String()
	if start := old.span.Start; start > 0 && !text.IsBlank(v.Text[start-1]) && v.Text[start-1] != '(' {
		written = " " + written
	}
	edited := text.Apply(nil, v.Text, []text.Edit{text.Replace(old.span, written)})
	return text.Diff(v.Text, renumber(edited, pgn.Span{Start: old.span.Start, End: old.span.Start + len(written)}))
}

// tidied drops the numbers that deletions leave needless.
func (v *View) tidied(deletions []text.Edit) []text.Edit {
	if len(deletions) == 0 {
		return nil
	}
	var needless []text.Edit
	next := 0
	deleted := func(span pgn.Span) bool {
		for next < len(deletions) && deletions[next].End < span.End {
			next++
		}
		return next < len(deletions) && deletions[next].Start <= span.Start
	}
	// A number is needless when only deleted text parts it from White's move.
	afterMove, parted := false, false
	for i, token := range v.Tokens {
		switch {
		case deleted(token.Span()):
			parted = true
		case token.Kind == pgn.NAG || token.Kind == pgn.Suffix || token.Kind == pgn.Symbol:
		case token.Kind == pgn.Number && afterMove && parted && i+1 < len(v.Tokens) && v.Tokens[i+1].Kind == pgn.Move &&
			v.WrittenPly(int32(i)) == v.Nodes[v.Tokens[i+1].Value].Ply && v.WrittenPly(int32(i))&1 == 1:
			needless = append(needless, text.Replace(pgn.Span{Start: token.Span().Start, End: v.Tokens[i+1].Span().Start}, ""))
		default:
			afterMove, parted = token.Kind == pgn.Move, false
		}
	}
	return text.Disjoint(append(deletions, needless...))
}

// renumber gives the moves of a span the numbers of export format.
func renumber(source []byte, within pgn.Span) []byte {
	var g pgn.Game
	if g.Parse(source) != nil {
		return source
	}
	var edits []text.Edit
	due, numbers := true, math.MaxInt
	for _, token := range g.Tokens[g.Movetext:] {
		span := token.Span()
		switch token.Kind {
		case pgn.Number:
			numbers = min(numbers, span.Start)
			continue
		case pgn.Move:
			number := pgn.Span{Start: min(numbers, span.Start), End: span.Start}
			if ply := g.Nodes[token.Value].Ply; span.Start >= within.Start && span.Start < within.End {
				if wanted := game.Number(ply); !due && ply&1 == 1 {
					edits = append(edits, text.Replace(number, ""))
				} else if strings.TrimSpace(string(g.Bytes(number))) != wanted {
					edits = append(edits, text.Replace(number, wanted+" "))
				}
			}
			due = false
		case pgn.NAG, pgn.Suffix, pgn.Symbol:
		default:
			due = true
		}
		numbers = math.MaxInt
	}
	return text.Apply(nil, source, edits)
}
