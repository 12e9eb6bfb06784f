// Package files finds, opens and replaces PGN files, whatever their compression
// and encoding.
package files

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"io/fs"
	"iter"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"
)

// Stdin is the path of standard input.
const Stdin = "-"

// Fault is a failure that has a message in the catalogue. Cause may be nil.
type Fault struct {
	ID    string
	Cause error
}

func (f Fault) Error() string { return f.ID }

// Expand lists the files that paths name: for a folder, every .pgn below it.
func Expand(paths []string) iter.Seq2[string, error] {
	return func(yield func(string, error) bool) {
		for _, root := range paths {
			if info, err := os.Stat(root); root == Stdin || err != nil || !info.IsDir() {
				if !yield(root, nil) {
					return
				}
				continue
			}
			// The separator makes the walk enter a link to a folder.
			stopped := filepath.WalkDir(root+string(filepath.Separator), func(path string, entry fs.DirEntry, err error) error {
				if (err != nil || !entry.IsDir() && strings.EqualFold(filepath.Ext(path), ".pgn")) && !yield(filepath.Clean(path), err) {
					return io.EOF
				}
				return nil
			})
			if stopped != nil {
				return
			}
		}
	}
}

// Input is an open file, which reads as UTF-8 or Windows-1252 with no byte order mark.
type Input struct {
	io.Reader
	Path       string
	Encoding   *Encoding
	Compressed bool
	// Info is the state of the file when it was opened.
	Info  fs.FileInfo
	close []func()
}

const sniffSize = 4096

// Open opens a file or standard input, and adds the bytes that it reads to a count.
func Open(path string, count *atomic.Int64) (in *Input, err error) {
	in = &Input{Path: path}
	file := os.Stdin
	if path != Stdin {
		if file, err = os.Open(path); err != nil {
			return nil, err
		}
		in.close = append(in.close, func() { _ = file.Close() })
	}
	if in.Info, err = file.Stat(); err == nil {
		err = in.decode(bufio.NewReaderSize(counter{file, count}, sniffSize))
	}
	if err != nil {
		in.Close()
		return nil, err
	}
	return in, nil
}

// Close releases the file.
func (in *Input) Close() {
	for _, release := range in.close {
		release()
	}
}

func (in *Input) decode(source *bufio.Reader) error {
	head, err := source.Peek(sniffSize)
	if err != nil && err != io.EOF {
		return err
	}
	if !in.Compressed {
		if archive, err := in.decompress(head, source); err != nil {
			return Fault{"cli.truncated", err}
		} else if in.Compressed = archive != nil; in.Compressed {
			return in.decode(bufio.NewReaderSize(archiveErrors{archive}, sniffSize))
		}
	}
	if in.Encoding = encodingOf(head); in.Encoding.order == nil {
		if fault := binaryFault(head); fault != "" {
			return Fault{ID: fault}
		}
	}
	_, err = source.Discard(len(in.Encoding.Mark))
	in.Reader = in.Encoding.decoder(source)
	return err
}

// decompress goes by the content, so that a pipe works too. It returns nil for plain text.
func (in *Input) decompress(head []byte, source io.Reader) (io.Reader, error) {
	switch {
	case bytes.HasPrefix(head, []byte("\x1f\x8b")):
		return gzip.NewReader(source)
	// Lichess's dumps start with a skippable frame.
	case bytes.HasPrefix(head, []byte("\x28\xb5\x2f\xfd")), len(head) > 4 && head[0]&0xf0 == 0x50 && string(head[1:4]) == "\x2a\x4d\x18":
		archive, err := zstd.NewReader(source, zstd.WithDecoderConcurrency(2), zstd.WithDecoderMaxWindow(1<<31))
		if err == nil {
			in.close = append(in.close, archive.Close)
		}
		return archive, err
	}
	return nil, nil
}

// binaryFault tolerates a few control characters, which the rules then point at.
func binaryFault(head []byte) string {
	controls, nuls := 0, [2]int{}
	for i, c := range bytes.TrimRight(head, "\x00") {
		if c < '\t' || c > '\r' && c < ' ' && c != 0x1a && c != 0x1b {
			controls++
		}
		if c == 0 {
			nuls[i&1]++
		}
	}
	switch {
	case max(nuls[0], nuls[1]) > 2+len(head)/3 && min(nuls[0], nuls[1]) <= len(head)/64:
		return "cli.no-bom"
	case controls >= 8 && controls > len(head)/32, len(head) > 0 && len(bytes.Trim(head, "\x00")) == 0,
		bytes.HasPrefix(head, []byte("%PDF-")), bytes.HasPrefix(head, []byte("PK\x03\x04")):
		return "cli.binary"
	}
	return ""
}

type counter struct {
	io.Reader
	count *atomic.Int64
}

func (c counter) Read(buffer []byte) (int, error) {
	size, err := c.Reader.Read(buffer)
	c.count.Add(int64(size))
	return size, err
}

// archiveErrors names the archive as the cause of its failures.
type archiveErrors struct{ io.Reader }

func (a archiveErrors) Read(buffer []byte) (int, error) {
	size, err := a.Reader.Read(buffer)
	if err != nil && err != io.EOF && !errors.As(err, new(*fs.PathError)) {
		err = Fault{"cli.truncated", err}
	}
	return size, err
}
