package analysis_test

import (
	"bytes"
	"context"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/pgnls/pgnls/analysis"
	"github.com/pgnls/pgnls/notation/pgn"
	"github.com/pgnls/pgnls/notation/san"
)

// documents returns the input of every marker test.
func documents(tb testing.TB) (all []string) {
	paths, _ := filepath.Glob("testdata/*.txtar")
	for _, path := range paths {
		for _, file := range txtar.Parse(read(tb, path)).Files {
			input, _, _ := strings.Cut(strings.Replace(string(file.Data), "‸", "", 1), "=>\n")
			if strings.HasPrefix(input, "#!") {
				_, input, _ = strings.Cut(input, "\n")
			}
			all = append(all, input)
		}
	}
	return all
}

func styled(style uint8) analysis.Settings {
	settings := analysis.NewSettings("en")
	settings.Apply([]map[string]any{
		{}, {"format.style": "indented", "format.width": 30}, {"format.comments": "keep", "format.width": 20, "notation": "de"},
	}[style%3])
	return settings
}

// formatAll formats as the command line does. No game may need the read-back check to refuse it.
func formatAll(tb testing.TB, settings analysis.Settings, source []byte) (out []byte) {
	w := new(analysis.Worker)
	w.Configure(&settings, analysis.Newline(source))
	all := sections(source)
	for i, section := range all {
		var outcome analysis.Outcome
		if out, outcome = w.Format(out, section, i == len(all)-1); strings.Contains(outcome.Note, "read back") {
			tb.Fatalf("the formatter had to refuse %q", section.Text)
		}
	}
	return out
}

// substance is what no rewriting may change.
type substance struct {
	games, plies, errors int
	// kept holds comment words, remarks, unknown text and the values of tags that no fix touches.
	kept []string
}

func substanceOf(settings analysis.Settings, source []byte) (s substance) {
	w := newWorker(settings)
	for _, section := range sections(source) {
		s.plies += w.Check(section, func(f analysis.Finding) {
			if f.Severity == analysis.Error {
				s.errors++
			}
		})
		var game pgn.Game
		if section.Content != pgn.GameText || game.Parse(section.Text) != nil {
			s.kept = append(s.kept, strings.Fields(string(section.Text))...)
			continue
		}
		s.games++
		var tags []string
		for _, token := range game.Tokens {
			switch text := string(game.Bytes(token.Span())); {
			case token.Kind == pgn.Comment:
				s.kept = append(s.kept, strings.Fields(text[1:len(text)-1])...)
			case token.Kind == pgn.DrawOffer, token.Kind == pgn.LineComment, token.Kind == pgn.Escape, token.Kind >= pgn.BadTag:
				s.kept = append(s.kept, strings.Fields(text)...)
			case token.Kind == pgn.TagPair:
				tag := &game.Tags[token.Value]
				if value := game.Value(tag); value != "?" && tag.Key != pgn.ResultKey && tag.Key != pgn.FENKey && tag.Key != pgn.SetUpKey &&
					tag.Key != pgn.DateKey && !bytes.HasSuffix(game.Bytes(tag.Name), []byte("Date")) {
					tags = append(tags, strings.ToLower(string(game.Bytes(tag.Name)))+"="+value)
				}
			}
		}
		s.kept = append(s.kept, slices.Compact(slices.Sorted(slices.Values(tags)))...)
	}
	slices.Sort(s.kept)
	return s
}

func checkFormatting(tb testing.TB, settings analysis.Settings, source []byte) {
	once := formatAll(tb, settings, source)
	if twice := formatAll(tb, settings, once); !bytes.Equal(once, twice) {
		tb.Fatalf("formatting again changes\n%.2000q\ninto\n%.2000q", once, twice)
	}
	if before, after := substanceOf(settings, source), substanceOf(settings, once); !reflect.DeepEqual(before, after) {
		tb.Fatalf("formatting turns %.500s into %.500s:\n%.2000q", fmt.Sprint(before), fmt.Sprint(after), once)
	}
}

func addDocuments(f *testing.F) {
	for i, document := range documents(f) {
		f.Add([]byte(document), uint8(i))
	}
}

func FuzzFormat(f *testing.F) {
	addDocuments(f)
	f.Fuzz(func(t *testing.T, source []byte, style uint8) {
		settings := styled(style)
		checkFormatting(t, settings, source)
		if utf8.Valid(source) && !bytes.HasPrefix(source, []byte("\ufeff")) {
			if edited := openText(string(source), settings).formatted(); edited != string(formatAll(t, settings, source)) {
				t.Fatalf("the editor's edits give %q", edited)
			}
		}
		settings.Strip([]string{"clocks", "evals", "comments", "variations", "nags"}[style/3%5])
		if once := formatAll(t, settings, source); !bytes.Equal(once, formatAll(t, settings, once)) {
			t.Fatalf("stripping again changes %q", once)
		}
	})
}

func FuzzFix(f *testing.F) {
	addDocuments(f)
	f.Fuzz(func(t *testing.T, source []byte, style uint8) {
		settings := styled(style)
		w := newWorker(settings)
		var fixed, translated []byte
		for _, section := range sections(source) {
			fixed = w.Fix(fixed, section)
			var outcome analysis.Outcome
			if translated, outcome = w.Translate(translated, section, nil, san.Lookup("es")); strings.Contains(outcome.Note, "read back") {
				t.Fatalf("translation had to refuse %q", section.Text)
			}
		}
		for _, section := range sections(fixed) {
			w.Check(section, func(f analysis.Finding) {
				if _, fixes := f.Explain(analysis.Position{}); len(fixes) > 0 && fixes[0].Safe {
					t.Fatalf("%s is left in %q", f.Code, fixed)
				}
			})
		}
		if before, after := substanceOf(settings, source), substanceOf(settings, fixed); !reflect.DeepEqual(before, after) {
			t.Fatalf("fixing turns %v into %v:\n%q", before, after, fixed)
		}
	})
}

// FuzzRequests asks for everything everywhere. Nothing may panic, lack its message or give edits that overlap.
func FuzzRequests(f *testing.F) {
	addDocuments(f)
	f.Fuzz(func(t *testing.T, source []byte, start uint8) {
		settings := analysis.NewSettings([]string{"en", "fr"}[start%2])
		settings.Apply(map[string]any{"hints.moves": true})
		o := openText(strings.ToValidUTF8(string(source), "é"), settings)
		var said strings.Builder
		say := func(format string, arguments ...any) { fmt.Fprintf(&said, format, arguments...) }
		for _, name := range []string{"check", "symbols", "folds", "colours", "hints"} {
			requests[name](o, nil, say)
		}
		for offset := int(start % 7); offset <= len(o.text); offset += 1 + len(o.text)/12 {
			if offset < len(o.text) && !utf8.RuneStart(o.text[offset]) {
				continue
			}
			o.cursor = positionOf(o.text, offset)
			for _, name := range []string{"hover", "complete", "actions", "select", "references", "rename", "board"} {
				requests[name](o, []string{""}, say)
			}
			requests["jump"](o, []string{"move", "-2"}, say)
			if board := o.Board(o.cursor, true); board != nil && len(board.LegalMoves) > 0 {
				move := board.LegalMoves[int(start)%len(board.LegalMoves)]
				requests["play"](o, []string{move.From, move.To, move.Promotion}, say)
			}
		}
		if strings.Contains(said.String(), "<no value>") && !strings.Contains(o.text, "value>") {
			t.Fatalf("a message lacks an argument:\n%s", said.String())
		}
	})
}

// FuzzEdits compares a document that has been edited with the same text opened afresh.
func FuzzEdits(f *testing.F) {
	all := documents(f)
	for seed := range uint64(6) {
		f.Add([]byte("\n[Event \"x\"]\n"), seed)
	}
	f.Fuzz(func(t *testing.T, extra []byte, seed uint64) {
		random := rand.New(rand.NewPCG(seed, 0))
		snippets := append(strings.Split("{|}|(|)|\n|\r|\r\n|*| 1-0 |[|\"|;|%||| Nf3 |é😀|\ufeff", "|"), strings.ToValidUTF8(string(extra), "é"))
		// Quiet padding spreads the games over several blocks.
		padding := "[Event \"pad\"]\n[Note \"" + strings.Repeat("x", 200) + "\"]\n1. e4 *\n"
		var text strings.Builder
		for range random.IntN(24) {
			text.WriteString(all[random.IntN(len(all))] + strings.Repeat(padding, random.IntN(int(1+seed%3*40))))
		}
		settings := analysis.NewSettings("en")
		settings.Apply(map[string]any{"lint.rules.missing-tag": "off"})
		o := openText(text.String(), settings)
		boundary := func(at int) int {
			for at = min(at, len(o.text)); at > 0 && at < len(o.text) && (!utf8.RuneStart(o.text[at]) || o.text[at-1:at+1] == "\r\n"); {
				at--
			}
			return at
		}
		for range 8 {
			start := boundary(random.IntN(len(o.text)+1) * min(random.IntN(8), 1))
			end, snippet := boundary(start+[]int{0, 0, 1, 5, 80, 70_000}[random.IntN(6)]), snippets[random.IntN(len(snippets))]
			o.Document = o.Edit(analysis.Range{Start: positionOf(o.text, start), End: positionOf(o.text, end)}, []byte(snippet))
			o.text = o.text[:start] + snippet + o.text[end:]
			fresh := openText(o.text, settings)
			if got, want := o.diagnostics(), fresh.diagnostics(); len(want) <= 1000 && !reflect.DeepEqual(got, want) || o.All() != fresh.All() ||
				!reflect.DeepEqual(must(o.Folds(context.Background(), 0)), must(fresh.Folds(context.Background(), 0))) {
				t.Fatalf("writing %q from %d to %d gives other results than opening the text", snippet, start, end)
			}
		}
	})
}
