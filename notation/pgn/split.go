package pgn

import (
	"bytes"
	"strings"

	"github.com/pgnls/pgnls/notation/internal/char"
)

// Lookahead is the most that [Split] reads past the end of a section, in
// bytes. An edit further on cannot change the section.
const Lookahead = 16 << 10

// Content is what a section of a file holds.
type Content uint8

// The contents. Later releases may add some.
const (
	// GameText is a game.
	GameText Content = iota
	// Remarks are ; comments, % lines or mere white space between games.
	Remarks
	// StrayText is any other text between games, such as a title.
	StrayText
)

// Split returns the content and the size of the first section of a text, which
// must run to the end of the file or [Lookahead] bytes past the section. A
// section includes the blank lines after it. The size is 0 only for no text.
//
// A game ends at its result, at a tag after its movetext, or where a second
// Event starts a new header. Blank lines never decide.
func Split(text []byte) (Content, int) {
	var s splitter
	size, _ := s.scan(text, len(text))
	return s.content, size
}

type phase uint8

const (
	between phase = iota
	inMovetext
	inComment
	inLineComment
	inStrayText
)

// splitter can stop inside a section and go on later, so that a game too large
// to hold still ends where it should.
type splitter struct {
	content Content
	phase   phase
	depth   int
}

// scan finds the end of a section, or reports that it got to limit first.
func (s *splitter) scan(text []byte, limit int) (end int, done bool) {
	if s.phase == between {
		end = s.begin(text)
	}
	if s.phase == inStrayText {
		end, done = skipStrayText(text, end, limit)
	} else if s.phase != between {
		end, done = s.movetext(text, end, limit)
	}
	if !done && s.phase != between && limit < len(text) {
		return end, false
	}
	s.phase, s.depth = between, 0
	return sectionEnd(text, end), true
}

// begin decides the content, and skips a game's header.
func (s *splitter) begin(text []byte) int {
	at := skipSpaces(text, 0)
	remarks := at
	for c := byteAt(text, at); c == ';' || c == '%' && startsLine(text, at); c = byteAt(text, at) {
		remarks = lineEnd(text, at)
		at = skipBlanks(text, remarks)
	}
	if remarks == len(text) || remarks > skipSpaces(text, 0) {
		s.content = Remarks
		return remarks
	}
	s.content, s.phase = GameText, inMovetext
	if startsTag(text, at) {
		for h := (header{text: text}); h.next(at); {
			at = h.tag.End
		}
		return at
	}
	after, _ := skipComments(text, at)
	if byteAt(text, after) == '{' || startsMovetext(text, after) {
		return at
	}
	s.content, s.phase = StrayText, inStrayText
	return max(trimBlanks(text, at, after), at+1)
}

// sectionEnd adds the spaces up to the last line end, or to the end of the file.
func sectionEnd(text []byte, end int) int {
	next := skipSpaces(text, end)
	if next == len(text) {
		return next
	}
	for at := next; at > max(end, next-maxTagLine); at-- {
		if char.IsNewline(text[at-1]) {
			return at
		}
	}
	if next-end > maxTagLine {
		return next
	}
	return end
}

func skipStrayText(text []byte, at, limit int) (int, bool) {
	for ; at < limit; at++ {
		if text[at] == '[' && startsTag(text, at) {
			return at, true
		}
		if !startsLine(text, at) || char.IsNewline(text[at]) {
			continue
		}
		first := skipSpaces(window(text, at, maxTagOpening), at)
		if byteAt(text, first) == '{' || startsTag(text, first) || startsMovetext(text, first) {
			return at, true
		}
	}
	return at, false
}

// Most bytes of movetext cannot end a game. Results are found by their
// punctuation, since digits are everywhere.
var movetextStops = func() (stops [256]uint8) {
	for c := range stops {
		if c >= 0x80 || strings.ContainsRune("{;%()[\"*-/:", rune(c)) {
			stops[c] = 1
		}
	}
	return stops
}()

func (s *splitter) movetext(text []byte, at, limit int) (int, bool) {
	floor := at
	for at < limit {
		switch s.phase {
		case inComment:
			var kind Kind
			if at, kind = scanComment(text, at, limit); kind == UnclosedComment {
				return at, at < limit
			}
			s.phase, floor = inMovetext, at
		case inLineComment:
			if at = lineEnd(text[:limit], at); at == limit {
				return at, false
			}
			s.phase, floor = inMovetext, at
		}
		if at = nextStop(text[:limit], at); at >= limit {
			break
		}
		if end := s.stop(text, floor, at); end != None {
			return end, true
		}
		at++
	}
	return at, false
}

func nextStop(text []byte, at int) int {
	stops := &movetextStops
	for ; at+8 <= len(text); at += 8 {
		if c := (*[8]byte)(text[at : at+8 : at+8]); stops[c[0]]|stops[c[1]]|stops[c[2]]|stops[c[3]]|stops[c[4]]|stops[c[5]]|stops[c[6]]|stops[c[7]] != 0 {
			break
		}
	}
	for at < len(text) && stops[text[at]] == 0 {
		at++
	}
	return at
}

// stop handles one of movetextStops, and returns the game's end or None. What
// lies before floor is already accounted for.
func (s *splitter) stop(text []byte, floor, at int) int {
	switch c := text[at]; {
	case c == '{':
		s.phase = inComment
	case c == ';' || c == '%' && startsLine(text, at):
		s.phase = inLineComment
	case c == '(':
		s.depth++
	case c == ')':
		s.depth = max(s.depth-1, 0)
	case c == '[' && startsTag(text, at):
		return trimSpaces(text, floor, at)
	case c == '"':
		// A tag that has lost its opening bracket.
		start := at
		for start > max(floor, at-maxTagOpening) && (nameBytes[text[start-1]] || text[start-1] == ' ') {
			start--
		}
		if start > 0 && startsTag(text, start) {
			return start
		}
	case byteAt(text, at-1) != 'O':
		return s.result(text, floor, at)
	}
	return None
}

// trimSpaces leaves a byte order mark to the tag that it precedes.
func trimSpaces(text []byte, floor, at int) int {
	if at-3 > floor && hasPrefix(text[at-3:], byteOrderMark) {
		return at - 3
	}
	return at
}

// result returns the end of a result whose first punctuation is at an offset, or None.
func (s *splitter) result(text []byte, floor, at int) int {
	for start := max(floor, at-3); start <= at; start++ {
		size := resultAt(text, start)
		end := start + size
		if size == 0 || end <= at {
			continue
		}
		// In a variation, only a result that nothing continues shows a missing parenthesis.
		next := skipBlanks(window(text, end, maxTagLine), end)
		if c := byteAt(text, next); s.depth == 0 || c != ')' && c != '{' && countNewlines(text[end:next]) > 0 {
			return end
		}
	}
	return None
}

// startsMovetext tells a game without tags from a title, by one line.
func startsMovetext(text []byte, at int) bool {
	text = firstLine(text, at)
	ended := func(at int) bool { return at == len(text) || text[at] == '{' || text[at] == ';' }
	if byteAt(text, at) == '*' {
		return ended(skipSpaces(text, at+1))
	}
	// The result has no say: a fix may add one, and another game may follow it.
	for end := at; end < len(text); end++ {
		if resultAt(text, end) > 0 {
			text = text[:trimBlanks(text, at, end)]
		}
	}
	if size := moveSize(text[at:]); size > 0 && text[at] != '-' && text[at] != '0' {
		next := skipSpaces(text, at+size)
		return ended(next) || moveSize(text[next:]) > 0 || char.IsDigit(text[next]) || text[next] == '('
	}
	at = skipOne(text, at, '(')
	number, size := scanNumber(text[at:])
	if number == None || size == 0 {
		return false
	}
	next := skipSpaces(text, at+size)
	if char.IsDigit(text[at+size-1]) {
		return moveSize(text[next:]) > 0
	}
	if len(text)-next <= 3 && !char.IsDigit(byteAt(text, next)) || ended(next) || text[next] == '$' {
		return true // a first move half typed, or left out
	}
	// Signs and numbers are not counted, since fixes and layout set them apart.
	for words := 0; words < 3 && !ended(next) && text[next] != '('; {
		if moveSize(text[next:]) > 0 {
			return true
		} else if char.IsLetter(text[next]) || text[next] >= 0x80 {
			words++
		}
		next = skipSpaces(text, max(wordEnd(text, next), next+1))
	}
	return false
}

// firstLine ends a text with the line at an offset, or before what may be the next game's tag.
func firstLine(text []byte, at int) []byte {
	text = window(text, at, maxTagOpening)
	end := lineEnd(text, at)
	if bracket := bytes.IndexByte(text[at:end], '['); bracket >= 0 {
		end = at + bracket
	}
	return text[:trimBlanks(text, at, end)]
}
