// Package editors_test drives real editors. The tests that need more than Go and
// Neovim have the build tag "editors", and .ci/editors runs them.
package editors_test

import (
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"
)

// require skips the test if a tool is missing, except in CI, which must have it.
func require(t *testing.T, tool string) {
	t.Helper()
	if runtime.GOOS == "windows" {
		t.Skip("the install lines under test are for a Unix shell")
	}
	if _, err := exec.LookPath(tool); err != nil {
		lack(t, err.Error())
	}
}

func lack(t *testing.T, reason string) {
	t.Helper()
	if os.Getenv("CI") == "true" {
		t.Fatal(reason)
	}
	t.Skip(reason)
}

func requireNeovim(t *testing.T) {
	t.Helper()
	require(t, "nvim")
	if exec.Command("nvim", "--clean", "--headless", "-c", `if has("nvim-0.11") | quit | else | cquit | endif`).Run() != nil {
		lack(t, "nvim is older than 0.11")
	}
}

// profile is a throwaway home folder, whose bin comes first on PATH.
type profile struct {
	home string
	env  []string
}

func newProfile(t *testing.T) profile {
	t.Helper()
	home := t.TempDir()
	env := os.Environ()
	// Go keeps its real settings and caches, which it would look for under the new home.
	keep := []string{"GOENV", "GOCACHE", "GOMODCACHE", "GOPATH"}
	values := run(t, exec.Command("go", append([]string{"env"}, keep...)...))
	for i, value := range strings.Split(values, "\n")[:len(keep)] {
		env = append(env, keep[i]+"="+value)
	}
	bin := filepath.Join(home, "bin")
	return profile{home, append(env,
		"HOME="+home, "GOBIN="+bin, "PATH="+bin+":"+os.Getenv("PATH"), "LANG=C.UTF-8", "LC_ALL=C.UTF-8",
		"NVIM_APPNAME=nvim", "XDG_CONFIG_HOME="+home+"/.config", "XDG_DATA_HOME="+home+"/.local/share",
		"XDG_STATE_HOME="+home+"/.local/state", "XDG_CACHE_HOME="+home+"/.cache")}
}

func (p profile) command(t *testing.T, dir, program string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(t.Context(), program, args...)
	cmd.Dir, cmd.Env = dir, p.env
	return cmd
}

// install runs, in dir, the first shell block under each of these headings of docs/editors.md.
func (p profile) install(t *testing.T, dir string, headings ...string) {
	t.Helper()
	manual := read(t, "../docs/editors.md")
	for _, heading := range headings {
		block := regexp.MustCompile("(?s)# " + heading + "\n.*?```sh\n(.*?)```").FindStringSubmatch(manual)
		if block == nil {
			t.Fatalf("docs/editors.md has no install lines under %q", heading)
		}
		run(t, p.command(t, dir, "sh", "-ec", block[1]))
	}
}

// dependOnSources makes go test, which cannot see what other programs read, run
// the test again when the server or the plugin changes.
func dependOnSources(t *testing.T) {
	t.Helper()
	for _, dir := range []string{"../cmd", "../lsp", "../analysis", "../notation", "nvim"} {
		if err := filepath.WalkDir(dir, func(_ string, _ fs.DirEntry, err error) error { return err }); err != nil {
			t.Fatal(err)
		}
	}
}

func run(t *testing.T, cmd *exec.Cmd) string {
	t.Helper()
	out, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%s: %v\n%s", cmd, err, out)
	}
	return string(out)
}

func read(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func contains(t *testing.T, text, want string) {
	t.Helper()
	if !strings.Contains(text, want) {
		t.Errorf("%q is not in:\n%s", want, text)
	}
}
