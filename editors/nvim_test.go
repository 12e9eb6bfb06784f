package editors_test

import (
	"path/filepath"
	"testing"
)

// TestNeovim installs the server and the plugin with the manual's own lines, and
// runs each file of nvim/test in a headless Neovim that has no configuration.
func TestNeovim(t *testing.T) {
	requireNeovim(t)
	dependOnSources(t)
	p := newProfile(t)
	p.install(t, "..", "The program", "Neovim")
	for _, name := range []string{"editing", "commands", "board"} {
		t.Run(name, func(t *testing.T) {
			script := name + "_test.lua"
			// -u NORC, because -l alone would load no plugins.
			out := run(t, p.command(t, filepath.Join("nvim", "test"), "nvim", "--headless", "-n", "-u", "NORC", "-l", script))
			contains(t, out, "ok   ")
			t.Log(out)
		})
	}
}

// TestNeovimRuntimePath checks the other way to install: the folder, left where it is.
func TestNeovimRuntimePath(t *testing.T) {
	requireNeovim(t)
	dependOnSources(t)
	p := newProfile(t)
	p.install(t, "..", "The program")
	out := run(t, p.command(t, ".", "nvim", "--clean", "--headless", "-n", "examples/scoresheet.pgn",
		"--cmd", "lua vim.opt.runtimepath:prepend(vim.fn.getcwd() .. '/nvim')",
		"-c", "lua vim.wait(30000, function() return #vim.diagnostic.get(0) > 0 end)",
		"-c", "lua for _, d in ipairs(vim.diagnostic.get(0)) do print(d.code) end",
		"-c", "qall!"))
	contains(t, out, "illegal-move")
	contains(t, out, "ambiguous-move")
}
