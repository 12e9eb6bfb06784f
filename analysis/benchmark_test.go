package analysis_test

import (
	"bytes"
	"context"
	"os"
	"path/filepath"
	"testing"

	"github.com/pgnls/pgnls/analysis"
	"github.com/pgnls/pgnls/notation/pgn"
)

// corpus joins the files that match a pattern in the folder that PGNLS_CORPUS names.
func corpus(tb testing.TB, pattern string) []byte {
	var all []byte
	for _, path := range corpusFiles(tb, pattern) {
		all = append(append(all, read(tb, path)...), "\r\n"...)
	}
	return all
}

func corpusFiles(tb testing.TB, pattern string) []string {
	tb.Helper()
	if testing.Short() {
		tb.Skip("the corpus is too slow for -short")
	}
	paths, _ := filepath.Glob(filepath.Join(os.Getenv("PGNLS_CORPUS"), pattern))
	if len(paths) == 0 && os.Getenv("CI") == "true" {
		tb.Fatalf("PGNLS_CORPUS has no %s", pattern)
	} else if len(paths) == 0 {
		tb.Skipf("PGNLS_CORPUS has no %s", pattern)
	}
	return paths
}

func read(tb testing.TB, path string) []byte {
	tb.Helper()
	content, err := os.ReadFile(path)
	if err != nil {
		tb.Fatal(err)
	}
	return bytes.TrimPrefix(content, []byte("\ufeff"))
}

func sections(source []byte) (all []pgn.Section) {
	for len(source) > 0 {
		content, size := pgn.Split(source)
		all, source = append(all, pgn.Section{Text: source[:size:size], Content: content}), source[size:]
	}
	return all
}

func newWorker(settings analysis.Settings) *analysis.Worker {
	w := new(analysis.Worker)
	w.Configure(&settings, "\n")
	return w
}

func eachInput(b *testing.B, run func(source []byte, games []pgn.Section)) {
	for _, input := range [][2]string{
		{"bulk", "bulk/*.pgn"}, {"lichess", "real/lichess-db-dump.pgn"}, {"chessbase", "real/chessbase-*.pgn"}, {"repertoires", "real/*repertoire*.pgn"},
	} {
		b.Run(input[0], func(b *testing.B) {
			source := corpus(b, input[1])
			games := sections(source)
			b.SetBytes(int64(len(source)))
			for b.Loop() {
				run(source, games)
			}
		})
	}
}

func BenchmarkSplit(b *testing.B) {
	eachInput(b, func(source []byte, _ []pgn.Section) {
		for len(source) > 0 {
			_, size := pgn.Split(source)
			source = source[size:]
		}
	})
}

func BenchmarkParse(b *testing.B) {
	var game pgn.Game
	eachInput(b, func(_ []byte, games []pgn.Section) {
		for _, section := range games {
			if err := game.Parse(section.Text); err != nil {
				b.Fatal(err)
			}
		}
	})
}

// BenchmarkCheck parses, replays and runs every rule.
func BenchmarkCheck(b *testing.B) {
	w := newWorker(analysis.NewSettings("en"))
	eachInput(b, func(_ []byte, games []pgn.Section) {
		for _, section := range games {
			w.Check(section, func(analysis.Finding) {})
		}
	})
}

func BenchmarkFormat(b *testing.B) {
	w := newWorker(analysis.NewSettings("en"))
	var out []byte
	eachInput(b, func(_ []byte, games []pgn.Section) {
		for _, section := range games {
			out, _ = w.Format(out[:0], section, false)
		}
	})
}

// BenchmarkEdit is one keystroke in the middle of a document, up to its diagnostics.
func BenchmarkEdit(b *testing.B) {
	for _, input := range [][2]string{{"bulk", "bulk/*.pgn"}, {"tree", "real/chessbase-rubinstein-*.pgn"}, {"line", "real/misc-longest-game.pgn"}} {
		b.Run(input[0], func(b *testing.B) {
			source := corpus(b, input[1])
			middle := len(source)/2 + bytes.Index(source[len(source)/2:], []byte(" R")) + 1
			at := analysis.Extent(source[:middle])
			letter := analysis.Range{Start: at, End: at.Add(analysis.Position{Column: 1})}
			d := analysis.NewDocument(source, analysis.NewSettings("en"), analysis.Metric{})
			keystroke := func(typed string) {
				d = d.Edit(letter, []byte(typed))
				if _, _, err := d.Diagnostics(context.Background(), true, nil); err != nil {
					b.Fatal(err)
				}
			}
			keystroke("R")
			for i := 0; b.Loop(); i++ {
				keystroke("KR"[i%2:][:1])
			}
		})
	}
}
