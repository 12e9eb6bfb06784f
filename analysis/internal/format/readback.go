package format

import (
	"bytes"
	"hash/maphash"
	"slices"

	"github.com/pgnls/pgnls/analysis/internal/text"
	"github.com/pgnls/pgnls/notation/pgn"
)

// readsBack parses what was printed, and reports whether it is the same game:
// the same tags, moves, annotations, comment words and result.
func (f *Formatter) readsBack(original *pgn.Game, printed []byte, numbersKept bool) bool {
	copied := &f.printed
	if copied.Parse(printed) != nil || copied.FirstPly != original.FirstPly || !numbersKept && copied.Misnumbered() || !sameHeader(original, copied) {
		return false
	}
	// In a bare game with tags, anything that could end it early would be an unknown token.
	if isBare(original) && isBare(copied) && len(copied.Tags) > 0 {
		return original.Result() == copied.Result() && sameMoves(original.Nodes, copied.Nodes)
	}
	return f.isOneGame(printed) && sameMovetext(original, copied)
}

func sameHeader(a, b *pgn.Game) bool {
	if slices.EqualFunc(a.Tags, b.Tags, func(x, y pgn.Tag) bool { return bytes.Equal(a.Bytes(x.Span), b.Bytes(y.Span)) }) &&
		int(a.Movetext) == len(a.Tags) && int(b.Movetext) == len(b.Tags) {
		return true
	}
	return len(a.Tags) == len(b.Tags) && headerSum(a) == headerSum(b)
}

// headerSum adds up a hash of each tag and remark, so that their order does not count.
func headerSum(g *pgn.Game) (sum uint64) {
	for _, token := range g.Tokens[:g.Movetext] {
		switch token.Kind {
		case pgn.TagPair:
			tag := &g.Tags[token.Value]
			sum += (hash(g.Bytes(tag.Name)) | 1) * (hash(g.Bytes(tag.Value)) | 1)
		case pgn.LineComment, pgn.Escape:
			sum += hash(g.Bytes(token.Span()))
		}
	}
	return sum
}

var seed = maphash.MakeSeed()

func hash(source []byte) uint64 { return maphash.Bytes(seed, source) }

// nextContent skips what layout is free to add, drop or move: numbers and the
// header, but for comments among the tags.
func nextContent(g *pgn.Game, at int) int {
	for ; at < len(g.Tokens); at++ {
		if kind := g.Tokens[at].Kind; kind == pgn.Comment || at >= int(g.Movetext) && kind != pgn.Number && kind != pgn.OddSpace {
			break
		}
	}
	return at
}

// isBare reports whether a game has nothing but tags, moves that SAN can spell, numbers and a result.
func isBare(g *pgn.Game) bool {
	for kind := pgn.NAG; kind <= pgn.StrayBracket; kind++ {
		if g.Has(kind) != (kind == pgn.Marker) {
			return false
		}
	}
	_, supported := g.Variant()
	return supported
}

func sameMoves(a, b []pgn.Node) bool {
	if len(a) != len(b) {
		return false
	}
	for i := range a {
		if a[i].Written != b[i].Written {
			return false
		}
	}
	return true
}

func sameMovetext(a, b *pgn.Game) bool {
	i, j := nextContent(a, 0), nextContent(b, 0)
	for ; i < len(a.Tokens) && j < len(b.Tokens); i, j = nextContent(a, i+1), nextContent(b, j+1) {
		switch x, y := &a.Tokens[i], &b.Tokens[j]; {
		case x.Kind == pgn.Move && y.Kind == pgn.Move && a.Nodes[x.Value].Written == b.Nodes[y.Value].Written && a.Nodes[x.Value].Written.To != 0:
		case x.Kind == pgn.NAG || x.Kind == pgn.Suffix:
			if y.Kind != pgn.NAG || x.Value != y.Value {
				return false
			}
		case x.Kind != y.Kind || !sameWords(inside(a, x), inside(b, y)):
			return false
		}
	}
	return i == len(a.Tokens) && j == len(b.Tokens)
}

func inside(g *pgn.Game, token *pgn.Token) []byte {
	source := g.Bytes(token.Span())
	if token.Kind == pgn.Comment {
		return source[1 : len(source)-1]
	}
	return source
}

// sameWords reports whether two texts differ only in the blanks around their words.
func sameWords(a, b []byte) bool {
	for {
		if a, b = trim(a), trim(b); bytes.Equal(a, b) {
			return true
		}
		at := commonPrefix(a, b)
		if at == len(a) || at == len(b) || (at == 0 || !text.IsBlank(a[at-1])) && (!text.IsBlank(a[at]) || !text.IsBlank(b[at])) {
			return false
		}
		a, b = a[at:], b[at:]
	}
}

func commonPrefix(a, b []byte) (size int) {
	for size+8 <= min(len(a), len(b)) && [8]byte(a[size:]) == [8]byte(b[size:]) {
		size += 8
	}
	for size < min(len(a), len(b)) && a[size] == b[size] {
		size++
	}
	return size
}

func trim(source []byte) []byte {
	span := text.Trim(source, pgn.Span{End: len(source)})
	return source[span.Start:span.End]
}
