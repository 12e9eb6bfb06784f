package pgn

import (
	"bytes"
	"cmp"
	"slices"
	"strconv"
	"unicode/utf8"

	"github.com/pgnls/pgnls/notation/internal/char"
)

// Layout says how to print a game. The zero value is export format.
type Layout struct {
	// Width is the length of a line in characters. The default is 79.
	Width int
	// Newline is "\n" by default.
	Newline string
	// Indent puts each variation on its own line and ends a line after each
	// comment, so that an edit changes few lines.
	Indent bool
	// KeepComments leaves the insides of comments as they are.
	KeepComments bool
	// KeepNumbers leaves move numbers as written, from the token NumbersFrom on.
	KeepNumbers bool
	NumbersFrom int32
}

// Append prints a well-formed game, and a blank line after it. It orders the
// tags, numbers the moves, writes suffixes as NAGs and fills the lines. Moves,
// tags and the result keep their spelling.
func (l Layout) Append(out []byte, g *Game) []byte {
	p := printer{Layout: l, Game: g, numberDue: true}
	p.filler = filler{out: out, width: cmp.Or(l.Width, 79), newline: cmp.Or(l.Newline, "\n"), wide: utf8.Valid(g.Text)}
	if !l.KeepNumbers {
		p.NumbersFrom = int32(len(g.Tokens))
	}
	p.header()
	p.startLine(0)
	for i := int32(0); int(i) < len(g.Tokens); i++ {
		token := &g.Tokens[i]
		if token.Kind == Move && !p.numberDue && !l.Indent && !l.KeepNumbers {
			i = p.plainMoves(token.Value)
		} else if i >= g.Movetext || token.Kind == Comment {
			p.token(i, token)
		}
	}
	p.endLine(0)
	return append(p.out, p.newline...)
}

type printer struct {
	Layout
	*Game
	filler
	depth int32
	// numberDue is set when even Black's move needs its number.
	numberDue bool
	// glued is set when the next token continues the unit, and
	// lineDue when it starts a line unless it closes a variation.
	glued, lineDue bool
}

func (p *printer) header() {
	var room [32]int32
	order := room[:0]
	for i, token := range p.Tokens[:p.Movetext] {
		if token.Kind == TagPair {
			order = append(order, int32(i))
		}
	}
	slices.SortStableFunc(order, func(a, b int32) int {
		first, second := &p.Tags[p.Tokens[a].Value], &p.Tags[p.Tokens[b].Value]
		if first.Key <= ResultKey || second.Key <= ResultKey {
			return int(first.Key) - int(second.Key)
		}
		return bytes.Compare(p.Bytes(first.Name), p.Bytes(second.Name))
	})
	for _, index := range order {
		p.tag(&p.Tags[p.Tokens[index].Value])
		for _, token := range p.Tokens[index+1 : p.Movetext] {
			if token.Kind == TagPair {
				break
			} else if token.Kind == LineComment || token.Kind == Escape {
				p.out = append(append(p.out, p.Bytes(token.Span())...), p.newline...)
			}
		}
	}
	if len(order) > 0 {
		p.out = append(p.out, p.newline...)
	}
}

func (p *printer) tag(tag *Tag) {
	if tag.Malformed || tag.End-tag.Start == tag.Name.End-tag.Name.Start+tag.Value.End-tag.Value.Start+5 && p.Text[tag.Name.End] == ' ' {
		p.out = append(p.out, p.Bytes(tag.Span)...)
	} else {
		p.out = append(append(append(p.out, '['), p.Bytes(tag.Name)...), ' ', '"')
		p.out = append(append(p.out, p.Bytes(tag.Value)...), '"', ']')
	}
	p.out = append(p.out, p.newline...)
}

func (p *printer) token(index int32, token *Token) {
	text := p.Text[token.start:token.end]
	switch token.Kind {
	case Move:
		p.move(index, token)
	case Number:
		if index >= p.NumbersFrom {
			p.verbatim(text)
			p.glued = p.Indent && int(index)+1 < len(p.Tokens) && p.Tokens[index+1].Kind == Move
			if p.glued {
				p.out = append(p.out, ' ')
			}
		}
	case NAG, Suffix:
		// It stays on the line of a comment before it.
		lineDue := p.lineDue
		p.lineDue = false
		p.separate()
		p.lineDue = lineDue
		p.out = strconv.AppendInt(append(p.out, '$'), int64(token.Value), 10)
	case Comment:
		p.comment(token)
		p.numberDue, p.lineDue = true, p.Indent
	case LineComment, Escape:
		p.remark(token)
	case Open:
		p.open()
	case Close:
		p.out = append(p.out, ')')
		p.nest(-1)
		p.numberDue, p.glued, p.lineDue = true, false, p.Indent
	case OddSpace:
	default:
		// A sign glued to its move may be part of it.
		p.glued = p.glued || token.Kind == Symbol && index > 0 && p.Tokens[index-1].Kind == Move && p.Tokens[index-1].end == token.start
		p.verbatim(text)
	}
}

// separate starts the next unit.
func (p *printer) separate() {
	switch {
	case p.glued:
	case p.lineDue:
		p.endLine(p.indent)
	default:
		p.space()
	}
	p.glued, p.lineDue = false, false
}

func (p *printer) move(index int32, token *Token) {
	if ply := p.Nodes[token.Value].Ply; index < p.NumbersFrom && (ply&1 == 0 || p.numberDue) {
		p.separate()
		p.out = append(appendNumber(p.out, ply/2+1), '.')
		if ply&1 == 1 {
			p.out = append(p.out, ".."...)
		}
		if p.glued = p.Indent; p.glued {
			p.out = append(p.out, ' ')
		}
	}
	p.numberDue = false
	p.verbatim(p.Text[token.start:token.end])
}

func appendNumber(out []byte, n int32) []byte {
	switch {
	case n < 10:
		return append(out, '0'+byte(n))
	case n < 100:
		return append(out, '0'+byte(n/10), '0'+byte(n%10))
	}
	return strconv.AppendInt(out, int64(n), 10)
}

// verbatim writes a unit on one line: "exd6 e.p." may have been on two.
func (p *printer) verbatim(text []byte) {
	p.separate()
	for i, c := range text {
		if !char.IsBlank(c) {
			p.out = append(p.out, c)
		} else if !char.IsBlank(text[i-1]) {
			p.out = append(p.out, ' ')
		}
	}
}

func (p *printer) open() {
	if p.nest(1); p.Indent {
		p.endLine(p.indent - 1)
		p.glued, p.lineDue = false, false
	}
	p.separate()
	p.out = append(p.out, '(')
	p.numberDue, p.glued = true, true
}

// nest stops indenting at half the width, so that deep lines keep some room.
func (p *printer) nest(levels int32) {
	if p.depth += levels; p.Indent {
		p.settle()
		p.indent = min(2*int(p.depth), p.width/2) + min(int(p.depth), 1)
	}
}

func (p *printer) remark(token *Token) {
	start := int(token.start)
	for start > 0 && (p.Text[start-1] == ' ' || p.Text[start-1] == '\t') {
		start--
	}
	if token.Kind == Escape {
		p.endLine(0)
	} else {
		if startsLine(p.Text, start) {
			p.glued, p.lineDue = false, true
		}
		p.separate()
	}
	p.out = append(p.out, p.Bytes(token.Span())...)
	// A comment that does not fit stays beside its move.
	p.gap, p.soft = None, p.soft[:0]
	p.endLine(p.indent)
	p.numberDue, p.glued, p.lineDue = true, false, false
}
