package pgn

import "bytes"

// header walks the tags of one game. The splitter and the parser share it, so
// that they agree on where it ends.
type header struct {
	text []byte
	// tag is the last one read. Only its Span is set if it is unreadable.
	tag        Tag
	unreadable bool
	// padded is set unless only white space is known to precede it.
	padded bool
	// first and event tell when another game's header begins.
	first, event Span
	keys         uint32
	// broken is set once a tag was unreadable. No fix adds a result to such a
	// header, so its end must not rest on how the next one's tags are mended.
	broken bool
}

// next reads the tag that follows an offset, past any spaces and comments.
func (h *header) next(from int) bool {
	text, previous := h.text, h.tag.Span
	h.keys |= 1 << h.tag.Key
	at := skipNewline(text, from)
	if h.unreadable, h.padded = false, false; plainTag(text, at, &h.tag) {
		return h.first.End > 0 && h.tag.Key != EventKey || h.continues(previous, false)
	}
	at, h.padded = skipSpaces(text, at), true
	commented := false
	if c := byteAt(text, at); c == '{' || c == ';' || c == '%' {
		at, commented = skipComments(text, at)
	}
	end := 0
	if byteAt(text, at) == '[' || startsTag(text, at) {
		if h.unreadable = !scanTag(text, at, &h.tag); !h.unreadable {
			return h.continues(previous, commented)
		}
		end = badTagEnd(text, at)
	} else if previous.End > 0 {
		end = h.interruption(from, at)
	}
	h.unreadable, h.broken, h.tag = true, true, Tag{Span: Span{at, end}}
	return end > 0
}

// continues reports whether the tag just read belongs to the same game.
func (h *header) continues(previous Span, commented bool) bool {
	tag := &h.tag
	if commented && previous.End > 0 && h.beginsAnother(tag) {
		return false
	}
	if h.first.End == 0 {
		h.first = tag.Name
	}
	if tag.Key != EventKey {
		return true
	}
	first := h.event
	h.event = tag.Span
	return first.End == 0 || !h.broken && h.isCopy(first, previous)
}

// isCopy tells an Event line pasted twice from the start of another game of the
// same event, by whether the header goes on with something new.
func (h *header) isCopy(first, previous Span) bool {
	text := h.text
	if !bytes.Equal(text[first.Start:first.End], text[h.tag.Start:h.tag.End]) || countNewlines(text[previous.End:h.tag.Start]) > 1 {
		return false
	}
	var next Tag
	at := skipBlanks(window(text, h.tag.End, maxTagOpening), h.tag.End)
	return previous == first || byteAt(text, at) != '[' || openTag(text, at, &next) && next.Key != OtherKey && h.keys>>next.Key&1 == 0
}

// interruption returns the end of other text that sits between two tags, with no blank line, or 0.
func (h *header) interruption(from, at int) int {
	if countNewlines(h.text[from:at]) > 1 {
		return 0
	}
	text := window(h.text, at, 2*maxTagLine)
	end := lineEnd(window(text, at, maxTagLine), at)
	if bracket := bytes.IndexByte(text[at:end], '['); bracket >= 0 {
		end = at + bracket
	}
	var tag Tag
	next := skipNewline(text, end)
	if end == at || byteAt(text, next) != '[' || !openTag(text, next, &tag) || h.beginsAnother(&tag) ||
		startsMovetext(text, at) || bytes.ContainsAny(text[at:end], "*{;") || ParseResult(text[at:end]) != BadResult {
		return 0
	}
	return trimBlanks(text, at, end)
}

// beginsAnother reports whether a tag is one that headers start with.
func (h *header) beginsAnother(tag *Tag) bool {
	return tag.Key == EventKey || bytes.Equal(h.text[tag.Name.Start:tag.Name.End], h.text[h.first.Start:h.first.End])
}

// badTagEnd takes in the next line too when a mailer has wrapped the value.
func badTagEnd(text []byte, at int) int {
	end := lineEnd(text, at)
	next := skipNewline(text, end)
	nextEnd := trimBlanks(text, next, lineEnd(window(text, next, maxTagLine), next))
	if !bytes.ContainsRune(text[next:nextEnd], '[') && bytes.HasSuffix(text[next:nextEnd], []byte(`"]`)) {
		return nextEnd
	}
	return trimBlanks(text, at, end)
}
