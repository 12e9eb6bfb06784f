package files

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
)

// Replacement is the new content of a file, which takes the old one's place all
// at once or not at all. Nothing touches the disk until something differs.
type Replacement struct {
	input *Input
	// target is where the input's symbolic links lead.
	target string
	// same counts the bytes that were equal before the first difference.
	same int64
	temp *os.File
}

// pending holds the temporary files that an interrupt must remove.
var pending = struct {
	sync.Mutex
	files map[*os.File]bool
}{files: map[*os.File]bool{}}

// Replace starts the replacement of an input.
func Replace(in *Input) (*Replacement, error) {
	switch {
	case in.Compressed:
		return nil, Fault{ID: "cli.compressed"}
	case !in.Info.Mode().IsRegular():
		return nil, Fault{ID: "cli.not-regular"}
	}
	target, err := filepath.EvalSymlinks(in.Path)
	return &Replacement{input: in, target: target}, err
}

// Write adds the next bytes, and is told whether they differ from the original's.
func (r *Replacement) Write(content []byte, differs bool) error {
	if r.temp == nil && !differs {
		r.same += int64(len(content))
		return nil
	} else if r.temp == nil {
		if err := r.begin(); err != nil {
			return err
		}
	}
	_, err := r.temp.Write(content)
	return err
}

func (r *Replacement) begin() error {
	// Renaming needs only the folder to be writable, so the file's own protection is checked here.
	original, err := os.OpenFile(r.target, os.O_RDWR, 0)
	if err == nil {
		defer func() { _ = original.Close() }()
	}
	if errors.Is(err, fs.ErrPermission) || r.input.Info.Mode().Perm()&0o222 == 0 {
		return Fault{ID: "cli.read-only"}
	} else if err != nil {
		return err
	}
	pending.Lock()
	if r.temp, err = os.CreateTemp(filepath.Dir(r.target), ".pgnls-*.tmp"); err == nil {
		pending.files[r.temp] = true
	}
	pending.Unlock()
	if err == nil {
		_, err = io.CopyN(r.temp, original, r.same)
	}
	return err
}

// Commit puts the new content in place, and reports whether there was any.
func (r *Replacement) Commit() (changed bool, err error) {
	if r.temp == nil {
		return false, nil
	}
	defer r.Abandon()
	before := r.input.Info
	keepOwner(r.temp, before)
	if err := errors.Join(r.temp.Chmod(before.Mode()), r.temp.Sync(), r.temp.Close()); err != nil {
		return false, err
	}
	now, err := os.Stat(r.target)
	if err != nil || !os.SameFile(before, now) || now.Size() != before.Size() || !now.ModTime().Equal(before.ModTime()) {
		return false, Fault{ID: "cli.changed"}
	}
	err = os.Rename(r.temp.Name(), r.target)
	return err == nil, err
}

// Abandon leaves the original as it is.
func (r *Replacement) Abandon() {
	pending.Lock()
	defer pending.Unlock()
	if pending.files[r.temp] {
		discard(r.temp)
	}
}

// AbandonAll removes every temporary file, and lets no other be made: the program is ending.
func AbandonAll() {
	pending.Lock()
	for file := range pending.files {
		discard(file)
	}
}

func discard(file *os.File) {
	_, _ = file.Close(), os.Remove(file.Name())
	delete(pending.files, file)
}
