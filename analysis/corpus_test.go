package analysis_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/pgnls/pgnls/analysis"
	"github.com/pgnls/pgnls/notation/chess"
	"github.com/pgnls/pgnls/notation/pgn"
	"github.com/pgnls/pgnls/notation/san"
)

func TestRealFiles(t *testing.T) {
	table := corpusFiles(t, "expected.tsv")[0]
	for _, row := range strings.Split(strings.TrimSpace(string(read(t, table))), "\n")[1:] {
		fields := strings.Split(row+"\t\t", "\t")
		t.Run(fields[0], func(t *testing.T) {
			source := read(t, filepath.Join(filepath.Dir(table), fields[0]))
			s := substanceOf(analysis.NewSettings("en"), source)
			if fmt.Sprint(s.games) != fields[1] || fields[2] != "" && (fmt.Sprint(s.plies) != fields[2] || s.errors > 0) {
				t.Errorf("%d games, %d plies, %d errors", s.games, s.plies, s.errors)
			}
			checkFormatting(t, styled(0), source)
			checkFormatting(t, styled(1), source)
		})
	}
}

func TestOtherParsersSuites(t *testing.T) {
	for _, pattern := range []string{"suites/*/*/*/*.pgn", "suites/*/*/*/*/*/*.pgn"} {
		for _, path := range corpusFiles(t, pattern) {
			checkFormatting(t, styled(0), read(t, path))
		}
	}
}

func TestBulk(t *testing.T) {
	if s := substanceOf(analysis.NewSettings("en"), corpus(t, "bulk/*.pgn")); s.games != 32_209 || s.plies != 2_635_875 || s.errors != 0 {
		t.Errorf("%d games, %d plies, %d errors", s.games, s.plies, s.errors)
	}
}

func mainLine(section pgn.Section) (line []ply) {
	var game pgn.Game
	position := chess.Start()
	if game.Parse(section.Text) != nil {
		return nil
	}
	for _, node := range game.Nodes {
		move, err := node.Written.Resolve(&position, san.English())
		if err != nil {
			return nil
		}
		line = append(line, ply{position, move})
		position.Play(move)
	}
	return line
}

// plantSlip gives a move a neighbouring file or rank, the mirrored rank or
// another piece, or drops its origin. It may change nothing.
func plantSlip(m san.Move, random *rand.Rand) san.Move {
	file, rank, step := m.To.File(), m.To.Rank(), 2*random.IntN(2)-1
	switch kind := random.IntN(5); {
	case kind == 0:
		file += step
	case kind == 1:
		rank += step
	case kind == 2:
		rank = 7 - rank
	case kind == 3 && m.Piece != 0:
		role := chess.Knight + (san.English().Role(m.Piece)-chess.Knight+1+chess.Role(random.IntN(4)))%5
		m.Piece = san.English().Letter(role)
	case m.Piece != 0:
		m.File, m.Rank = 0, 0
	}
	if (file|rank)&^7 == 0 {
		m.To = chess.SquareAt(file, rank)
	}
	return m
}

// TestPlantedSlips measures the rates in docs/repair.md; -v prints them.
func TestPlantedSlips(t *testing.T) {
	random, w := rand.New(rand.NewPCG(7, 7)), newWorker(analysis.NewSettings("en"))
	var slips, first, three int
	for i, section := range sections(corpus(t, "bulk/*.pgn")) {
		line := mainLine(section)
		if i%6 != 0 || len(line) <= 30 {
			continue
		}
		words := export(line)
		want := numbered(words)
		for numbered(words) == want {
			at := random.IntN(len(line))
			words[at] = plantSlip(san.Spell(&line[at].before, line[at].move, san.English()), random).String()
		}
		text := numbered(words)
		w.Check(pgn.Section{Text: []byte(text)}, func(f analysis.Finding) {
			if f.Severity != analysis.Error {
				return
			}
			slips++
			_, fixes := f.Explain(analysis.Position{})
			for rank, fix := range fixes[:min(len(fixes), 3)] {
				if applyEdits(text, fix.Edits) == want {
					first, three = first+1-min(rank, 1), three+1
				}
			}
		})
	}
	t.Logf("of %d slips, the first fix repairs %.1f%% and the first three %.2f%%", slips, 100*float64(first)/float64(slips), 100*float64(three)/float64(slips))
	if slips < 4000 || first < slips*97/100 || three < slips*99/100 {
		t.Error("too few are repaired")
	}
}

func TestExportIsPgnExtracts(t *testing.T) {
	path := corpusFiles(t, "bulk/*.pgn")[0]
	if _, err := exec.LookPath("pgn-extract"); err != nil && os.Getenv("CI") != "true" {
		t.Skip("pgn-extract is not on the PATH")
	}
	theirs, err := exec.Command("pgn-extract", "-s", "-w79", path).Output()
	if err != nil {
		t.Fatal(err)
	}
	ours := strings.ReplaceAll(string(formatAll(t, styled(0), read(t, path))), "\r\n", "\n")
	got, want := strings.Split(ours, "\n\n"), strings.Split(string(theirs), "\n\n")
	if len(got) != len(want) {
		t.Fatalf("%d paragraphs, not %d", len(got), len(want))
	}
	for i := 1; i < len(got); i += 2 {
		if got[i] != want[i] {
			t.Fatalf("got\n%s\nwant\n%s", got[i], want[i])
		}
	}
}
