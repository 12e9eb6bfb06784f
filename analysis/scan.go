package analysis

import (
	"context"
	"fmt"
	"runtime"
	"runtime/debug"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/pgnls/pgnls/analysis/internal/editor"
	"github.com/pgnls/pgnls/analysis/internal/rules"
)

// Progress is told, from any goroutine, how much of some long work is done. It may be nil.
type Progress func(done, total int)

// parallel does jobs on every core until they are done or ctx is cancelled. A
// panic comes back to the caller's goroutine.
func (d *Document) parallel(ctx context.Context, jobs int, progress Progress, do func(w *Worker, job int)) error {
	var next, done atomic.Int64
	var failure atomic.Pointer[string]
	work := func() {
		defer func() {
			if cause := recover(); cause != nil {
				failure.Store(new(fmt.Sprintf("%v\n%s", cause, debug.Stack())))
			}
		}()
		w := new(Worker)
		w.Configure(&d.settings, d.lint.Newline)
		for job := int(next.Add(1)) - 1; job < jobs && ctx.Err() == nil; job = int(next.Add(1)) - 1 {
			if do(w, job); progress != nil {
				progress(int(done.Add(1)), jobs)
			}
			if jobs > 2 {
				runtime.Gosched() // a hover must not wait for a time slice to end
			}
		}
	}
	var helpers sync.WaitGroup
	for range min(runtime.GOMAXPROCS(0), jobs/2) - 1 {
		helpers.Go(work)
	}
	work()
	helpers.Wait()
	if cause := failure.Load(); cause != nil {
		panic(*cause)
	}
	return ctx.Err()
}

// collect gathers something from each section of a range, in order and in parallel.
func collect[T any](ctx context.Context, d *Document, r Range, progress Progress, from func(*Worker, placed) []T) ([]T, error) {
	first := d.blockOf(r.Start)
	found := make([][]T, max(0, min(d.blockOf(r.End)+1, len(d.blocks))-first))
	err := d.parallel(ctx, len(found), progress, func(w *Worker, job int) {
		for s := range d.sectionsOf(first + job) {
			if d.touches(s, r) {
				found[job] = append(found[job], from(w, s)...)
			}
		}
	})
	return slices.Concat(found...), err
}

const (
	// A large section is worth keeping analysed between requests.
	largeSection = 16 << 10
	// Only a huge one is worth waiting for while another request has it.
	hugeSection = 1 << 20
)

// passCache keeps the last few large games analysed.
type passCache struct {
	mutex   sync.Mutex
	entries []*cachedPass
}

type cachedPass struct {
	section *section
	// A pass builds some tables when they are first needed, so it serves one request at a time.
	mutex sync.Mutex
	pass  *rules.Pass
}

func (c *passCache) entry(s *section) *cachedPass {
	const capacity = 2
	c.mutex.Lock()
	defer c.mutex.Unlock()
	entry := &cachedPass{section: s}
	if i := slices.IndexFunc(c.entries, func(e *cachedPass) bool { return e.section == s }); i >= 0 {
		entry = c.entries[i]
		c.entries = slices.Delete(c.entries, i, i+1)
	}
	c.entries = append([]*cachedPass{entry}, c.entries[:min(len(c.entries), capacity-1)]...)
	return entry
}

// analyse calls use with a section's analysis, which is valid only meanwhile.
// The worker may be nil.
func (d *Document) analyse(w *Worker, s placed, use func(*rules.Pass)) {
	var entry *cachedPass
	if s.size >= largeSection {
		entry = d.passes.entry(s.section)
	}
	if s.size >= hugeSection {
		entry.mutex.Lock()
	} else if entry == nil || !entry.mutex.TryLock() {
		if w == nil {
			w = new(Worker)
		}
		w.pass.Run(s.pgn(), &d.lint)
		use(&w.pass)
		return
	}
	defer entry.mutex.Unlock()
	if entry.pass == nil {
		pass := new(rules.Pass)
		pass.Run(s.pgn(), &d.lint)
		entry.pass = pass
	}
	use(entry.pass)
}

// view returns what a function makes of a section.
func view[T any](d *Document, w *Worker, s placed, use func(*editor.View) T) (result T) {
	d.analyse(w, s, func(pass *rules.Pass) { result = use(newView(pass, &d.settings, s.start, d.metric)) })
	return result
}

// viewAt is view for the section at a position.
func viewAt[T any](d *Document, p Position, use func(v *editor.View, offset int) T) T {
	s, offset := d.sectionAt(p)
	return view(d, nil, s, func(v *editor.View) T { return use(v, offset) })
}
