package pgn

import (
	"bytes"
	"errors"
	"slices"
	"sync"

	"github.com/pgnls/pgnls/notation/internal/char"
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
	// anyMove is set for a variant whose moves SAN cannot spell.
	anyMove bool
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
	p.Tokens = p.Tokens[:len(p.Tokens)+1]
	token := &p.Tokens[len(p.Tokens)-1]
	token.start, token.end, token.Value, token.Kind = int32(start), int32(end), value, kind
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
			if skipBlanks(text, at) < h.tag.Start {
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
	_, supported := p.Variant()
	p.anyMove = !supported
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

// badMarker returns where the text ends with a Result tag's value that PGN
// lacks. Only the tag shows that this 0-0 is no castling.
func (p *parser) badMarker(at int) int {
	tag := p.Tag(ResultKey)
	if tag == nil {
		return len(p.Text)
	}
	value := bytes.TrimSpace(p.Bytes(tag.Value))
	if len(value) == 0 || ParseResult(value) != BadResult {
		return len(p.Text)
	}
	body := p.Text[at:trimBlanks(p.Text, at, len(p.Text))]
	start := at + len(body) - len(value)
	if !bytes.HasSuffix(body, value) || !char.IsBlank(p.Text[start-1]) ||
		bytes.ContainsAny(value, "{}();\" \t") || bytes.ContainsAny(p.Text[bytes.LastIndexAny(p.Text[:start], "\r\n")+1:start], ";%") ||
		bytes.LastIndexByte(body, '{') > bytes.LastIndexByte(body, '}') {
		return len(p.Text)
	}
	return start
}

// findMarker keeps only a result that ends the game.
func (p *parser) findMarker() {
	last := int32(len(p.Tokens)) - 1
	for last >= 0 && p.Tokens[last].Kind == OddSpace {
		last--
	}
	if last < p.Movetext {
		return
	}
	if token := &p.Tokens[last]; token.Kind == Marker {
		p.Marker = last
	} else if token.Kind == Unknown && isScore(p.Bytes(token.Span())) {
		token.Kind, token.Value, p.Marker = Marker, int32(BadResult), last
		p.kinds = 0
		for _, token := range p.Tokens {
			p.kinds |= 1 << token.Kind
		}
	}
}

// element reads any one token, and returns its end.
func (p *parser) element(text []byte, at int) int {
	switch c := text[at]; {
	case c == '{':
		end, kind := scanComment(text, at+1, len(text))
		return p.add(kind, at, trimBlanks(text, at, end), 0)
	case c == ';':
		return p.add(LineComment, at, lineEnd(text, at), 0)
	case c == '%' && startsLine(text, at):
		return p.add(Escape, at, lineEnd(text, at), 0)
	case c == '(' && hasPrefix(text[at:], "(=)"):
		return p.add(DrawOffer, at, at+3, 0)
	case c == '(':
		return p.open(at)
	case c == ')' && p.depth > 0:
		return p.close(at)
	case c == ')' || c == '}':
		return p.add(StrayBracket, at, at+1, 0)
	case c == '$':
		if nag, size := scanNAG(text[at:]); size > 0 {
			return p.add(NAG, at, at+size, nag)
		}
		return p.unknown(at, wordEnd(text, at+1))
	case c == '!' || c == '?':
		if nag, size := scanSuffix(text[at:]); size > 0 {
			return p.add(Suffix, at, at+size, nag)
		}
	case char.OddSpace(text[at:]) > 0:
		return p.add(OddSpace, at, trimBlanks(text, at, oddSpacesEnd(text, at)), 0)
	}
	return p.word(text, at)
}

func oddSpacesEnd(text []byte, at int) int {
	for size := 1; size > 0; at += size {
		size = char.OddSpace(text[at:])
	}
	return at
}

func (p *parser) word(text []byte, at int) int {
	rest := text[at:]
	if !char.IsLetter(rest[0]) {
		if result, size := scanResult(rest); size > 0 && skipSpaces(p.Text, at+size) == len(p.Text) {
			return p.add(Marker, at, at+size, int32(result))
		} else if size > 0 {
			return p.unknown(at, at+size)
		}
		if nag, size := scanSymbol(rest); size > 0 {
			return p.add(Symbol, at, at+size, nag)
		}
	}
	if move, size := scanMove(rest); size > 0 && (!p.anyMove || endsVariantMove(text, at+size)) {
		return p.move(&move, at, at+size)
	}
	if number, size := scanNumber(rest); size > 0 {
		return p.number(number, at, at+size)
	}
	if end := p.enPassant(text, at); end > at {
		return end
	}
	end := wordEnd(text, at)
	if word := bytes.TrimRight(text[at:end], "!?"); p.anyMove && isVariantMove(word) {
		return p.move(&san.Move{}, at, at+len(word))
	}
	return p.unknown(at, end)
}

func endsVariantMove(text []byte, at int) bool {
	c := byteAt(text, at)
	return c == '!' || c == '?' || wordEnd(window(text, at, 4), at) == at
}

// enPassant joins "e.p." to the move before it, which the word cache read alone.
func (p *parser) enPassant(text []byte, at int) int {
	last := len(p.Tokens) - 1
	if text[at] != 'e' || last < 0 || p.Tokens[last].Kind != Move {
		return at
	}
	token := &p.Tokens[last]
	move, size := scanMove(text[token.start:])
	if end := int(token.start) + size; end > at {
		p.Nodes[token.Value].Written, token.end = move, int32(end)
		return end
	}
	return at
}

func (p *parser) unknown(start, end int) int {
	last := len(p.Tokens) - 1
	if last > 0 && p.Tokens[last].Kind == OddSpace && p.Tokens[last-1].Kind == Unknown {
		p.Tokens, last = p.Tokens[:last], last-1
	}
	if last >= 0 && p.Tokens[last].Kind == Unknown {
		p.Tokens[last].end = int32(end)
		return end
	}
	return p.add(Unknown, start, end, 0)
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
