package pgn_test

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/pgnls/pgnls/notation/pgn"
	"github.com/pgnls/pgnls/notation/san"
)

func split(text []byte) (parts []string) {
	for len(text) > 0 {
		content, size := pgn.Split(text)
		parts, text = append(parts, [...]string{"", "remarks:", "stray:"}[content]+string(text[:size])), text[size:]
	}
	return parts
}

// In each text, | stands where a section ends.
var boundaries = []string{
	"1. e4 *\n\n|1. d4 1-0| 1. c4 ½-½\n",
	"[Event \"a\"]\n\n\n[Site \"b\"]\n\n1. e4\n\ne5\n|[Event \"c\"]\n|[Event \"d\"]\n*|[FEN \"e\"]",
	"stray:A title\n1. Introduction\n\n|[Event \"a\"] * |remarks:",
	"remarks:% note\n; more\n|{intro} 1. e4 {1-0} (1. d4 1-0) ; 0-1\n*\n",
	"1. e4 {quoted\n[Event \"a\"]\nhere} *\r\n|1. e4 {open\r\n\r\n|[Event \"b\"]\r\n{x} *",
	"1. e4 (1. d4 *\r\r|1. e4 {a {b} 1-0 c} *\r",
	"1. e4 e5\n|Event \"a\"]\n*\n|\ufeff[Event \"b\"] *\n\x1a",
}

func TestBoundaries(t *testing.T) {
	unlabel := strings.NewReplacer("|", "", "stray:", "", "remarks:", "")
	for _, want := range boundaries {
		want = strings.TrimSuffix(want, "|remarks:")
		if got := strings.Join(split([]byte(unlabel.Replace(want))), "|"); got != want {
			t.Errorf("got  %q\nwant %q", got, want)
		}
	}
}

func readAll(source io.Reader) (parts []string, pieces int, err error) {
	reader := pgn.NewReader(source)
	var batch pgn.Batch
	for err = reader.Read(&batch); err == nil; err = reader.Read(&batch) {
		for _, section := range batch.Sections {
			if section.Continuation {
				parts[len(parts)-1] += string(section.Text)
				pieces++
			} else {
				parts = append(parts, [...]string{"", "remarks:", "stray:"}[section.Content]+string(section.Text))
			}
		}
	}
	return parts, pieces, err
}

func TestReaderPassesAHugeGameInPieces(t *testing.T) {
	text := []byte("1. e4 {" + strings.Repeat("é\r\n1-0 ", pgn.MaxSize/7) + "} *\n\n1. d4 *\n")
	parts, pieces, err := readAll(bytes.NewReader(text))
	if err != io.EOF || pieces == 0 || !slices.Equal(parts, split(text)) || len(parts) != 2 {
		t.Errorf("%d sections, %d further pieces, %v", len(parts), pieces, err)
	}
}

func TestReaderReturnsItsSourcesError(t *testing.T) {
	parts, _, err := readAll(io.MultiReader(strings.NewReader("1. e4 *\n1. d4"), iotest.ErrReader(io.ErrUnexpectedEOF)))
	if !errors.Is(err, io.ErrUnexpectedEOF) || len(parts) != 2 {
		t.Errorf("%q, %v", parts, err)
	}
}

func TestDepthLimit(t *testing.T) {
	var game pgn.Game
	for depth, want := range map[int]error{pgn.MaxDepth: nil, pgn.MaxDepth + 1: pgn.ErrTooDeep} {
		if err := game.Parse([]byte("1. e4 " + strings.Repeat("(1. d4 ", depth))); !errors.Is(err, want) {
			t.Errorf("depth %d: %v", depth, err)
		}
	}
}

// FuzzReader repeats its input, so that batches end at many places in it.
func FuzzReader(f *testing.F) {
	for _, seed := range boundaries {
		f.Add([]byte(strings.ReplaceAll(seed, "|", "")))
	}
	f.Fuzz(func(t *testing.T, unit []byte) {
		text := bytes.Repeat(unit, 300_000/max(len(unit), 8))
		if parts, _, _ := readAll(iotest.HalfReader(bytes.NewReader(text))); !slices.Equal(parts, split(text)) {
			t.Error("the reader and Split disagree")
		}
	})
}

func FuzzParse(f *testing.F) {
	for _, seed := range boundaries {
		f.Add([]byte(strings.ReplaceAll(seed, "|", "")))
	}
	f.Add([]byte("[A “b”] 4. ... exd6 e.p.+- $14!? (=) (3…♞f3 0-0)) 1 - 0"))
	f.Fuzz(func(t *testing.T, text []byte) {
		var game pgn.Game
		if game.Parse(text) != nil {
			return
		}
		done := 0
		for _, token := range game.Tokens {
			span := token.Span()
			if span.Start < done || span.End <= span.Start || len(bytes.Trim(text[done:span.Start], " \t\v\r\n")) > 0 {
				t.Fatalf("the token %v follows byte %d", span, done)
			}
			done = span.End
		}
		if len(bytes.Trim(text[done:], " \t\v\r\n")) > 0 {
			t.Fatalf("%q is in no token", text[done:])
		}
		for i, node := range game.Nodes {
			if game.Tokens[node.Token].Value != int32(i) || node.Parent >= int32(i) {
				t.Fatalf("node %d is out of place", i)
			}
		}
	})
}

func ExampleReader() {
	reader := pgn.NewReader(strings.NewReader("[White \"Blanc\"]\n1. e4 e5 (1... c5) 2. Nf3 *"))
	var batch pgn.Batch
	var game pgn.Game
	for reader.Read(&batch) == nil {
		for _, section := range batch.Sections {
			if section.Content != pgn.GameText || game.Parse(section.Text) != nil {
				continue
			}
			position, _ := game.Start()
			for _, node := range game.Nodes {
				if move, err := node.Written.Resolve(&position, san.English()); err == nil && node.Depth == 0 {
					position.Play(move)
				}
			}
			fmt.Println(game.Value(game.Tag(pgn.WhiteKey)), position.FEN())
		}
	}
	// Output: Blanc rnbqkbnr/pppp1ppp/8/4p3/4P3/5N2/PPPP1PPP/RNBQKB1R b KQkq - 1 2
}

func ExampleLayout_Append() {
	var game pgn.Game
	if game.Parse([]byte("e4! e5 (c5 Nf3) Nf3 *")) == nil {
		fmt.Printf("%s", pgn.Layout{Indent: true}.Append(nil, &game))
	}
	// Output:
	// 1. e4 $1 e5
	//   (1... c5 2. Nf3)
	// 2. Nf3 *
}
