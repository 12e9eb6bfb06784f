package main

import (
	"bytes"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

const serverPackage = "github.com/pgnls/pgnls/cmd/pgnls"

// file is a member of an archive or of a VS Code package.
type file struct {
	name string // with slashes
	mode fs.FileMode
	data []byte
}

// compile returns a platform's program, and the licences that must travel with it.
func (r *release) compile(p platform) ([]file, error) {
	dir, err := os.MkdirTemp("", "pgnls-release")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(dir) }()
	path := filepath.Join(dir, p.program())
	_, err = r.goTool(p, "build", "-trimpath", "-ldflags", "-s -w -X main.version="+r.version, "-o", path, serverPackage)
	if err != nil {
		return nil, err
	}
	program, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	licences, err := r.licences(p)
	return []file{{p.program(), 0o755, program}, {"LICENSES.txt", 0o644, licences}}, err
}

func (r *release) goTool(p platform, args ...string) (string, error) {
	cmd := exec.Command("go", args...)
	cmd.Dir = r.root
	cmd.Env = append(os.Environ(), "CGO_ENABLED=0", "GOOS="+p.goos, "GOARCH="+p.goarch)
	return output(cmd)
}

var licenceName = regexp.MustCompile(`(?i)^(licen[cs]e|copying|notice)`)

// licences gathers the licence of every module that is linked into the program.
func (r *release) licences(p platform) ([]byte, error) {
	list, err := r.goTool(p, "list", "-deps", "-f", "{{with .Module}}{{.Path}} {{.Dir}}{{end}}", serverPackage)
	if err != nil {
		return nil, err
	}
	var all bytes.Buffer
	for _, module := range slices.Compact(slices.Sorted(strings.SplitSeq(list, "\n"))) {
		name, dir, _ := strings.Cut(module, " ")
		entries, err := os.ReadDir(dir)
		if err != nil {
			return nil, err
		}
		entries = slices.DeleteFunc(entries, func(e fs.DirEntry) bool {
			return e.IsDir() || !licenceName.MatchString(e.Name())
		})
		if len(entries) == 0 {
			return nil, fmt.Errorf("module %s has no licence file", name)
		}
		for _, entry := range entries {
			text, err := os.ReadFile(filepath.Join(dir, entry.Name()))
			if err != nil {
				return nil, err
			}
			fmt.Fprintf(&all, "==== %s: %s ====\n\n%s\n", name, entry.Name(), text)
		}
	}
	return all.Bytes(), nil
}
