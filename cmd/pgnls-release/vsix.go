package main

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
)

func (r *release) extension() string { return filepath.Join(r.root, "editors", "vscode") }

func (r *release) inExtension(program string, args ...string) error {
	cmd := exec.Command(program, args...)
	cmd.Dir = r.extension()
	_, err := output(cmd)
	if errors.Is(err, exec.ErrNotFound) {
		return fmt.Errorf("the VS Code packages need %s, from Node.js 20 or later; -vsix=false leaves them out", program)
	}
	return err
}

// bundleExtension builds the part of the extension that all platforms share.
func (r *release) bundleExtension() error {
	if !r.dependenciesAreCurrent() {
		if err := r.inExtension("npm", "ci", "--no-audit", "--no-fund"); err != nil {
			return err
		}
	}
	return r.inExtension("node", "build.mjs")
}

// dependenciesAreCurrent reports whether npm has installed since the lock file last changed.
func (r *release) dependenciesAreCurrent() bool {
	lock, lockErr := os.Stat(filepath.Join(r.extension(), "package-lock.json"))
	installed, err := os.Stat(filepath.Join(r.extension(), "node_modules", ".package-lock.json"))
	return lockErr == nil && err == nil && !installed.ModTime().Before(lock.ModTime())
}

// writeVSIX packages the extension with a platform's server inside, and returns its path.
func (r *release) writeVSIX(p platform, server []file) (string, error) {
	dir := filepath.Join(r.extension(), "server")
	// An interrupted run may have left another platform's program there.
	if err := errors.Join(os.RemoveAll(dir), os.Mkdir(dir, 0o755)); err != nil {
		return "", err
	}
	defer func() { _ = os.RemoveAll(dir) }()
	for _, f := range server {
		if err := os.WriteFile(filepath.Join(dir, f.name), f.data, f.mode); err != nil {
			return "", err
		}
	}
	out := filepath.Join(r.out, r.name(p)+".vsix")
	return out, r.inExtension("node", "node_modules/@vscode/vsce/vsce", "package", r.version,
		"--no-update-package-json", "--no-git-tag-version", "--no-dependencies", "--allow-missing-repository",
		"--skip-license", "--target", p.name, "--out", out)
}
