package rules

import (
	"fmt"
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/pgnls/pgnls/analysis/internal/message"
	"github.com/pgnls/pgnls/analysis/internal/text"
	"github.com/pgnls/pgnls/notation/pgn"
)

var punctuation = strings.NewReplacer("‐", "-", "‑", "-", "‒", "-", "–", "-", "—", "-", "―", "-", "−", "-", "…", "...", "×", "x", "\u00a0", " ")

// plainPunctuation undoes what a word processor does to a move, a number or a result.
func plainPunctuation(source []byte) string {
	return punctuation.Replace(text.Printable(text.Decode(source)))
}

func (p *Pass) hasOddPunctuation(span pgn.Span) bool {
	return !p.ascii && !text.IsASCII(p.Bytes(span)) && plainPunctuation(p.Bytes(span)) != text.Printable(text.Decode(p.Bytes(span)))
}

var nonstandardCharacter = &Rule{
	Code: "nonstandard-character", Severity: Warning,
	Example: "1. e4 e5 0–1",
	check: func(p *Pass) {
		if p.ascii && !p.Has(pgn.OddSpace) {
			return
		}
		for _, token := range p.Tokens {
			switch span := token.Span(); token.Kind {
			case pgn.OddSpace:
				p.report(span, func(r *Report) { p.explainOddSpace(r, span) }).Safe = true
			case pgn.Move, pgn.Number, pgn.Marker:
				if !p.hasOddPunctuation(span) {
					continue
				}
				plain := plainPunctuation(p.Bytes(span))
				if token.Kind == pgn.Marker && plain != p.Result().String() {
					continue
				}
				p.report(span, func(r *Report) {
					r.say("nonstandard-character.punctuation", "Text", p.excerpt(span))
					r.offerText(span, plain)
				}).Safe = p.Restraint == Free && (utf8.Valid(p.Text) || text.IsASCII([]byte(plain)))
			}
		}
	},
}

func (p *Pass) explainOddSpace(r *Report, span pgn.Span) {
	first, _ := utf8.DecodeRuneInString(text.Decode(p.Bytes(span)))
	name := map[rune]string{0xa0: "no-break-space", 0x202f: "no-break-space", 0x1a: "ctrl-z", 0xfeff: "byte-order-mark"}[first]
	if name == "" {
		name = "invisible"
	}
	r.say("nonstandard-character."+name, "Code", fmt.Sprintf("U+%04X", first))
	// Before a game's first move, it may be all that ends the result of the game before.
	before := span.Start == 0 && len(p.Tags) > 0 || span.Start > 0 && text.IsBlank(p.Text[span.Start-1])
	if span.End == len(p.Text) || text.IsBlank(p.Text[span.End]) || before {
		r.offer(message.New("fix.remove-character"), text.Replace(span, ""))
	} else {
		r.offer(message.New("fix.plain-space"), text.Replace(span, " "))
	}
}

// mojibake matches UTF-8 that was read as Windows-1252 and saved again: Latin
// accents, typographic signs and Cyrillic.
var mojibake = regexp.MustCompile(`\x{fffd}+|Ã[\x{80}-\x{bf}‰€‡ˆŠ‹Ž–œŸ”™‚„…]|Â[\x{a0}-\x{bf}]|â[€\x{80}][\x{80}-\x{bf}™œ“”˜ž]|(?:[ÐÑ][\x{80}-\x{bf}€‚ƒ„…†‡ˆ‰‹ŒŽ]){2}`)

var brokenEncoding = &Rule{
	Code: "broken-encoding", Severity: Warning,
	Example: "1. e4 {trÃ¨s calme} *",
	check: func(p *Pass) {
		if p.ascii || !utf8.Valid(p.Text) {
			return
		}
		// The pattern is slow, so it sees only what follows a byte that can start it.
		for at := text.SkipASCII(p.Text, 0); at < len(p.Text); at = text.SkipASCII(p.Text, at+1) {
			c := p.Text[at]
			if c != 0xef && (c != 0xc3 || !strings.Contains("\x82\x83\x90\x91\xa2", string(p.Text[at+1:at+2]))) {
				continue
			}
			found := mojibake.FindIndex(p.Text[at:min(len(p.Text), at+12)])
			if found == nil || found[0] > 0 || !utf8.Valid(p.Text[at:at+found[1]]) {
				continue
			}
			span := pgn.Span{Start: at, End: at + found[1]}
			p.report(span, func(r *Report) {
				if r.say("broken-encoding.twice", "Text", p.excerpt(span)); c == 0xef {
					r.say("broken-encoding.lost")
				}
			})
			return
		}
	},
}
