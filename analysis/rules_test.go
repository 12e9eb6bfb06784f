package analysis_test

import (
	"context"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/pgnls/pgnls/analysis"
	"github.com/pgnls/pgnls/notation/pgn"
)

func TestEachRuleIsDocumentedAndItsExampleRaisesIt(t *testing.T) {
	for _, language := range []string{"en", "fr"} {
		settings := analysis.NewSettings(language)
		for _, rule := range settings.Rules() {
			if rule.Summary == "" || rule.Details == "" {
				t.Errorf("%s has no documentation in %s", rule.Code, language)
			}
			if rule.Code == "limit-exceeded" {
				rule.Example = "1. e4 " + strings.Repeat("(1. d4\n", pgn.MaxDepth+1)
			}
			raised := false
			for _, d := range openText(rule.Example, settings).diagnostics() {
				if raised = raised || d.Code == rule.Code; d.Code != rule.Code && d.Severity <= analysis.Warning {
					t.Errorf("the example of %s raises %s", rule.Code, d.Code)
				}
			}
			if !raised {
				t.Errorf("the example of %s does not raise it", rule.Code)
			}
		}
	}
}

func TestRulesPageIsCurrent(t *testing.T) {
	const path = "../docs/rules.md"
	settings := analysis.NewSettings("en")
	page := "<!-- Generated from the rules: go test ./analysis -update -->\n\n# Rules\n\n" +
		"`pgnls explain CODE` prints the same, in English or French. A fix is **safe** when the text has one\n" +
		"reading and nothing is lost; any other is a **choice**, made only when you pick it. In a game with an\n" +
		"error, a fix that [formatting](formatting.md) would hold back is a choice too.\n\n" +
		"| Code | Severity | Raised when |\n| --- | --- | --- |\n"
	for _, rule := range settings.Rules() {
		page += fmt.Sprintf("| [`%s`](#%[1]s) | %s | %s |\n", rule.Code, rule.Severity, rule.Summary)
	}
	for _, rule := range settings.Rules() {
		if page += fmt.Sprintf("\n## %s\n\n%s %s\n", rule.Code, rule.Summary, rule.Details); rule.Example != "" {
			page += "\n```pgn\n" + rule.Example + "\n```\n"
		}
	}
	if *update {
		if err := os.WriteFile(path, []byte(page), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if strings.ReplaceAll(string(read(t, path)), "\r\n", "\n") != page {
		t.Errorf("%s is out of date: run go test ./analysis -update", path)
	}
}

func TestNoAllocationPerMove(t *testing.T) {
	settings := analysis.NewSettings("en")
	w := newWorker(settings)
	allocations := func(repeats int) float64 {
		game := pgn.Section{Text: []byte(strings.Repeat("Nf3 Nf6 (d5 {ok} c4 $1) Ng1 Ng8\n", repeats) + "*")}
		var out []byte
		return testing.AllocsPerRun(20, func() {
			w.Check(game, func(analysis.Finding) {})
			out, _ = w.Format(out[:0], game, true)
		})
	}
	// The margin is for a pool that the collector or the race detector has emptied.
	if long, short := allocations(2000), allocations(10); long > short+4 {
		t.Errorf("60 moves take %v allocations, and 12,000 take %v", short, long)
	}
}

func TestErrorsComeFirstThenTheFindingsNearTheEdit(t *testing.T) {
	settings := analysis.NewSettings("en")
	o := openText("1. e5 *\n"+strings.Repeat("1. e4 *\n", 20_000), settings)
	at := analysis.Position{Line: 15_000}
	o.Document = o.Edit(analysis.Range{Start: at, End: at}, []byte(" "))
	shown := o.diagnostics()
	last := shown[len(shown)-1]
	if len(shown) != 1001 || shown[0].Code != "illegal-move" || !strings.HasPrefix(last.Message, "19002 more") {
		t.Fatalf("%d diagnostics, from %v to %v", len(shown), shown[0], last)
	}
	if first, end := shown[1].Range.Start.Line, shown[999].Range.Start.Line; first < 14_490 || end > 15_510 {
		t.Errorf("lines %d to %d are shown", first, end)
	}
}

func TestHastePutsOffDistantSearches(t *testing.T) {
	o := openText(strings.Repeat("1. e4 e6 2. d4 d6 3. exd5 exd5 *\n", 50), analysis.NewSettings("en"))
	hinted := func(shown []analysis.Diagnostic) int {
		return len(slices.DeleteFunc(shown, func(d analysis.Diagnostic) bool { return d.Related == nil }))
	}
	shown, complete, err := o.Diagnostics(context.Background(), true, nil)
	if count := hinted(must(shown, err)); complete || count == 0 || count == 50 {
		t.Errorf("in haste, %d errors have their hint", count)
	}
	if count := hinted(o.diagnostics()); count != 50 {
		t.Errorf("at leisure, %d errors have their hint", count)
	}
}

func TestLongWorkCanBeCancelled(t *testing.T) {
	o := openText(strings.Repeat("1.e4 *\n", 200_000), analysis.NewSettings("en"))
	ctx, cancel := context.WithCancel(context.Background())
	if _, err := o.Format(ctx, o.All(), func(int, int) { cancel() }); err != context.Canceled {
		t.Errorf("got %v", err)
	}
}
