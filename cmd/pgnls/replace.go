package main

import (
	"bytes"

	"github.com/pgnls/pgnls/cmd/pgnls/internal/files"
	"github.com/pgnls/pgnls/cmd/pgnls/internal/stream"
)

// replacer writes the batches of one file after another in place.
type replacer struct {
	*run
	current *files.Replacement
}

// write takes a chunk's new text, and reports whether that completed a change of its file.
func (p *replacer) write(chunk *stream.Chunk, text []byte) (changed bool) {
	file, final := chunk.File, chunk.Final
	var err error
	if chunk.First && file.Input != nil {
		if p.current, err = files.Replace(file.Input); err == nil {
			err = p.current.Write(file.Encoding.Mark, false)
		}
	}
	if p.current != nil && err == nil && chunk.Err == nil {
		if err = p.current.Write(file.Encoding.Encode(text), !bytes.Equal(text, chunk.Text())); err == nil && final {
			if err = p.current.Write(file.Encoding.Tail, false); err == nil {
				changed, err = p.current.Commit()
			}
		}
	}
	if err != nil {
		p.fail(file, err)
	}
	if err != nil || final {
		p.abandon()
	}
	return changed
}

func (p *replacer) abandon() {
	if p.current != nil {
		p.current.Abandon()
		p.current = nil
	}
}
