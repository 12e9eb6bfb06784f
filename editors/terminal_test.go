//go:build editors

package editors_test

import (
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// terminal is a program running in a tmux server of its own.
type terminal struct {
	t      *testing.T
	socket string
}

func (p profile) terminal(t *testing.T, dir string, command ...string) terminal {
	t.Helper()
	require(t, "tmux")
	term := terminal{t, filepath.Join(p.home, "tmux")}
	args := []string{"-S", term.socket, "-f", "/dev/null", "-u", "new-session", "-d", "-x", "120", "-y", "40", "env"}
	run(t, p.command(t, dir, "tmux", append(args, command...)...))
	t.Cleanup(func() { _ = term.tmux("kill-server").Run() })
	return term
}

func (term terminal) tmux(args ...string) *exec.Cmd {
	return exec.Command("tmux", append([]string{"-S", term.socket}, args...)...)
}

func (term terminal) press(keys ...string) {
	term.t.Helper()
	run(term.t, term.tmux(append([]string{"send-keys"}, keys...)...))
}

// await waits for the screen to show a text.
func (term terminal) await(want string) {
	term.t.Helper()
	eventually(term.t, want, func() string { return run(term.t, term.tmux("capture-pane", "-p")) })
}

// quit presses keys that should end the program, and waits for that, so that it
// is not still writing to its home folder when that is removed.
func (term terminal) quit(keys ...string) {
	term.t.Helper()
	term.press(keys...)
	eventually(term.t, "ended", func() string {
		if term.tmux("has-session").Run() != nil {
			return "ended"
		}
		return "still running"
	})
}

func eventually(t *testing.T, want string, look func() string) {
	t.Helper()
	for deadline := time.Now().Add(2 * time.Minute); ; time.Sleep(50 * time.Millisecond) {
		text := look()
		if strings.Contains(text, want) {
			return
		}
		if time.Now().After(deadline) {
			t.Fatalf("%q is not in:\n%s", want, text)
		}
	}
}
