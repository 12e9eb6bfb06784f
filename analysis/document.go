package analysis

import (
	"iter"
	"slices"
	"sort"
	"sync/atomic"

	"github.com/pgnls/pgnls/analysis/internal/rules"
	"github.com/pgnls/pgnls/analysis/internal/text"
	"github.com/pgnls/pgnls/notation/pgn"
)

// blockSize is small enough to copy at each keystroke, and large enough that
// the table of a 100 MB document is too.
const blockSize = 64 << 10

// section is what is remembered of a game. Snapshots share it for as long as
// its text is the same.
type section struct {
	size    int
	extent  Position
	content pgn.Content
	// formatted is set once formatting has found nothing to change.
	formatted atomic.Bool
	tally     tally
}

// block is a run of whole sections.
type block struct {
	text     []byte
	sections []*section
	extent   Position
	tally    tally
}

// place is where a block or a section starts.
type place struct {
	offset int
	start  Position
}

// placed is a section in one snapshot.
type placed struct {
	*section
	place
	text []byte
}

// Document is an immutable snapshot of a text. It is safe for concurrent use.
type Document struct {
	blocks []*block
	// places has the start of each block, and then the end of the text.
	places []place
	// focus is the offset of the last edit.
	focus int
	*lineage
}

// lineage is what the snapshots of a document share.
type lineage struct {
	settings Settings
	metric   Metric
	lint     rules.Options
	passes   passCache
	worded   wordedCache
}

// NewDocument returns the snapshot of a text, which it keeps.
func NewDocument(source []byte, s Settings, metric Metric) *Document {
	d := &Document{lineage: &lineage{settings: s, metric: metric, lint: s.values.Lint(Newline(source))}}
	var sections []*section
	for at := 0; at < len(source); at += sections[len(sections)-1].size {
		sections = append(sections, d.split(source[at:], at == 0))
	}
	d.setBlocks(pack(source, sections))
	return d
}

// split reads the section that starts a text. A byte order mark is one by itself.
func (d *Document) split(source []byte, first bool) *section {
	content, size := pgn.Remarks, len("\ufeff")
	if !first || len(source) < size || string(source[:size]) != "\ufeff" {
		content, size = pgn.Split(source)
	}
	return &section{size: size, content: content, extent: text.Extent(source[:size], d.metric)}
}

func pack(source []byte, sections []*section) (blocks []*block) {
	for len(sections) > 0 {
		b, size, count := new(block), 0, 0
		// A short remainder joins the last block, or typing would leave many small ones.
		for ; count < len(sections) && (size < blockSize || len(source)-size < blockSize/2); count++ {
			size, b.extent = size+sections[count].size, b.extent.Add(sections[count].extent)
		}
		b.text, b.sections = source[:size:size], slices.Clone(sections[:count])
		blocks, source, sections = append(blocks, b), source[size:], sections[count:]
	}
	return blocks
}

func (d *Document) setBlocks(blocks []*block) {
	d.blocks, d.places = blocks, make([]place, len(blocks)+1)
	for i, b := range blocks {
		d.places[i+1] = place{d.places[i].offset + len(b.text), d.places[i].start.Add(b.extent)}
	}
}

// WithSettings returns the same text under other settings, to be analysed afresh.
func (d *Document) WithSettings(s Settings) *Document {
	fresh := &Document{focus: d.focus, lineage: &lineage{settings: s, metric: d.metric, lint: s.values.Lint(d.lint.Newline)}}
	blocks := make([]*block, len(d.blocks))
	for i, b := range d.blocks {
		blocks[i] = &block{text: b.text, extent: b.extent}
		for _, s := range b.sections {
			blocks[i].sections = append(blocks[i].sections, &section{size: s.size, extent: s.extent, content: s.content})
		}
	}
	fresh.setBlocks(blocks)
	return fresh
}

// Settings returns the document's settings.
func (d *Document) Settings() *Settings { return &d.settings }

// Size returns the length of the text in bytes.
func (d *Document) Size() int { return d.places[len(d.blocks)].offset }

// All returns the range of the whole text.
func (d *Document) All() Range { return Range{End: d.places[len(d.blocks)].start} }

// Edit returns the snapshot with a range replaced. It splits again only the
// sections that could see the change, and keeps the analysis of all others.
func (d *Document) Edit(r Range, replacement []byte) *Document {
	start, end := d.offset(r.Start), d.offset(r.End)
	start, end = min(start, end), max(start, end)
	first := d.blockAt(start - pgn.Lookahead)
	for count := d.blockAt(end+pgn.Lookahead) + 1 - first; ; count *= 2 {
		if edited := d.splice(first, min(first+count, len(d.blocks)), start, end, replacement); edited != nil {
			return edited
		}
	}
}

// splice rebuilds some blocks, or returns nil if the change reaches beyond them.
func (d *Document) splice(first, last, start, end int, replacement []byte) *Document {
	base, shift := d.places[first].offset, len(replacement)-(end-start)
	source := make([]byte, 0, d.places[last].offset-base+max(shift, 0))
	var old []placed
	for i := first; i < last; i++ {
		source, old = append(source, d.blocks[i].text...), slices.AppendSeq(old, d.sectionsOf(i))
	}
	source = slices.Replace(source, start-base, end-base, replacement...)

	var sections []*section
	at := 0
	for ; len(old) > 0 && old[0].offset+old[0].size+pgn.Lookahead <= start; old = old[1:] {
		sections, at = append(sections, old[0].section), at+old[0].size
	}
	for at < len(source) {
		s := d.split(source[at:], base+at == 0)
		if last < len(d.blocks) && at+s.size+pgn.Lookahead > len(source) {
			return nil
		}
		if len(old) > 0 && old[0].offset == base+at && old[0].size == s.size && old[0].content == s.content && base+at+s.size < start {
			s, old = old[0].section, old[1:]
		}
		sections, at = append(sections, s), at+s.size
		for len(old) > 0 && old[0].offset+shift < base+at && base+at > start {
			old = old[1:]
		}
		// From a boundary that the old text had too, the old sections stand.
		if len(old) > 0 && old[0].offset >= max(end, 1) && old[0].offset+shift == base+at {
			for _, rest := range old {
				sections = append(sections, rest.section)
			}
			break
		}
	}
	if len(source) == 0 && last < len(d.blocks) {
		return nil
	}
	edited := &Document{focus: start + len(replacement), lineage: d.lineage}
	edited.setBlocks(slices.Concat(d.blocks[:first], pack(source, sections), d.blocks[last:]))
	return edited
}

// blockAt returns the block that holds an offset, or the nearest.
func (d *Document) blockAt(offset int) int {
	return max(0, sort.Search(len(d.blocks), func(i int) bool { return d.places[i].offset > offset })-1)
}

func (d *Document) sectionsOf(index int) iter.Seq[placed] {
	return func(yield func(placed) bool) {
		b, at := d.blocks[index], d.places[index]
		rest := b.text
		for _, s := range b.sections {
			if !yield(placed{s, at, rest[:s.size:s.size]}) {
				return
			}
			rest, at = rest[s.size:], place{at.offset + s.size, at.start.Add(s.extent)}
		}
	}
}

func (d *Document) blockOf(p Position) int {
	return max(0, sort.Search(len(d.blocks), func(i int) bool { return p.Before(d.places[i].start) })-1)
}

// sectionAt returns the section that holds a position, and its offset there.
// An empty document has one empty section.
func (d *Document) sectionAt(p Position) (found placed, offset int) {
	if len(d.blocks) == 0 {
		return placed{section: &section{content: pgn.Remarks}}, 0
	}
	for s := range d.sectionsOf(d.blockOf(p)) {
		if found.section != nil && p.Before(s.start) {
			break
		}
		found = s
	}
	return found, d.mapper(found).Offset(p)
}

// sectionsIn returns the sections that a range touches.
func (d *Document) sectionsIn(r Range) iter.Seq[placed] {
	return func(yield func(placed) bool) {
		for i := d.blockOf(r.Start); i < len(d.blocks); i++ {
			for s := range d.sectionsOf(i) {
				if r.End.Before(s.start) || r.End == s.start && r.Start != r.End || d.touches(s, r) && !yield(s) {
					return
				}
			}
		}
	}
}

func (d *Document) touches(s placed, r Range) bool {
	return (r.Start.Before(s.start.Add(s.extent)) || s.offset+s.size == d.Size()) && (s.start.Before(r.End) || s.start == r.Start)
}

func (d *Document) offset(p Position) int {
	s, offset := d.sectionAt(p)
	return s.offset + offset
}

func (d *Document) mapper(s placed) *text.Mapper { return text.NewMapper(s.text, s.start, d.metric) }

func (s placed) pgn() pgn.Section { return pgn.Section{Text: s.text, Content: s.content} }
