package pgn

import "io"

const (
	byteOrderMark = "\ufeff"
	batchSize     = 256 << 10
)

// Section is a game, or what lies between two.
type Section struct {
	Text    []byte
	Content Content
	// A section over [MaxSize] comes in pieces. Continued is set on all but the
	// last, and Continuation on all but the first.
	Continued, Continuation bool
}

// Batch is a run of sections that share a buffer. The zero value is ready to use.
type Batch struct {
	Sections []Section
	// Last is set when the input ends with the last section.
	Last   bool
	buffer []byte
}

// Text returns the text of all the sections.
func (b *Batch) Text() []byte {
	size := 0
	for _, section := range b.Sections {
		size += len(section.Text)
	}
	return b.buffer[:size]
}

// Reader splits a stream of any length, in memory bounded by its largest game.
// A byte order mark is its caller's to remove.
type Reader struct {
	source   io.Reader
	rest     []byte
	splitter splitter
	err      error
}

// NewReader returns a Reader of source.
func NewReader(source io.Reader) *Reader { return &Reader{source: source} }

// Read fills a batch with the next sections, reusing its memory. At the end it
// returns io.EOF. If the source fails, all that it gave is returned first.
func (r *Reader) Read(batch *Batch) error {
	batch.Sections, batch.Last = batch.Sections[:0], false
	if cap(batch.buffer) > 4*batchSize {
		batch.buffer = nil
	}
	text := append(batch.buffer[:0], r.rest...)
	for len(batch.Sections) == 0 {
		if len(text) == 0 && r.err != nil {
			return r.err
		}
		// Growing by a factor keeps the rescans of a long game linear.
		text = r.fill(text, max(batchSize, min(4*len(text), MaxSize+2*Lookahead), len(text)+Lookahead))
		r.rest = append(r.rest[:0], r.cut(batch, text)...)
	}
	batch.buffer, batch.Last = text, r.err != nil
	return nil
}

func (r *Reader) fill(text []byte, size int) []byte {
	if r.err != nil {
		return text
	}
	if cap(text) < size {
		text = append(make([]byte, 0, size), text...)
	}
	// Not io.ReadFull, whose io.ErrUnexpectedEOF would hide that of a truncated archive.
	for len(text) < size && r.err == nil {
		var count int
		count, r.err = r.source.Read(text[len(text):size])
		text = text[:len(text)+count]
	}
	return text
}

// cut adds the sections that are certain to the batch, and returns the rest.
func (r *Reader) cut(batch *Batch, text []byte) []byte {
	for len(text) > 0 {
		limit := len(text)
		if r.err == nil {
			limit -= Lookahead
		}
		if limit <= 0 {
			break
		}
		s := r.splitter
		size, done := s.scan(text, limit)
		if done = done && size <= limit; !done {
			if len(batch.Sections) > 0 || limit <= MaxSize && r.splitter.phase == between {
				break
			}
			// A piece ends between characters, and never inside a CRLF.
			for size < len(text) && (text[size]&0xc0 == 0x80 || text[size] == '\n') && size < limit+4 {
				size++
			}
		}
		batch.Sections = append(batch.Sections, Section{text[:size:size], s.content, s.phase != between, r.splitter.phase != between})
		text, r.splitter = text[size:], s
	}
	return text
}
