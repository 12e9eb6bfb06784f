package rules

import (
	"bytes"
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/pgnls/pgnls/analysis/internal/message"
	"github.com/pgnls/pgnls/analysis/internal/text"
	"github.com/pgnls/pgnls/notation/pgn"
)

// TagPair writes a tag.
func TagPair(name, value string) string { return "[" + name + ` "` + pgn.EscapeValue(value) + `"]` }

// tagName returns a known name in its right case.
func (p *Pass) tagName(tag *pgn.Tag) string {
	return cmp.Or(tag.Key.String(), string(p.Bytes(tag.Name)))
}

// looseTags make out a name and a value: a name with spaces in it, then a value with a quote missing.
var looseTags = []*regexp.Regexp{
	regexp.MustCompile(`^\[\s*([A-Za-z][\w ]*?)\s*"([^"\[\]]*)"\s*[\]})]?$`),
	regexp.MustCompile(`^\[\s*([A-Za-z]\w*)(?:\s+["']?|["'])([^"\[\]]*?)["']?\s*\]?$`),
}

var badTag = &Rule{
	Code: "bad-tag", Severity: Error, restraint: KeepBytes,
	Example: "[Event Club championship]\n\n1. e4 *",
	check: func(p *Pass) {
		p.eachToken(pgn.BadTag, func(_ int32, span pgn.Span) {
			p.report(span, func(r *Report) {
				r.say("bad-tag", "Text", p.excerpt(span))
				for _, pattern := range looseTags {
					if parts := pattern.FindSubmatch(p.Bytes(span)); parts != nil && r.Fixes == nil {
						r.offerText(span, TagPair(strings.ReplaceAll(string(parts[1]), " ", ""), string(bytes.Join(bytes.Fields(parts[2]), []byte(" ")))))
					}
				}
			})
		})
	},
}

var nonstandardTag = &Rule{
	Code: "nonstandard-tag", Severity: Warning,
	Example: "[Event \"The \"Pawns\" Open\"]\n\n1. e4 *",
	check: func(p *Pass) {
		for i := range p.Tags {
			if tag := &p.Tags[i]; tag.Malformed {
				p.report(tag.Span, func(r *Report) {
					r.say("nonstandard-tag", "Name", p.tagName(tag), "Fault", message.New(p.tagFault(tag)))
					r.offerText(tag.Span, TagPair(p.tagName(tag), p.Value(tag)))
				}).Safe = true
			}
		}
	},
}

func (p *Pass) tagFault(tag *pgn.Tag) string {
	switch value := p.Bytes(tag.Value); {
	case p.Text[tag.Start] != '[' || p.Text[tag.End-1] != ']':
		return "nonstandard-tag.bracket"
	case p.Text[tag.Value.Start-1] != '"' || p.Text[tag.Value.End] != '"' || !text.IsASCII(p.Text[tag.Start:tag.Value.Start]):
		return "nonstandard-tag.curly"
	case string(p.Bytes(tag.Name)) != p.tagName(tag):
		return "nonstandard-tag.case"
	case bytes.HasSuffix(value, []byte(`\`)):
		return "nonstandard-tag.backslash"
	}
	return "nonstandard-tag.quotes"
}

var duplicateTag = &Rule{
	Code: "duplicate-tag", Severity: Warning,
	Example: "[Round \"1\"]\n[Round \"2\"]\n\n1. e4 *",
	check: func(p *Pass) {
		if !p.mayRepeatTags() {
			return
		}
		firsts, seen := map[string]*pgn.Tag{}, map[[2]string]bool{}
		for i := range p.Tags {
			tag := &p.Tags[i]
			name := p.tagName(tag)
			first, pair := firsts[name], [2]string{name, p.Value(tag)}
			if same := seen[pair]; first == nil {
				firsts[name] = tag
			} else {
				p.report(tag.Span, func(r *Report) { p.explainDuplicate(r, first, tag, same) }).Safe = same
			}
			seen[pair] = true
		}
	},
}

// mayRepeatTags sifts the names through a few bits, and compares only those that meet there.
func (p *Pass) mayRepeatTags() bool {
	const manyTags = 64
	var seen [16]uint64
	for i := range p.Tags {
		tag := &p.Tags[i]
		hash, name := uint32(tag.Key), p.Bytes(tag.Name)
		if tag.Key == pgn.OtherKey {
			hash = uint32(name[0])*61 + uint32(name[len(name)-1])*7 + uint32(len(name))*131
		}
		word, bit := &seen[hash>>6%16], uint64(1)<<(hash%64)
		if *word&bit != 0 && (i > manyTags || tag.Key != pgn.OtherKey ||
			slices.ContainsFunc(p.Tags[:i], func(t pgn.Tag) bool { return bytes.Equal(p.Bytes(t.Name), name) })) {
			return true
		}
		*word |= bit
	}
	return false
}

func (p *Pass) explainDuplicate(r *Report, first, tag *pgn.Tag, same bool) {
	r.Related = []Related{{first.Span, message.New("duplicate-tag.first")}}
	r.offer(message.New("fix.delete", "Text", p.excerpt(tag.Span)), text.Remove(p.Text, tag.Span))
	if r.say("duplicate-tag", "Name", p.tagName(tag)); !same {
		r.say("duplicate-tag.differs", "Name", p.tagName(tag), "First", p.excerpt(first.Value), "Second", p.excerpt(tag.Value))
		r.offer(message.New("fix.delete", "Text", p.excerpt(first.Span)), text.Remove(p.Text, first.Span))
	}
}

var missingTag = &Rule{
	Code: "missing-tag", Severity: Hint,
	Example: "[White \"?\"]\n\n1. e4 *",
	check: func(p *Pass) {
		var missing []string
		for key := pgn.EventKey; key <= pgn.ResultKey; key++ {
			if p.Tag(key) == nil {
				missing = append(missing, key.String())
			}
		}
		if missing == nil || p.Has(pgn.BadTag) || p.continues || len(p.Tokens) == 0 {
			return
		}
		span := p.Tokens[0].Span()
		if p.Tokens[0].Kind == pgn.Comment {
			span = firstByte(span)
		}
		p.report(span, func(r *Report) {
			r.say("missing-tag", "Names", strings.Join(missing, ", "), "Count", len(missing))
			r.offer(message.New("fix.add-tags", "Count", len(missing)), p.rosterEdits()...)
		}).Safe = true
	},
}

// UnknownValue returns what a roster tag holds when nothing is known.
func UnknownValue(key pgn.Key) string {
	return cmp.Or(map[pgn.Key]string{pgn.DateKey: unknownDate, pgn.ResultKey: "*"}[key], "?")
}

// rosterEdits puts each missing tag after the one that should precede it.
func (p *Pass) rosterEdits() (edits []text.Edit) {
	newline, top := p.Newline(), ""
	var previous *pgn.Tag
	for key := pgn.EventKey; key <= pgn.ResultKey; key++ {
		value := UnknownValue(key)
		if key == pgn.ResultKey && p.Marker != pgn.None {
			value = cmp.Or(p.Result().String(), string(p.Bytes(p.resultSpan())))
		}
		switch pair := TagPair(key.String(), value); {
		case p.Tag(key) != nil:
			previous = p.Tag(key)
		case previous == nil:
			top += pair + newline
		default:
			edits = append(edits, text.Insert(previous.End, newline+pair))
		}
	}
	if len(p.Tags) == 0 {
		return []text.Edit{text.Insert(p.Tokens[0].Span().Start, top+newline)}
	} else if top != "" {
		edits = append(edits, text.Insert(p.Tags[0].Start, top))
	}
	return edits
}
