package pgn

import (
	"errors"
	"slices"
	"sync"

	"github.com/pgnls/pgnls/notation/san"
)

// The errors of [Game.Parse].
var (
	ErrTooLarge = errors.New("the game is larger than 32 MiB")
	ErrTooDeep  = errors.New("variations are nested more than 1,000 deep")
)

// Parse reads the text of one game, which it keeps. Syntax errors become
// tokens, so it fails only past a limit. After ErrTooDeep the game holds what
// precedes the parenthesis at fault, which is its last token.
func (g *Game) Parse(text []byte) error {
	*g = Game{Text: text, Tags: g.Tags[:0], Tokens: g.Tokens[:0], Nodes: g.Nodes[:0], Variations: g.Variations[:0], Marker: None}
	if len(text) > MaxSize {
		return ErrTooLarge
	}
	p := parser{Game: g, words: wordCaches.Get().(*wordCache), line: line{last: None, parent: None, variation: None}}
	defer wordCaches.Put(p.words)
	p.movetext(p.header())
	return p.err
}

var wordCaches = sync.Pool{New: func() any { return new(wordCache) }}

type parser struct {
	*Game
	line
	words *wordCache
	// numberless is set while the first move number is still to be learnt.
	numberless bool
	err        error
}

// line is where the parser is in the tree.
type line struct {
	// last is the line's latest move, and parent the move that the next one follows.
	last, parent int32
	variation    int32
	// ply is that of the next move.
	ply   int32
	depth uint16
}

func (p *parser) add(kind Kind, start, end int, value int32) int {
	if len(p.Tokens) == cap(p.Tokens) {
		p.Tokens = grow(p.Tokens, end, len(p.Text))
	}
	p.push(kind, start, end, value)
	p.kinds |= 1 << kind
	return end
}

// grow makes room for the rest of a text at the density seen so far. Appending
// would leave several times a huge game's tokens to the collector.
func grow[T any](items []T, done, total int) []T {
	if len(items) < 1<<14 {
		return slices.Grow(items, len(items)+64)
	}
	return slices.Grow(items, int(int64(len(items))*int64(total-done)/int64(done))+len(items)/16)
}

// header reads the tags, and returns where they end.
func (p *parser) header() int {
	text, at := p.Text, 0
	if startsTag(text, skipSpaces(text, 0)) {
		for h := (header{text: text}); h.next(at); at = h.tag.End {
			if h.padded {
				p.scan(text[:h.tag.Start], at)
			}
			p.tag(&h)
		}
	}
	// Remarks right under the tags stay with them.
	for len(p.Tags) > 0 {
		next := skipBlanks(text, at)
		if c := byteAt(text, next); c != ';' && c != '%' || countNewlines(text[at:next]) > 1 || c == '%' && !startsLine(text, next) {
			break
		}
		at = p.element(text, next)
	}
	p.Movetext = int32(len(p.Tokens))
	return at
}

func (p *parser) tag(h *header) {
	if h.unreadable {
		p.add(BadTag, h.tag.Start, h.tag.End, 0)
		return
	}
	p.add(TagPair, h.tag.Start, h.tag.End, int32(len(p.Tags)))
	p.Tags = append(p.Tags, h.tag)
	if key := h.tag.Key; key != OtherKey && p.keys[key] == 0 {
		p.keys[key] = int32(len(p.Tags))
	}
}

func (p *parser) movetext(at int) {
	variant, supported := p.findVariant()
	p.variant, p.unsupported = variant, !supported
	p.FirstPly, p.numberless = p.fenPly()
	p.ply = p.FirstPly
	text := p.Text
	end := p.badMarker(at)
	if p.scan(text[:end], at); p.err != nil {
		return
	}
	if end < len(text) {
		p.scan(text, p.add(Marker, end, trimBlanks(text, end, len(text)), int32(BadResult)))
	}
	p.findMarker()
}

func (p *parser) number(number int32, start, end int) int {
	if number != p.ply/2+1 && number != None {
		if p.numberless && len(p.Nodes) == 0 && p.depth == 0 && number > 0 {
			p.FirstPly += 2 * (number - 1)
			p.ply, p.numberless = p.FirstPly, false
		} else {
			p.misnumbered = true
		}
	}
	if p.ply&1 == 0 && number != None && p.Text[end-1] > '9' || p.ply&1 == 0 && hasPrefix(p.Text[max(start, end-2):end], "..") {
		p.misnumbered = true // an ellipsis before White's move
	}
	return p.add(Number, start, end, number)
}

func (p *parser) move(written *san.Move, start, end int) int {
	index, first := int32(len(p.Nodes)), p.last == None && p.depth > 0
	if first {
		p.Variations[p.variation].First = index
	}
	if len(p.Nodes) == cap(p.Nodes) {
		p.Nodes = grow(p.Nodes, end, len(p.Text))
	}
	p.Nodes = p.Nodes[:index+1]
	node := &p.Nodes[index]
	node.Written, node.Token, node.Parent, node.Ply = *written, int32(len(p.Tokens)), p.parent, p.ply
	node.Depth, node.First, node.HasVariations = p.depth, first, false
	p.letters |= written.Letters()
	p.last, p.parent = index, index
	p.ply++
	return p.add(Move, start, end, index)
}

func (p *parser) open(at int) int {
	index := int32(len(p.Variations))
	if len(p.Variations) == cap(p.Variations) {
		p.Variations = grow(p.Variations, at+1, len(p.Text))
	}
	p.Variations = append(p.Variations, Variation{Open: int32(len(p.Tokens)), Close: None, Replaces: p.last, First: None, Outer: p.variation})
	if p.last != None {
		replaced := &p.Nodes[p.last]
		replaced.HasVariations, p.parent, p.ply = true, replaced.Parent, replaced.Ply
	}
	p.last, p.variation = None, index
	p.add(Open, at, at+1, index)
	if p.depth++; p.depth > MaxDepth {
		p.err = ErrTooDeep
		return len(p.Text)
	}
	return at + 1
}

func (p *parser) close(at int) int {
	index := p.variation
	v := &p.Variations[index]
	v.Close = int32(len(p.Tokens))
	p.last, p.variation = v.Replaces, v.Outer
	if p.depth--; v.Replaces != None {
		p.parent, p.ply = v.Replaces, p.Nodes[v.Replaces].Ply+1
	} else if v.First != None {
		p.parent, p.ply = p.Nodes[v.First].Parent, p.Nodes[v.First].Ply
	}
	return p.add(Close, at, at+1, index)
}
