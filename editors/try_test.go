//go:build editors

package editors_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

func TestTryNeovim(t *testing.T) {
	requireNeovim(t)
	before := read(t, "examples/scoresheet.pgn")
	nvim := newProfile(t).terminal(t, ".", "./try", "nvim")
	nvim.await("cavalier de g1 en f3")
	nvim.press(":%s/Cd6/Cd5/ | write", "Enter")
	nvim.await("Nd5#")
	nvim.quit(":qall", "Enter")
	if read(t, "examples/scoresheet.pgn") != before {
		t.Error("the trial changed the example in the clone")
	}
}

// Desktop VS Code is not to be had in CI, so a script stands in for its command.
// vscode/test checks that such a package works.
func TestTryVSCode(t *testing.T) {
	require(t, "npm")
	p := newProfile(t)
	bin := filepath.Join(p.home, "bin")
	script := "#!/bin/sh\nfor arg; do if [ -f \"$arg\" ]; then echo \"given ${arg##*.}\"; else echo \"$arg\"; fi; done\n"
	if err := os.Mkdir(bin, 0o755); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(filepath.Join(bin, "code"), []byte(script), 0o755); err != nil {
		t.Fatal(err)
	}
	out := run(t, p.command(t, ".", "./try", "vscode"))
	for _, want := range []string{"--user-data-dir", "--extensions-dir", "--install-extension\ngiven vsix", "--wait\ngiven pgn"} {
		contains(t, out, want)
	}
}

func TestTrySaysHowToGetAMissingEditor(t *testing.T) {
	bin := t.TempDir()
	dirname, err := exec.LookPath("dirname")
	if err != nil {
		t.Fatal(err)
	}
	if err := os.Symlink(dirname, filepath.Join(bin, "dirname")); err != nil {
		t.Fatal(err)
	}
	for editor, want := range map[string]string{"nvim": "neovim.io", "vscode": "code.visualstudio.com", "emacs": "usage:"} {
		cmd := exec.Command("bash", "try", editor)
		cmd.Env = []string{"PATH=" + bin}
		out, _ := cmd.CombinedOutput()
		contains(t, string(out), want)
		if status := cmd.ProcessState.ExitCode(); status != 2 {
			t.Errorf("try %s exited with %d, want 2", editor, status)
		}
	}
}
