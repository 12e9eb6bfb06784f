package pgn

import (
	"bytes"
	"encoding/binary"
	"math/bits"
	"slices"
	"unicode/utf8"
)

// filler fills lines greedily. Text is written in units that no line end may
// split; a unit that turns out not to fit moves to the next line.
type filler struct {
	out     []byte
	width   int
	newline string
	indent  int
	// line is where the line starts, and text where its text does.
	line, text int
	// gap is the space before the unit being written, or None at the start of a line.
	gap int
	// soft are the unit's spaces that may break if it is wider than a line.
	soft []int
	// wide is set when the text is UTF-8, where bytes are not characters.
	wide bool
}

// space starts a new unit.
func (f *filler) space() {
	if len(f.out)-f.line > f.width {
		f.settle()
	}
	f.soft = f.soft[:0]
	if len(f.out) > f.text {
		f.gap = len(f.out)
		f.out = append(f.out, ' ')
	}
}

func (f *filler) softSpace() {
	f.soft = append(f.soft, len(f.out))
	f.out = append(f.out, ' ')
}

// endLine ends the line unless it is empty, and indents the next one.
func (f *filler) endLine(indent int) {
	f.settle()
	if f.gap == len(f.out)-1 && f.gap != None {
		f.out = f.out[:f.gap]
	}
	if len(f.out) > f.text {
		f.out = append(f.out, f.newline...)
	} else {
		f.out = f.out[:f.line]
	}
	f.startLine(indent)
}

func (f *filler) startLine(indent int) {
	f.line, f.gap, f.soft = len(f.out), None, f.soft[:0]
	for range indent {
		f.out = append(f.out, ' ')
	}
	f.text = len(f.out)
}

func (f *filler) columns(start, end int) int {
	if !f.wide {
		return end - start
	}
	// A byte that starts with the bits 10 continues a character.
	count, text := end-start, f.out[start:end]
	for ; len(text) >= 8; text = text[8:] {
		eight := binary.LittleEndian.Uint64(text)
		count -= bits.OnesCount64(eight &^ (eight << 1) & (ones * 0x80))
	}
	for _, c := range text {
		if !utf8.RuneStart(c) {
			count--
		}
	}
	return count
}

func (f *filler) overflows(end int) bool {
	return end-f.line > f.width && f.columns(f.line, end) > f.width
}

// settle moves the finished unit down if it passes the margin.
func (f *filler) settle() {
	if !f.overflows(len(f.out)) {
		return
	}
	if len(f.soft) > 0 && f.indent+f.columns(max(f.gap+1, f.text), len(f.out)) > f.width {
		f.breakSoftly()
	} else if f.gap != None {
		f.breakAtGap()
	}
}

func (f *filler) breakAtGap() {
	unit := len(f.out) - f.gap - 1
	added := len(f.newline) + f.indent - 1
	f.out = slices.Grow(f.out, added)[:len(f.out)+added]
	f.text = len(f.out) - unit
	copy(f.out[f.text:], f.out[f.gap+1:])
	f.line = f.gap + copy(f.out[f.gap:], f.newline)
	for at := f.line; at < f.text; at++ {
		f.out[at] = ' '
	}
	f.gap = None
}

// breakSoftly writes the unit again as several.
func (f *filler) breakSoftly() {
	soft, start := append(slices.Clone(f.soft), len(f.out)), f.soft[0]
	rest := bytes.Clone(f.out[start:])
	f.out, f.soft = f.out[:start], f.soft[:0]
	for i := 1; i < len(soft); i++ {
		f.space()
		f.out = append(f.out, rest[soft[i-1]+1-start:soft[i]-start]...)
	}
	f.settle()
}
