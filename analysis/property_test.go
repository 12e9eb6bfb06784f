package analysis_test

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/pgnls/pgnls/analysis"
	"github.com/pgnls/pgnls/notation/chess"
	"github.com/pgnls/pgnls/notation/pgn"
	"github.com/pgnls/pgnls/notation/san"
)

// TestMain seeds the properties, unless -rapid.seed chooses otherwise.
func TestMain(m *testing.M) {
	os.Args = slices.Insert(os.Args, 1, "-rapid.seed=1", "-rapid.checks=400", "-rapid.nofailfile")
	os.Exit(m.Run())
}

// ply is a move with the position before it.
type ply struct {
	before chess.Position
	move   chess.Move
}

func randomLine(t *rapid.T, position chess.Position, least, most int) (line []ply) {
	for range rapid.IntRange(least, most).Draw(t, "plies") {
		moves := position.LegalMoves(nil)
		if len(moves) == 0 {
			break
		}
		move := moves[rapid.Uint32().Draw(t, "move")*2654435761>>8%uint32(len(moves))]
		line = append(line, ply{position, move})
		position.Play(move)
	}
	return line
}

// anyForm writes a move in one of the ways that people do.
func anyForm(t *rapid.T, p ply, alphabet *san.Alphabet) string {
	m := san.Spell(&p.before, p.move, alphabet)
	if _, castles := p.move.Castling(); castles {
		return strings.ReplaceAll(m.String(), "O", rapid.SampledFrom([]string{"O", "0", "o"}).Draw(t, "ring"))
	}
	switch from := p.move.From().String(); rapid.IntRange(0, 9).Draw(t, "form") {
	case 1:
		m.File, m.Rank = from[0], from[1]
	case 2:
		m.Marks &^= san.Capture
	case 3:
		m.Marks &^= san.Check | san.Mate
	case 4:
		m.Captured = alphabet.Letter(p.before.Captured(p.move))
	case 5:
		return strings.NewReplacer("x", ":", "=", "", "#", "++").Replace(m.String())
	case 6:
		return p.move.String()[:4] + alphabet.Letter(p.move.Promotion()).String()
	}
	if p.move.IsEnPassant() {
		m.Marks |= san.EnPassant
	}
	return m.String()
}

func numbered(words []string) string {
	var text strings.Builder
	for i, word := range words {
		if i%2 == 0 {
			fmt.Fprintf(&text, "%d. ", i/2+1)
		}
		text.WriteString(word + " ")
	}
	return text.String() + "*"
}

func export(line []ply) (words []string) {
	for _, p := range line {
		words = append(words, san.Spell(&p.before, p.move, san.English()).String())
	}
	return words
}

func movetext(text string) string { return strings.Join(strings.Fields(withoutUnknownTags(text)), " ") }

func hasCode(o open, wanted func(analysis.Diagnostic) bool) bool {
	return slices.ContainsFunc(o.diagnostics(), wanted)
}

func isError(d analysis.Diagnostic) bool { return d.Severity == analysis.Error }

// isEnglish reports whether a game is legal with English letters alone, which
// the contract then reads as English whatever was meant.
func isEnglish(words []string) bool {
	position := chess.Start()
	for _, word := range words {
		written, err := san.Parse(word)
		move, resolveErr := written.Resolve(&position, san.English())
		if err != nil || resolveErr != nil {
			return false
		}
		position.Play(move)
	}
	return true
}

func TestAnyAlphabetAndFormIsReadOrReported(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		line, alphabet := randomLine(t, chess.Start(), 1, 120), rapid.SampledFrom(san.Alphabets()).Draw(t, "alphabet")
		settings := analysis.NewSettings("en")
		// Another alphabet than the notation's needs a game long enough to show it.
		if len(line) < 40 || rapid.Bool().Draw(t, "own notation") {
			settings.Apply(map[string]any{"notation": alphabet.Code()})
		}
		var words []string
		for _, p := range line {
			words = append(words, anyForm(t, p, alphabet))
		}
		o := openText(numbered(words), settings)
		if got := movetext(o.formatted()); got != numbered(export(line)) && !hasCode(o, isError) && (!isEnglish(words) || alphabet == san.English()) {
			t.Fatalf("%s\nis misread as\n%s", o.text, got)
		}
	})
}

func TestAGameSavedHalfwayGoesOnInFrench(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		line := randomLine(t, chess.Start(), 2, 100)
		words := export(line)
		for i := rapid.IntRange(1, len(line)-1).Draw(t, "saved at"); i < len(line); i++ {
			words[i] = anyForm(t, line[i], san.Lookup("fr"))
		}
		o := openText(numbered(words), analysis.NewSettings("en"))
		if got := movetext(o.formatted()); got != numbered(export(line)) && !hasCode(o, isError) && !isEnglish(words) {
			t.Fatalf("%s\nis misread as\n%s", o.text, got)
		}
	})
}

// A typo may make another legal game, but must change no other move's piece.
func TestOneTypoNeverChangesTheLanguage(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		line, alphabet := randomLine(t, chess.Start(), 30, 100), san.Lookup(rapid.SampledFrom([]string{"en", "fr"}).Draw(t, "alphabet"))
		var words []string
		for _, p := range line {
			words = append(words, san.Spell(&p.before, p.move, alphabet).String())
		}
		at := rapid.IntRange(0, len(words)-1).Draw(t, "word")
		typo := []byte(words[at])
		typo[rapid.IntRange(0, len(typo)-1).Draw(t, "character")] = rapid.SampledFrom([]byte("ABCDFKLNQRSTVabcdefgh12345678")).Draw(t, "typo")
		words[at] = string(typo)
		o := openText(numbered(words), analysis.NewSettings("en"))
		if hasCode(o, isError) || isEnglish(words) {
			return
		}
		var game pgn.Game
		if err := game.Parse([]byte(o.formatted())); err != nil || len(game.Nodes) != len(line) {
			return // the typo made a number of the move
		}
		for i, node := range game.Nodes {
			if i != at && node.Written.Piece != san.Spell(&line[i].before, line[i].move, san.English()).Piece {
				t.Fatalf("%s\nis misread as\n%s", o.text, game.Text)
			}
		}
	})
}

func randomTree(t *rapid.T, position chess.Position, depth int, notes *int) string {
	var text strings.Builder
	note := func() {
		if *notes++; rapid.IntRange(0, 3).Draw(t, "note") == 0 {
			fmt.Fprintf(&text, rapid.SampledFrom([]string{"{note%d} ", "; note%d\n", "\n%%note%d\n", "$%d "}).Draw(t, "kind"), *notes%200)
		}
	}
	note()
	for _, p := range randomLine(t, position, 1, 5) {
		fmt.Fprintf(&text, "%d%s %v ", p.before.Ply()/2+1, "..."[:1+p.before.Ply()%2*2], san.Spell(&p.before, p.move, san.English()))
		for note(); depth < 3 && rapid.IntRange(0, 2).Draw(t, "variation") == 0; note() {
			text.WriteString("(" + randomTree(t, p.before, depth+1, notes) + ") ")
		}
	}
	return text.String()
}

// linesAndNotes lists the path to each move, and every comment and NAG.
func linesAndNotes(text string) (all []string) {
	var game pgn.Game
	if game.Parse([]byte(text)) != nil || !game.WellFormed() || game.Misnumbered() {
		return nil
	}
	paths := []string{""}
	for _, node := range game.Nodes {
		paths = append(paths, paths[node.Parent+1]+" "+node.Written.String())
	}
	for _, token := range game.Tokens {
		if token.Kind >= pgn.NAG && token.Kind <= pgn.Escape {
			all = append(all, string(game.Bytes(token.Span())))
		}
	}
	return slices.Sorted(slices.Values(append(all, paths...)))
}

func TestPromotingKeepsLinesAndComments(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		o := openText("[Event \"?\"]\n\n"+randomTree(t, chess.Start(), 0, new(int))+"*\n", analysis.NewSettings("en"))
		for offset, c := range o.text {
			if c != '(' || rapid.IntRange(0, 3).Draw(t, "skip") > 0 {
				continue
			}
			promoted := applyEdits(o.text, o.Refactorings(positionOf(o.text, offset))[0].Edits)
			if !slices.Equal(linesAndNotes(promoted), linesAndNotes(o.text)) {
				t.Fatalf("promoting at %d turns\n%s\ninto\n%s", offset, o.text, promoted)
			}
		}
	})
}
