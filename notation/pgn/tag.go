package pgn

import (
	"encoding/binary"
	"math/bits"
	"strings"

	"github.com/pgnls/pgnls/notation/internal/char"
)

// Key is a tag that has a meaning here.
type Key uint8

// The keys. The first seven are the Seven Tag Roster, in its order.
const (
	EventKey Key = iota
	SiteKey
	DateKey
	RoundKey
	WhiteKey
	BlackKey
	ResultKey
	FENKey
	SetUpKey
	VariantKey
	OtherKey
)

var keyNames = [...]string{"Event", "Site", "Date", "Round", "White", "Black", "Result", "FEN", "SetUp", "Variant", ""}

// String returns the tag's name, or "" for OtherKey.
func (k Key) String() string { return keyNames[k] }

// keyOf ignores case, and reports whether it had to.
func keyOf(name []byte) (key Key, exact bool) {
	key = keyByInitial[name[0]&31][min(len(name), 8)]
	if key == OtherKey || string(name) == keyNames[key] {
		return key, true
	}
	// Some programs write and read a Setup tag of their own, which must stay.
	if strings.EqualFold(string(name), keyNames[key]) && string(name) != "Setup" {
		return key, false
	}
	return OtherKey, true
}

// No two keys share their initial and their length.
var keyByInitial = func() (table [32][9]Key) {
	for initial := range table {
		for size := range table[initial] {
			table[initial][size] = OtherKey
		}
	}
	for key := range OtherKey {
		table[keyNames[key][0]&31][len(keyNames[key])] = key
	}
	return table
}()

// Tag is a tag pair.
type Tag struct {
	Span
	// Value lies between the quotes, and still has its escapes.
	Name, Value Span
	Key         Key
	// Malformed is set on a tag that is readable but not valid: curly or
	// unescaped quotes, a missing bracket, a known name in the wrong case.
	Malformed bool
}

// Tag returns the first tag with a key, or nil.
func (g *Game) Tag(key Key) *Tag {
	if key >= OtherKey || g.keys[key] == 0 {
		return nil
	}
	return &g.Tags[g.keys[key]-1]
}

// Value returns a tag's value without its escapes, or "" for a nil tag.
func (g *Game) Value(tag *Tag) string {
	if tag == nil {
		return ""
	}
	return unescaper.Replace(string(g.Bytes(tag.Value)))
}

// EscapeValue returns a value as it is written between a tag's quotes.
func EscapeValue(value string) string { return escaper.Replace(value) }

var (
	escaper   = strings.NewReplacer(`\`, `\\`, `"`, `\"`)
	unescaper = strings.NewReplacer(`\\`, `\`, `\"`, `"`)

	endsPlainValue = byteSet("\"\\\r\n")
	nameBytes      = byteSet("ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_+#=:-")
)

// Boundaries between games are decided on a bounded amount of text.
const (
	maxTagOpening = 256
	maxTagLine    = 1024
)

// plainTag is the short cut for a tag as export format writes it, without escapes.
func plainTag(text []byte, at int, tag *Tag) bool {
	line := window(text, at, maxTagOpening)[at:]
	if len(line) < 2 || line[0] != '[' || !char.IsLetter(line[1]) {
		return false
	}
	name := 2
	for name < len(line) && nameBytes[line[name]] {
		name++
	}
	if !hasPrefix(line[name:], ` "`) {
		return false
	}
	value := name + 2
	for ; value+8 <= len(line); value += 8 {
		eight := binary.LittleEndian.Uint64(line[value:])
		if stops := below(eight, '\r'+1) | below(eight^ones*'"', 1) | below(eight^ones*'\\', 1); stops != 0 {
			value += bits.TrailingZeros64(stops) >> 3
			break
		}
	}
	key, exact := keyOf(line[1:name])
	if !exact || !hasPrefix(line[value:], `"]`) {
		return false
	}
	tag.Start, tag.End, tag.Key, tag.Malformed = at, at+value+2, key, false
	tag.Name, tag.Value = Span{at + 1, at + name}, Span{at + name + 2, at + value}
	return true
}

// openTag reads `[Name "`, bracket or not, and reports whether it is there.
func openTag(text []byte, at int, tag *Tag) bool {
	text = window(text, at, maxTagOpening)
	start := skipOne(text, at, '[')
	if start > at {
		start = skipBlanks(text, start)
	}
	end := start
	for end < len(text) && nameBytes[text[end]] {
		end++
	}
	if !char.IsLetter(byteAt(text, start)) {
		return false
	}
	quote, size := skipBlanks(text, end), 1
	if byteAt(text, quote) != '"' {
		quote = skipSpaces(text, quote)
		size = quoteSize(text[quote:])
	}
	key, exact := keyOf(text[start:end])
	tag.Start, tag.Name, tag.Value.Start, tag.Key = at, Span{start, end}, quote+size, key
	tag.Malformed = !exact || start == at || byteAt(text, quote) != '"' || quote > skipBlanks(text, end)
	return size > 0
}

func quoteSize(text []byte) int {
	if r, size := char.Decode(text); strings.ContainsRune("\"“”„«»", r) {
		return size
	}
	return 0
}

// closeTag reads the value and the bracket of a valid tag.
func closeTag(text []byte, tag *Tag) bool {
	at := tag.Value.Start
	for {
		for at < len(text) && !endsPlainValue[text[at]] {
			at++
		}
		if byteAt(text, at) != '\\' {
			break
		}
		if at++; byteAt(text, at) == '"' || byteAt(text, at) == '\\' {
			at++
		}
	}
	if byteAt(text, at) != '"' {
		return false
	}
	bracket := skipBlanks(window(text, at, maxTagOpening), at+1)
	tag.Value.End, tag.End = at, bracket+1
	return byteAt(text, bracket) == ']'
}

// closeMalformedTag ends the value at the first quote that a bracket follows,
// or else at a quote that ends the line.
func closeMalformedTag(text []byte, tag *Tag) bool {
	tag.Malformed = true
	for at := tag.Value.Start; at < len(text) && !char.IsNewline(text[at]); {
		if text[at] == '[' && openTag(text, at, new(Tag)) {
			return false
		}
		_, size := char.Decode(text[at:])
		next := at + size
		if quoteSize(text[at:]) > 0 {
			for byteAt(text, next) == ' ' || byteAt(text, next) == '\t' {
				next++
			}
			if tag.Value.End = at; byteAt(text, next) == ']' {
				tag.End = next + 1
				return true
			} else if next == len(text) || char.IsNewline(text[next]) {
				tag.End = at + size
				return true
			}
		}
		at = next
	}
	return false
}

// scanTag reads a tag, valid or malformed.
func scanTag(text []byte, at int, tag *Tag) bool {
	if !openTag(text, at, tag) {
		return false
	} else if closeTag(text, tag) {
		return true
	} else if !closeMalformedTag(window(text, at, maxTagLine), tag) || tag.End >= at+maxTagLine-maxTagOpening {
		return false
	}
	// The spaces inside French quotes belong to the quotes.
	if padded := text[:tag.Value.End]; char.Is(text[len(padded):], '»') > 0 {
		start := skipSpaces(padded, tag.Value.Start)
		tag.Value = Span{start, start}
		for at := start; at < len(padded); at = skipSpaces(padded, tag.Value.End) {
			_, size := char.Decode(padded[at:])
			tag.Value.End = at + size
		}
	}
	return true
}

// isWholeTag reports whether a tag with both brackets starts at an offset.
func isWholeTag(text []byte, at int) bool {
	var tag Tag
	return text[at] == '[' && scanTag(window(text, at, maxTagLine), at, &tag) && text[tag.End-1] == ']'
}

// startsTag reports whether the text at an offset is meant as a tag, even one
// that cannot be read.
func startsTag(text []byte, at int) bool {
	var tag Tag
	if byteAt(text, at) == '[' {
		tag.Key = OtherKey
		return openTag(text, at, &tag) || tag.Key != OtherKey && startsLine(text, at) && byteAt(text, tag.Name.End) == ' '
	}
	if !char.IsLetter(byteAt(text, at)) || !startsLine(text, at) {
		return false
	}
	return scanTag(window(text, at, maxTagLine), at, &tag) && text[tag.End-1] == ']' &&
		countNewlines(text[at:tag.End]) == 0
}
