package rules

import (
	"bytes"
	"encoding/binary"
	"math/bits"
	"strings"
	"unicode/utf8"

	"github.com/pgnls/pgnls/analysis/internal/text"
	"github.com/pgnls/pgnls/notation/pgn"
)

// importLimit is the length from which import format forbids a line.
const importLimit = 255

var importLineLength = &Rule{
	Code: "import-line-length", Severity: Warning, Formats: true,
	Example: "1. e4 {" + strings.Repeat("and so on ", 25) + "} *",
	check: func(p *Pass) {
		p.eachLongLine(0, importLimit-1, func(_, word pgn.Span, length int) {
			p.report(word, func(r *Report) { r.say("import-line-length", "Length", length) })
		})
	},
}

var exportLineLength = &Rule{
	Code: "export-line-length", Severity: Info, Formats: true,
	Example: "1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 4. Ba4 Nf6 5. O-O Be7 6. Re1 b5 7. Bb3 d6 8. c3 O-O *",
	check: func(p *Pass) {
		from, token := 0, 0
		if p.Movetext > 0 {
			from = p.Tokens[p.Movetext-1].Span().End
		}
		p.eachLongLine(from, p.Options.LineWidth, func(line, word pgn.Span, length int) {
			if token = p.advanceTo(token, word.Start); length < importLimit && p.mayBreak(line, word, token) {
				p.report(word, func(r *Report) { r.say("export-line-length", "Length", length, "Limit", p.Options.LineWidth) })
			}
		})
	},
}

// eachLongLine visits the lines over a limit, with their first word past it.
func (p *Pass) eachLongLine(from, limit int, visit func(line, word pgn.Span, length int)) {
	source := p.Section.Text
	for from > 0 && !text.IsNewline(source[from-1]) {
		from--
	}
	wide := !p.ascii && utf8.Valid(source)
	for start := from; start+limit < len(source); {
		// Looking back from the limit skips every short line before it at once.
		if at := lastNewline(source[start : start+limit+1]); at >= 0 {
			start += at + 1
			continue
		}
		end := start + limit + firstNewline(source[start+limit:])
		length, past := end-start, start+limit
		if wide && !text.IsASCII(source[start:end]) {
			length, past = utf8.RuneCount(source[start:end]), start
			for range min(limit, length) {
				_, size := utf8.DecodeRune(source[past:])
				past += size
			}
		}
		if word := text.NextWord(source[:end], past); word.Start < word.End {
			for word.Start > start && !text.IsBlank(source[word.Start-1]) {
				word.Start--
			}
			visit(pgn.Span{Start: start, End: end}, word, length)
		}
		start = text.SkipNewline(source, end)
	}
}

// firstNewline returns the length of the text if it has none. It searches a
// stretch at a time, or a file without one kind of line end would be quadratic.
func firstNewline(source []byte) int {
	for at := 0; at < len(source); at += importLimit {
		stretch := source[at:min(len(source), at+importLimit)]
		line, _, ended := bytes.Cut(stretch, []byte{'\n'})
		if line, _, returned := bytes.Cut(line, []byte{'\r'}); ended || returned {
			return at + len(line)
		}
	}
	return len(source)
}

// lastNewline steps over eight bytes at a time while none is a control character.
func lastNewline(source []byte) int {
	const ones = 0x0101010101010101
	for end := len(source); end > 0; end-- {
		for ; end > 8; end -= 8 {
			eight := binary.LittleEndian.Uint64(source[end-8:])
			if controls := (eight - ones*('\r'+1)) &^ eight & (ones * 0x80); controls != 0 {
				end -= bits.LeadingZeros64(controls) >> 3
				break
			}
		}
		if text.IsNewline(source[end-1]) {
			return end - 1
		}
	}
	return -1
}

// advanceTo is TokenAt for an offset that lies a few lines past a token.
func (p *Pass) advanceTo(token, offset int) int {
	for tokens, step := p.Tokens, 16; step > 0; step /= 4 {
		for token+step < len(tokens) && tokens[token+step].Span().Start <= offset {
			token += step
		}
	}
	return token
}

// mayBreak reports whether formatting would move a word of a token to the next line.
func (p *Pass) mayBreak(line, word pgn.Span, index int) bool {
	first := text.NextWord(p.Text, line.Start)
	switch token := p.Tokens[index]; token.Kind {
	case pgn.TagPair, pgn.BadTag, pgn.LineComment, pgn.Escape:
		return false
	case pgn.Comment:
		// A word that cannot start a line is tied to the one before.
		tied := (p.Text[word.Start] == '%' || p.Text[word.Start] == '[' && !bytes.HasPrefix(p.Bytes(word), []byte("[%"))) && text.NextWord(p.Text, first.End) == word
		if tied || p.Options.KeepComments && word.Start > token.Span().Start {
			return false
		}
	}
	return word.Start > first.Start
}
