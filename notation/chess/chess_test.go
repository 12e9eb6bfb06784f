package chess_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/pgnls/pgnls/notation/chess"
)

func perft(p *chess.Position, depth int) (count int) {
	var room [256]chess.Move
	moves := p.LegalMoves(room[:0])
	if depth == 1 {
		return len(moves)
	}
	for _, move := range moves {
		after := *p
		after.Play(move)
		count += perft(&after, depth-1)
	}
	return count
}

func TestPerftFromTheStart(t *testing.T) {
	start := chess.Start()
	if got := perft(&start, 5); got != 4_865_609 {
		t.Errorf("perft 5 is %d", got)
	}
}

func TestPerftOfTheCorpus(t *testing.T) {
	const maxNodes = 60_000
	paths, _ := filepath.Glob(filepath.Join(os.Getenv("PGNLS_CORPUS"), "perft", "*.perft"))
	if len(paths) == 0 && os.Getenv("CI") != "true" || testing.Short() {
		t.Skip("this needs PGNLS_CORPUS, and no -short")
	}
	counted := 0
	for _, path := range paths {
		content, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		var position chess.Position
		for line := range strings.Lines(string(content)) {
			var depth, want int
			if fen, found := strings.CutPrefix(line, "epd "); found {
				if position, err = chess.ParseFEN(fen, chess.Chess960); err != nil {
					t.Fatalf("%s: %v", fen, err)
				}
				checkAdvance(t, &position)
			} else if _, err := fmt.Sscanf(line, "perft %d %d", &depth, &want); err == nil && want <= maxNodes {
				if counted++; perft(&position, depth) != want {
					t.Errorf("%s: perft %d is not %d", position.FEN(), depth, want)
				}
			}
		}
	}
	if t.Logf("%d counts", counted); counted == 0 {
		t.Error("no counts were read")
	}
}

func TestFENErrors(t *testing.T) {
	for fen, want := range map[string]error{
		"":                                 chess.ErrBoard,
		"4k3/8/8/8/8/8/8/4K4 w - - 0 1":    chess.ErrBoard,
		"4k3/8/8/8/8/8/8/4K3 w":            chess.ErrFields,
		"4k3/8/8/8/8/8/8/4K3 x - - 0 1":    chess.ErrTurn,
		"4k3/8/8/8/8/8/8/4K3 w Z - 0 1":    chess.ErrCastling,
		"4k3/8/8/8/8/8/8/4K3 w - e4 0 1":   chess.ErrEnPassant,
		"4k3/8/8/8/8/8/8/4K3 w - - 0 x":    chess.ErrCounters,
		"8/8/8/8/8/8/8/4K3 w - - 0 1":      chess.ErrKings,
		"P3k3/8/8/8/8/8/8/4K3 w - - 0 1":   chess.ErrPawnRank,
		"R3k3/8/8/8/8/8/8/4K3 w - - 0 1":   chess.ErrOppositeCheck,
		"4k3/8/8/8/8/8/8/4K3 w KQkq - 0 0": nil,
	} {
		if _, err := chess.ParseFEN(fen, chess.Standard); !errors.Is(err, want) {
			t.Errorf("%q: got %v, want %v", fen, err, want)
		}
	}
}

// checkAdvance requires the short cut to do what the long way does, or nothing.
func checkAdvance(t *testing.T, position *chess.Position) {
	for role := range chess.King + 1 {
		for to := range chess.NoSquare {
			for _, from := range []chess.SquareSet{chess.AllSquares, chess.FileSet(to.File()), chess.FileSet(to.File() + 1)} {
				got, want := *position, *position
				move := got.Advance(role, from, to)
				found, _ := want.Find(role, from, to, chess.NoRole)
				if move != chess.NoMove && move == found {
					want.Play(found)
				}
				if got != want {
					t.Fatalf("%s: %v is not %v", position.FEN(), move, found)
				}
			}
		}
	}
}

func FuzzFEN(f *testing.F) {
	f.Add("r3k2r/p1ppqpb1/bn2pnp1/3PN3/Pp2P3/2N2Q1p/1PPBBPPP/R3K2R b KQkq a3 0 1", false)
	f.Add("1r2k3/pppppppp/8/8/8/8/PPPPPPPP/4R1KR w HEb -", true)
	f.Fuzz(func(t *testing.T, fen string, shuffled bool) {
		variant := map[bool]chess.Variant{true: chess.Chess960}[shuffled]
		position, err := chess.ParseFEN(fen, variant)
		if err != nil {
			return
		}
		if again, err := chess.ParseFEN(position.FEN(), variant); err != nil || !again.Repeats(&position) {
			t.Fatalf("%q does not read back: %v", position.FEN(), err)
		}
		checkAdvance(t, &position)
		for _, move := range position.LegalMoves(nil) {
			after := position
			after.Play(move)
			// Reading the FEN works out the checks and pins afresh.
			fresh, err := chess.ParseFEN(after.FEN(), variant)
			if errors.Is(err, chess.ErrCounters) {
				continue
			} else if err != nil || fresh.Checkers() != after.Checkers() || perft(&fresh, 1) != perft(&after, 1) {
				t.Fatalf("%v leads to %q: %v", move, after.FEN(), err)
			}
		}
	})
}

func ExamplePosition_Find() {
	position := chess.Start()
	move, _ := position.Find(chess.Knight, chess.AllSquares, chess.ParseSquare("f3"), chess.NoRole)
	position.Play(move)
	fmt.Println(move, position.FEN())
	// Output: g1f3 rnbqkbnr/pppppppp/8/8/8/5N2/PPPPPPPP/RNBQKB1R b KQkq - 1 1
}
