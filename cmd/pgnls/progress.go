package main

import (
	"bufio"
	"os"
	"sync/atomic"
	"time"

	"github.com/schollz/progressbar/v3"

	"github.com/pgnls/pgnls/cmd/pgnls/internal/files"
)

// quietStart is how long a run lasts before it shows its progress.
const quietStart = time.Second

// progress draws a bar on a terminal.
type progress struct {
	paths    []string
	read     *atomic.Int64
	began    time.Time
	terminal bool
	bar      *progressbar.ProgressBar
	drawn    bool
}

func (p *progress) start(paths []string, read *atomic.Int64) {
	*p = progress{paths: paths, read: read, began: time.Now(), terminal: isTerminal(os.Stderr)}
}

// total is the size of the input, or -1 if some of it is a stream.
func (p *progress) total() (size int64) {
	for path := range files.Expand(p.paths) {
		info, err := os.Stat(path)
		if path == files.Stdin || err == nil && !info.Mode().IsRegular() {
			return -1
		} else if err == nil {
			size += info.Size()
		}
	}
	return max(size, 1)
}

// update flushes the output, so that the bar stays below it.
func (p *progress) update(out *bufio.Writer) error {
	if !p.terminal {
		return nil
	}
	err := out.Flush()
	if p.bar == nil && time.Since(p.began) >= quietStart {
		p.bar = progressbar.NewOptions64(p.total(), progressbar.OptionSetWriter(os.Stderr), progressbar.OptionShowBytes(true),
			progressbar.OptionThrottle(100*time.Millisecond), progressbar.OptionClearOnFinish(), progressbar.OptionSetSpinnerChangeInterval(0))
	}
	if p.bar != nil {
		p.drawn, _ = true, p.bar.Set64(p.read.Load())
	}
	return err
}

func (p *progress) clear() {
	if p.drawn {
		p.drawn, _ = false, p.bar.Clear()
	}
}

// Write writes to standard output, from under the bar if they share a terminal.
func (p *progress) Write(text []byte) (int, error) {
	if p.drawn && isTerminal(os.Stdout) {
		p.clear()
	}
	return os.Stdout.Write(text)
}
