//go:build editors

package editors_test

import (
	"os"
	"path/filepath"
	"testing"
)

func TestHelix(t *testing.T) {
	require(t, "hx")
	p := newProfile(t)
	p.install(t, "..", "The program", "Helix")
	path := filepath.Join(p.home, "game.pgn")
	if err := os.WriteFile(path, []byte("1.d4 d5 2.Nf3 Nf6 3.Nd2 *\n"), 0o644); err != nil {
		t.Fatal(err)
	}
	helix := p.terminal(t, p.home, "hx", path+":1:21")
	helix.await("ambiguous-move")

	helix.press("Space", "a")
	helix.await("Nbd2")
	helix.press("Enter")
	helix.await("3.Nbd2")

	helix.press("g", "h", "f", "N", `\;`, "Space", "k")
	helix.await("cavalier de g1 en f3")

	helix.press(":w", "Enter")
	helix.await("written")
	contains(t, read(t, path), "[Result \"*\"]\n\n1. d4 d5 2. Nf3 Nf6 3. Nbd2 *\n")
	helix.quit(":q", "Enter")
}
