package analysis

import (
	"cmp"
	"context"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/pgnls/pgnls/analysis/internal/rules"
	"github.com/pgnls/pgnls/notation/pgn"
)

const (
	// maxShown is the most diagnostics that a document shows.
	maxShown = 1000
	// In haste, only the few errors nearest the last edit get a repair search.
	hastySections, hastySearches = 8, 4
)

// counts is a number of errors and a number of other findings.
type counts [2]int

func classOf(severity Severity) int { return min(int(severity-Error), 1) }

// tally is counts that may not be known yet.
type tally struct{ packed atomic.Uint64 }

func (t *tally) load() (c counts, known bool) {
	packed := t.packed.Load()
	return counts{int(packed >> 32), int(uint32(packed) >> 1)}, packed&1 != 0
}

func (t *tally) store(c counts) { t.packed.Store(uint64(c[0])<<32 | uint64(c[1])<<1 | 1) }

// Diagnostics returns what a document shows: errors first, then the findings
// nearest the last edit, and one more that counts the hidden ones. In haste it
// puts off most repair searches, and reports whether it is complete all the same.
func (d *Document) Diagnostics(ctx context.Context, hasty bool, progress Progress) (shown []Diagnostic, complete bool, err error) {
	total, err := d.count(ctx, progress)
	if err != nil {
		return nil, false, err
	}
	room := counts{min(total[0], maxShown), min(total[1], maxShown-min(total[0], maxShown))}
	shares := d.share(room)
	shown, complete, err = d.word(ctx, shares, hasty)
	if hidden := total[0] + total[1] - room[0] - room[1]; hidden > 0 && err == nil {
		shown = append(shown, Diagnostic{Code: "hidden-diagnostics", Severity: Info,
			Message: d.settings.Say("hidden-diagnostics", "Count", hidden, "Errors", total[0]-room[0])})
	}
	return shown, complete, err
}

// count analyses the sections that no earlier snapshot has.
func (d *Document) count(ctx context.Context, progress Progress) (total counts, err error) {
	var pending []int
	for i, b := range d.blocks {
		if _, known := b.tally.load(); !known {
			pending = append(pending, i)
		}
	}
	err = d.parallel(ctx, len(pending), progress, func(w *Worker, job int) {
		var sum counts
		for s := range d.sectionsOf(pending[job]) {
			c, known := s.tally.load()
			if !known {
				d.analyse(w, s, func(pass *rules.Pass) {
					for i := range pass.Findings {
						if severity := pass.Findings[i].Severity; severity != rules.Off {
							c[classOf(severity)]++
						}
					}
				})
				s.tally.store(c)
			}
			sum = counts{sum[0] + c[0], sum[1] + c[1]}
		}
		d.blocks[pending[job]].tally.store(sum)
	})
	for _, b := range d.blocks {
		c, _ := b.tally.load()
		total = counts{total[0] + c[0], total[1] + c[1]}
	}
	return total, err
}

// share is how many of a section's findings are shown.
type share struct {
	placed
	counts
	worded *wordedSection
}

func (d *Document) distance(start, end int) int { return max(start-d.focus, d.focus-end, 0) }

// share hands out the room, nearest section first.
func (d *Document) share(room counts) (shares []share) {
	home := d.blockAt(d.focus)
	// Beyond a roomful on either side, nothing can be among the nearest.
	for _, step := range []int{-1, 1} {
		var seen counts
		for i := home + max(step, 0); i >= 0 && i < len(d.blocks) && (seen[0] < room[0] || seen[1] < room[1]); i += step {
			c, _ := d.blocks[i].tally.load()
			if (c[0] == 0 || seen[0] >= room[0]) && (c[1] == 0 || seen[1] >= room[1]) {
				continue
			}
			for s := range d.sectionsOf(i) {
				if own, _ := s.tally.load(); own[0] > 0 || own[1] > 0 && seen[1] < room[1] {
					shares = append(shares, share{placed: s, counts: own})
				}
			}
			if i != home {
				seen = counts{seen[0] + c[0], seen[1] + c[1]}
			}
		}
	}
	slices.SortFunc(shares, func(a, b share) int {
		return cmp.Or(d.distance(a.offset, a.offset+a.size)-d.distance(b.offset, b.offset+b.size), a.offset-b.offset)
	})
	for i := range shares {
		for class := range room {
			shares[i].counts[class] = min(shares[i].counts[class], room[class])
			room[class] -= shares[i].counts[class]
		}
	}
	return slices.DeleteFunc(shares, func(s share) bool { return s.counts == counts{} })
}

// wordedCache keeps the diagnostics last shown, so that a keystroke words only its own game's.
type wordedCache struct {
	mutex    sync.Mutex
	sections map[*section]*wordedSection
}

type wordedSection struct{ findings []wordedFinding }

type wordedFinding struct {
	span     pgn.Span
	severity Severity
	// diagnostic is placed as if its section began the file. It is nil until it is shown.
	diagnostic *Diagnostic
	// provisional is set while it lacks its repair search.
	provisional, chosen bool
}

func (d *Document) word(ctx context.Context, shares []share, hasty bool) (shown []Diagnostic, complete bool, err error) {
	d.worded.mutex.Lock()
	defer d.worded.mutex.Unlock()
	kept := make(map[*section]*wordedSection, len(shares))
	var pending []int
	for i := range shares {
		s := &shares[i]
		if s.worded = d.worded.sections[s.section]; s.worded == nil {
			s.worded = new(wordedSection)
		}
		if kept[s.section] = s.worded; s.worded.findings == nil || len(d.choose(s, hasty)) > 0 {
			pending = append(pending, i)
		}
	}
	d.worded.sections = kept
	err = d.parallel(ctx, len(pending), nil, func(w *Worker, job int) {
		searches := maxShown
		if hasty {
			searches = hastySearches * min(max(hastySections-pending[job], 0), 1)
		}
		d.analyse(w, shares[pending[job]].placed, func(pass *rules.Pass) { d.wordSection(ctx, &shares[pending[job]], pass, hasty, searches) })
	})
	if err != nil {
		return nil, false, err
	}
	slices.SortFunc(shares, func(a, b share) int { return a.offset - b.offset })
	shown, complete = make([]Diagnostic, 0, len(shares)+1), true
	for _, s := range shares {
		for _, f := range s.worded.findings {
			if f.chosen {
				shown, complete = append(shown, moved(*f.diagnostic, s.start)), complete && !f.provisional
			}
		}
	}
	return shown, complete, nil
}

// choose marks the findings of a share, and returns those still to be worded, nearest first.
func (d *Document) choose(s *share, hasty bool) (unworded []int) {
	findings, room := s.worded.findings, s.counts
	focus := d.focus - s.offset
	right, _ := slices.BinarySearchFunc(findings, focus, func(f wordedFinding, focus int) int { return f.span.Start - focus })
	for left := right - 1; left >= 0 || right < len(findings); {
		i := right
		if left >= 0 && (right == len(findings) || focus-findings[left].span.End <= findings[right].span.Start-focus) {
			i, left = left, left-1
		} else {
			right++
		}
		f := &findings[i]
		if f.chosen = f.severity != rules.Off && room[classOf(f.severity)] > 0; f.chosen {
			if room[classOf(f.severity)]--; f.diagnostic == nil || f.provisional && !hasty {
				unworded = append(unworded, i)
			}
		}
	}
	return unworded
}

func (d *Document) wordSection(ctx context.Context, s *share, pass *rules.Pass, hasty bool, searches int) {
	if s.worded.findings == nil {
		s.worded.findings = make([]wordedFinding, len(pass.Findings))
		for i, f := range pass.Findings {
			s.worded.findings[i] = wordedFinding{span: f.Span, severity: f.Severity}
		}
	}
	unworded := d.choose(s, hasty)
	for _, i := range unworded {
		if s.worded.findings[i].provisional = pass.Findings[i].Searches && searches == 0; pass.Findings[i].Searches {
			searches = max(searches-1, 0)
		}
	}
	// In the order of the text, positions cost next to nothing.
	slices.Sort(unworded)
	view := newView(pass, &d.settings, Position{}, d.metric)
	for _, i := range unworded {
		worded := &s.worded.findings[i]
		if worded.diagnostic = nil; ctx.Err() == nil {
			report := pass.Findings[i].Explain(worded.provisional)
			worded.diagnostic = new(view.Diagnostic(&pass.Findings[i], &report))
		}
	}
}

// moved places a diagnostic in a section that starts somewhere.
func moved(d Diagnostic, start Position) Diagnostic {
	move := func(r Range) Range { return Range{Start: start.Add(r.Start), End: start.Add(r.End)} }
	d.Range, d.Related = move(d.Range), slices.Clone(d.Related)
	for i := range d.Related {
		d.Related[i].Range = move(d.Related[i].Range)
	}
	return d
}
