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
	value := string(g.Bytes(tag.Value))
	if !strings.Contains(value, `\`) {
		return value
	}
	return unescaper.Replace(value)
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
	if at+16 > len(text) || text[at] != '[' {
		return false
	}
	// A name of the roster is known by its first two letters, and confirmed in one comparison.
	eight := binary.LittleEndian.Uint64(text[at+1 : at+9 : at+9])
	known := &rosterOpenings[openingSlot(eight)]
	key, name := known.key, at+1+int(known.size)
	if eight&known.mask != known.text {
		for name = at + 1; name < len(text) && nameBytes[text[name]]; {
			name++
		}
		if !char.IsLetter(text[at+1]) || name-at > maxTagOpening/2 || !hasPrefix(text[name:], ` "`) {
			return false
		}
		var exact bool
		if key, exact = keyOf(text[at+1 : name]); !exact {
			return false
		}
	}
	for value := name + 2; value+9 <= len(text); value += 8 {
		eight = binary.LittleEndian.Uint64(text[value : value+8 : value+8])
		if stops := below(eight, '\r'+1) | below(eight^ones*'"', 1) | below(eight^ones*'\\', 1); stops != 0 {
			if value += bits.TrailingZeros64(stops) >> 3; text[value] != '"' || text[value+1] != ']' {
				return false
			}
			tag.Start, tag.End, tag.Key, tag.Malformed = at, value+2, key, false
			tag.Name, tag.Value = Span{at + 1, name}, Span{name + 2, value}
			return true
		}
	}
	return false
}

// opening is a name with its space and its quote.
type opening struct {
	text, mask uint64
	size       uint8
	key        Key
}

func openingSlot(eight uint64) uint64 { return (eight + eight>>8) & 63 }

var rosterOpenings = func() (openings [64]opening) {
	for i := range openings {
		openings[i].text = 1 // matches nothing
	}
	for key := range ResultKey + 1 {
		var eight [8]byte
		size := copy(eight[:], keyNames[key]+` "`)
		text := binary.LittleEndian.Uint64(eight[:])
		openings[openingSlot(text)] = opening{text, 1<<(8*size) - 1, uint8(size - 2), key}
	}
	return openings
}()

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
