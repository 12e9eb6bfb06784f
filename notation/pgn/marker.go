package pgn

import (
	"bytes"
	"regexp"

	"github.com/pgnls/pgnls/notation/internal/char"
)

// forfeit matches what arbiters write for a result that PGN lacks: 0-0, +--, 1F-0F, -:+.
var forfeit = regexp.MustCompile(`^[0-9F+-][0-9F]?[-:/][0-9F+-][0-9F]?$`)

// badMarker returns where the text ends with a Result tag's value that PGN
// lacks. Only the tag shows that this 0-0 is no castling.
func (p *parser) badMarker(at int) int {
	tag := p.Tag(ResultKey)
	if tag == nil || ParseResult(p.Bytes(tag.Value)) != BadResult {
		return len(p.Text)
	}
	value, body := bytes.TrimSpace(p.Bytes(tag.Value)), p.Text[at:trimBlanks(p.Text, at, len(p.Text))]
	if !forfeit.Match(value) || !bytes.HasSuffix(body, value) {
		return len(p.Text)
	}
	start := at + len(body) - len(value)
	if before := p.Text[start-1]; char.IsAlphanumeric(before) || before == '-' || before == '$' || endsInComment(p.Text[:start], at) {
		return len(p.Text)
	}
	return start
}

func endsInComment(text []byte, at int) bool {
	for ; at < len(text); at++ {
		if c := text[at]; c == ';' || c == '%' && startsLine(text, at) {
			if at = lineEnd(text, at); at == len(text) {
				return true
			}
		} else if c == '{' {
			end, kind := scanComment(text, at+1, len(text))
			if at = end - 1; kind == UnclosedComment {
				return true
			}
		}
	}
	return false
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
