package format

import (
	"bytes"
	"testing"

	"github.com/pgnls/pgnls/analysis/internal/rules"
	"github.com/pgnls/pgnls/notation/pgn"
	"github.com/pgnls/pgnls/notation/san"
)

func TestReadBackRefusesAFaultyPrinter(t *testing.T) {
	refuses(t, "1.e4 e5 2.Nf3 1-0", [][2]string{{"", ""}, {"Nf3", "Nc3"}, {" 2. Nf3", ""}, {"3 1-0", "3 0-1"}, {"3 1-0", "3"}, {"e5", "e5 {}"}})
	refuses(t, "[White \"Blanc\"]\n[ECO \"C20\"]\n\n1.e4! {two words} e5 (1...c5) 2.Nf3 ; remark\n1-0\n", [][2]string{
		{"", ""}, {"Blanc", "Blank"}, {"[ECO \"C20\"]\n", ""}, {"$1", "$2"}, {"two ", ""}, {"two words", "twowords"}, {"words", "wor ds"}, {"words", "word"},
		{"(1... c5) ", ""}, {"(1... c5)", "1... c5"}, {"Nf3", "Nc3"}, {"2. ", "3. "},
		{"; remark", ""}, {"remark\n1-0", "remark 1-0"}, {"\n1-0", "\n0-1"}, {"\n1-0", "\n1-0 1. d4 *"},
	})
}

// refuses has the printer write the second text of each fault for the first.
func refuses(t *testing.T, game string, faults [][2]string) {
	source := []byte(game)
	for _, fault := range faults {
		f := Formatter{Print: func(layout pgn.Layout, out []byte, game *pgn.Game) []byte {
			return bytes.Replace(layout.Append(out, game), []byte(fault[0]), []byte(fault[1]), 1)
		}}
		out, outcome := f.Format(nil, pgn.Section{Text: source}, true, &rules.Options{Notation: san.English()}, &Options{})
		if refused := bytes.Equal(out, source) && outcome.Errors; refused != (fault[0] != "") {
			t.Errorf("with %q for %q, the result is %q", fault[1], fault[0], out)
		}
	}
}
