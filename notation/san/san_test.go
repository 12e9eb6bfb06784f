package san_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	oracle "github.com/corentings/chess/v2"

	"github.com/pgnls/pgnls/notation/chess"
	"github.com/pgnls/pgnls/notation/san"
)

func TestAcceptedForms(t *testing.T) {
	position, err := chess.ParseFEN("r3k3/1P6/2n5/1B1pP3/8/8/8/RN2K1NR w KQq d6 0 1", chess.Standard)
	if err != nil {
		t.Fatal(err)
	}
	for want, forms := range map[string][]string{
		"Nf3":     {"Nf3", "Ng1-f3", "Ng1f3", "g1f3", "Ngf3", "N1f3", "nf3", "♘f3", "♞f3"},
		"Bxc6+":   {"Bc6", "B:c6", "Bc6:", "BxNc6", "Bb5xc6+", "b5c6"},
		"exd6":    {"ed6", "exd6 e.p.", "exd6e.p.", "exd6ep", "e5d6"},
		"bxa8=Q+": {"bxa8Q", "bxa8(Q)", "b7a8q", "ba8=Q"},
		"Be2":     {"be2"},
		"--":      {"--", "---", "Z0"},
	} {
		for _, form := range forms {
			written, err := san.Parse(form)
			move, resolveErr := written.Resolve(&position, san.English())
			if err != nil || resolveErr != nil || san.Spell(&position, move, san.English()).String() != want {
				t.Errorf("%s is not read as %s: %v, %v", form, want, err, resolveErr)
			}
		}
	}
	for form, want := range map[string]error{"bxc6": san.ErrIllegal, "b8": san.ErrIllegal, "0-0": san.ErrIllegal, "exe6": san.ErrIllegal, "Cf3": san.ErrLetter} {
		written, _ := san.Parse(form)
		if _, err := written.Resolve(&position, san.English()); !errors.Is(err, want) {
			t.Errorf("%s: got %v, want %v", form, err, want)
		}
	}
}

// listed drops an underpromotion's check, where the other library repeats the queen's.
func listed(coordinates, spelling string) string {
	if len(coordinates) == 5 && coordinates[4] != 'q' {
		spelling = strings.TrimRight(spelling, "+#")
	}
	return coordinates + " " + spelling
}

// TestAgainstAnotherLibrary compares every legal move and its SAN along random games.
func TestAgainstAnotherLibrary(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 60 {
		ours, theirs := chess.Start(), oracle.StartingPosition()
		for range 200 {
			moves, byText := ours.LegalMoves(nil), map[string]*oracle.Move{}
			var got, want []string
			for _, move := range theirs.ValidMoves() {
				want, byText[move.String()] = append(want, listed(move.String(), oracle.AlgebraicNotation{}.Encode(theirs, &move))), &move
			}
			for _, move := range moves {
				written := san.Spell(&ours, move, san.English())
				if resolved, err := written.Resolve(&ours, san.English()); resolved != move {
					t.Fatalf("%s: %v does not resolve to %v: %v", ours.FEN(), written, move, err)
				}
				got = append(got, listed(move.String(), written.String()))
			}
			if slices.Sort(got); !slices.Equal(got, slices.Sorted(slices.Values(want))) {
				t.Fatalf("%s:\nours   %v\ntheirs %v", ours.FEN(), got, slices.Sorted(slices.Values(want)))
			} else if len(moves) == 0 {
				break
			}
			move := moves[random.IntN(len(moves))]
			ours.Play(move)
			theirs = theirs.Update(byText[move.String()])
		}
	}
}

func FuzzScan(f *testing.F) {
	for _, seed := range []string{"TxCe4", "exd6 e.p.+", "e8(Q)#", "O–O-O", "Крe1", "♞︎f3", "d7d8q"} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, text []byte) {
		move, size := san.Scan(text)
		if size == 0 {
			return
		}
		if again, err := san.Parse(string(text[:size])); err != nil || again != move {
			t.Fatalf("%q alone reads as %v, not %v", text[:size], again, move)
		}
		if same := san.Relabel(nil, text, move); string(same) != string(text) {
			t.Fatalf("relabelling with its own letters gives %q", same)
		}
		position := chess.Start()
		for _, alphabet := range san.Alphabets() {
			if resolved, err := move.Resolve(&position, alphabet); err == nil && !resolved.IsNull() && !slices.Contains(position.LegalMoves(nil), resolved) {
				t.Fatalf("%v resolves to the illegal %v", move, resolved)
			}
		}
	})
}

func ExampleMove_Resolve() {
	position := chess.Start()
	written, _ := san.Parse("Cg1-f3")
	move, _ := written.Resolve(&position, san.Lookup("fr"))
	fmt.Println(san.Spell(&position, move, san.English()), san.Spell(&position, move, san.Lookup("de")))
	// Output: Nf3 Sf3
}
