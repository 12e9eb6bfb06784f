package text

import (
	"bytes"
	"unicode/utf8"

	"github.com/pgnls/pgnls/notation/pgn"
)

// Position is a line and a column, both counted from 0.
type Position struct{ Line, Column int }

// Before reports whether p comes first in the text.
func (p Position) Before(other Position) bool {
	return p.Line < other.Line || p.Line == other.Line && p.Column < other.Column
}

// Add returns the position that a text of some extent leads to from p.
func (p Position) Add(extent Position) Position {
	if extent.Line == 0 {
		return Position{p.Line, p.Column + extent.Column}
	}
	return Position{p.Line + extent.Line, extent.Column}
}

// Range is the text between two positions. End is exclusive.
type Range struct{ Start, End Position }

// Unit is what columns count.
type Unit uint8

// The units.
const (
	Characters Unit = iota
	UTF8
	UTF16
)

// Metric says how positions are counted.
type Metric struct {
	Unit Unit
	// OnlyLF makes a carriage return ordinary text, as Neovim has it.
	OnlyLF bool
}

// Mapper converts between the offsets of one text and positions. It moves a
// cursor, so nearby offsets are cheap however long their line.
type Mapper struct {
	source []byte
	metric Metric
	// narrow is set when every byte is one column.
	narrow bool
	start  Position
	offset int
	at     Position
}

// NewMapper returns the mapper of a text that begins at a position.
func NewMapper(source []byte, start Position, metric Metric) *Mapper {
	narrow := metric.Unit == UTF8 || IsASCII(source) || !utf8.Valid(source)
	return &Mapper{source: source, metric: metric, narrow: narrow, start: start, at: start}
}

// Extent returns the position of the end of a text that begins a file.
func Extent(source []byte, metric Metric) Position {
	return NewMapper(source, Position{}, metric).Position(len(source))
}

// Range returns the range of a span.
func (m *Mapper) Range(span pgn.Span) Range {
	return Range{m.Position(span.Start), m.Position(span.End)}
}

// Position returns the position of an offset.
func (m *Mapper) Position(offset int) Position {
	low, high := min(offset, m.offset), max(offset, m.offset)
	lines := m.lines(low, high)
	if lines == 0 && offset < m.offset {
		m.at.Column -= m.columns(low, high)
	} else if lines == 0 {
		m.at.Column += m.columns(low, high)
	} else {
		if offset < m.offset {
			lines = -lines
		}
		start := offset
		for start > 0 && !m.endsLine(start-1) {
			start--
		}
		if m.at = (Position{m.at.Line + lines, m.columns(start, offset)}); start == 0 {
			m.at.Column += m.start.Column
		}
	}
	m.offset = offset
	return m.at
}

// Offset returns the offset of a position, or of the end of its line or of the
// text if it lies beyond.
func (m *Mapper) Offset(p Position) int {
	at, column := 0, m.start.Column
	for line := m.start.Line; line < p.Line && at < len(m.source); at++ {
		if m.source[at] <= '\r' && m.endsLine(at) {
			line, column = line+1, 0
		}
	}
	for column < p.Column && at < len(m.source) && m.source[at] != '\n' && (m.source[at] != '\r' || m.metric.OnlyLF) {
		_, size := utf8.DecodeRune(m.source[at:])
		column += m.columns(at, at+size)
		at += size
	}
	return at
}

func (m *Mapper) endsLine(at int) bool {
	return m.source[at] == '\n' ||
		m.source[at] == '\r' && !m.metric.OnlyLF && (at+1 == len(m.source) || m.source[at+1] != '\n')
}

func (m *Mapper) lines(start, end int) int {
	count := bytes.Count(m.source[start:end], []byte{'\n'})
	for !m.metric.OnlyLF {
		found := bytes.IndexByte(m.source[start:end], '\r')
		if found < 0 {
			break
		}
		if start += found + 1; m.endsLine(start - 1) {
			count++
		}
	}
	return count
}

func (m *Mapper) columns(start, end int) int {
	if m.narrow {
		return end - start
	}
	count := 0
	for _, c := range m.source[start:end] {
		if utf8.RuneStart(c) {
			count++
		}
		if c >= 0xf0 && m.metric.Unit == UTF16 {
			count++
		}
	}
	return count
}
