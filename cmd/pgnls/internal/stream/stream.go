// Package stream runs a command over files: one reader, several workers, and a
// writer that gets their results in order. Memory is bounded by the bytes in flight.
package stream

import (
	"context"
	"errors"
	"io"
	"iter"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/semaphore"

	"github.com/pgnls/pgnls/analysis"
	"github.com/pgnls/pgnls/cmd/pgnls/internal/files"
	"github.com/pgnls/pgnls/notation/pgn"
)

const maxInFlight = 8 << 20

// File is one input.
type File struct {
	// Input is nil if the file could not be opened.
	*files.Input
	Name     string
	Settings *analysis.Settings
	newline  string
}

// Chunk is a run of a file's sections.
type Chunk struct {
	pgn.Batch
	File *File
	// First and Final mark a file's chunks. The final one may be empty, or have an Err.
	First, Final bool
	Err          error
}

// Batch is a chunk and what a worker made of it. Batches are reused, with
// whatever memory their Result holds.
type Batch[Result any] struct {
	Chunk
	Result Result

	size int64
	done chan struct{}
}

// Pipeline is a command's part in a run.
type Pipeline[Result any] struct {
	Jobs int
	// Settings returns those of a file, or why it must be skipped.
	Settings func(path string) (*analysis.Settings, error)
	// Work runs on any goroutine.
	Work func(*analysis.Worker, *Batch[Result])
	// Write gets the batches in order. An error stops the run.
	Write func(*Batch[Result]) error
	// Read counts the bytes read from the disk.
	Read *atomic.Int64

	spare sync.Pool
}

// Run handles every file.
func (p *Pipeline[Result]) Run(paths iter.Seq2[string, error]) error {
	if p.Jobs > 1 {
		return p.runInParallel(paths)
	}
	worker := new(analysis.Worker)
	for batch := range p.batches(paths) {
		p.work(worker, batch)
		if err := p.write(batch); err != nil {
			return err
		}
	}
	return nil
}

func (p *Pipeline[Result]) runInParallel(paths iter.Seq2[string, error]) error {
	ctx, stop := context.WithCancel(context.Background())
	defer stop()
	todo, ordered := make(chan *Batch[Result], 4*p.Jobs), make(chan *Batch[Result], 4*p.Jobs)
	budget := int64(max(maxInFlight, p.Jobs<<19))
	room := semaphore.NewWeighted(budget)
	for range p.Jobs {
		go func() {
			worker := new(analysis.Worker)
			for batch := range todo {
				p.work(worker, batch)
				batch.done <- struct{}{}
			}
		}()
	}
	go func() {
		defer close(todo)
		defer close(ordered)
		for batch := range p.batches(paths) {
			if room.Acquire(ctx, min(batch.size, budget)) != nil {
				return
			}
			select {
			case ordered <- batch:
				todo <- batch
			case <-ctx.Done():
				return
			}
		}
	}()
	for batch := range ordered {
		<-batch.done
		size := min(batch.size, budget)
		if err := p.write(batch); err != nil {
			return err
		}
		room.Release(size)
	}
	return nil
}

func (p *Pipeline[Result]) work(worker *analysis.Worker, batch *Batch[Result]) {
	if batch.File.Settings != nil {
		worker.Configure(batch.File.Settings, batch.File.newline)
	}
	p.Work(worker, batch)
}

func (p *Pipeline[Result]) write(batch *Batch[Result]) error {
	err := p.Write(batch)
	if batch.size <= maxInFlight {
		p.spare.Put(batch)
	}
	return err
}

func (p *Pipeline[Result]) batches(paths iter.Seq2[string, error]) iter.Seq[*Batch[Result]] {
	return func(yield func(*Batch[Result]) bool) {
		for path, err := range paths {
			file := &File{Name: path}
			if path == files.Stdin {
				file.Name = "<stdin>"
			}
			if err == nil {
				file.Settings, err = p.Settings(path)
			}
			if err == nil {
				file.Input, err = files.Open(path, p.Read)
			}
			if !p.readFile(file, err, yield) {
				return
			}
		}
	}
}

func (p *Pipeline[Result]) readFile(file *File, err error, yield func(*Batch[Result]) bool) bool {
	reader := pgn.NewReader(file.Input)
	for first := true; ; first = false {
		batch, _ := p.spare.Get().(*Batch[Result])
		if batch == nil {
			batch = &Batch[Result]{done: make(chan struct{}, 1)}
		}
		if batch.Sections = batch.Sections[:0]; err == nil {
			err = reader.Read(&batch.Batch)
		}
		if err == nil && batch.Last {
			// The next read says whether the input ended or failed.
			if err = reader.Read(new(pgn.Batch)); err != io.EOF {
				batch.Sections = batch.Sections[:len(batch.Sections)-1] // it may be cut short
			}
		}
		batch.File, batch.First, batch.Final, batch.Err, batch.size = file, first, err != nil, nil, int64(len(batch.Text()))
		if !errors.Is(err, io.EOF) {
			batch.Err = err
		}
		if first && len(batch.Sections) > 0 {
			file.newline = analysis.Newline(batch.Text())
		}
		if err != nil && file.Input != nil {
			file.Close()
		}
		if !yield(batch) {
			return false
		} else if err != nil {
			return true
		}
	}
}
