package pgn

import "bytes"

// header walks the tags of one game. The splitter and the parser share it, so
// that they agree on where it ends.
type header struct {
	text []byte
	// tag is the last one read. Only its Span is set if it is unreadable.
	tag        Tag
	unreadable bool
	// first and event tell when another game's header begins.
	first, event Span
}

// next reads the tag that follows an offset, past any spaces and comments.
func (h *header) next(from int) bool {
	text, previous := h.text, h.tag.Span
	at := skipSpaces(text, from)
	commented := false
	if c := byteAt(text, at); c == '{' || c == ';' || c == '%' {
		at, commented = skipComments(text, at)
	}
	if byteAt(text, at) == '[' || startsTag(text, at) {
		if h.unreadable = !scanTag(text, at, &h.tag); !h.unreadable {
			return h.continues(previous, commented)
		}
	} else if previous.End == 0 || !h.interrupts(from, at) {
		return false
	}
	h.unreadable, h.tag = true, Tag{Span: Span{at, badTagEnd(text, at)}}
	return true
}

// continues reports whether the tag just read belongs to the same game.
func (h *header) continues(previous Span, commented bool) bool {
	text, tag := h.text, &h.tag
	if commented && previous.End > 0 &&
		(tag.Key == EventKey || bytes.Equal(text[tag.Name.Start:tag.Name.End], text[h.first.Start:h.first.End])) {
		return false
	}
	if h.first.End == 0 {
		h.first = tag.Name
	}
	if tag.Key != EventKey {
		return true
	}
	// An Event line pasted twice is a duplicate, not another game.
	again := h.event.End > 0
	twice := previous == h.event && bytes.Equal(text[previous.Start:previous.End], text[tag.Start:tag.End]) &&
		countNewlines(text[previous.End:tag.Start]) < 2
	h.event = tag.Span
	return !again || twice
}

// interrupts reports whether a line of other text sits between two tags.
func (h *header) interrupts(from, at int) bool {
	text := window(h.text, at, 2*maxTagLine)
	end := lineEnd(window(text, at, maxTagLine), at)
	next := skipNewline(text, end)
	var tag Tag
	return end > at && next > end && countNewlines(text[from:at]) < 2 && byteAt(text, next) == '[' &&
		openTag(text, next, &tag) && tag.Key != EventKey &&
		!bytes.Equal(text[tag.Name.Start:tag.Name.End], text[h.first.Start:h.first.End]) &&
		!startsMovetext(text, at) && ParseResult(text[at:end]) == BadResult
}

// badTagEnd takes in the next line too when a mailer has wrapped the value.
func badTagEnd(text []byte, at int) int {
	end := lineEnd(text, at)
	next := skipNewline(text, end)
	nextEnd := trimBlanks(text, next, lineEnd(window(text, next, maxTagLine), next))
	if byteAt(text, next) != '[' && bytes.HasSuffix(text[next:nextEnd], []byte(`"]`)) {
		return nextEnd
	}
	return trimBlanks(text, at, end)
}
