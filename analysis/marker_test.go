package analysis_test

import (
	"cmp"
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	gocmp "github.com/google/go-cmp/cmp"
	"github.com/rogpeppe/go-internal/txtar"

	"github.com/pgnls/pgnls/analysis"
)

var update = flag.Bool("update", false, "rewrite the expected results and docs/rules.md")

// TestMarkers runs testdata/*.txtar. A case is named "request arguments: title".
// It holds an optional "#! settings as JSON" line, a document in which ‸ is the
// cursor, a line "=>", and the expected answer, in which ⟦ ⟧ mark ranges.
func TestMarkers(t *testing.T) {
	paths, _ := filepath.Glob("testdata/*.txtar")
	if len(paths) == 0 {
		t.Fatal("no cases")
	}
	for _, path := range paths {
		archive := txtar.Parse(read(t, path))
		for i, file := range archive.Files {
			t.Run(strings.TrimSuffix(filepath.Base(path), ".txtar")+"/"+file.Name, func(t *testing.T) {
				input, want, _ := strings.Cut("\n"+string(file.Data), "\n=>\n")
				input = strings.TrimSuffix(input, "\n")
				request, _, _ := strings.Cut(file.Name, ":")
				got := strings.TrimRight(answer(t, strings.Fields(request), strings.TrimPrefix(input, "\n")), "\n") + "\n"
				if *update {
					archive.Files[i].Data = []byte((input + "\n=>\n" + got + "\n")[1:])
				} else if diff := gocmp.Diff(strings.TrimRight(want, "\n")+"\n", got); diff != "" {
					t.Errorf("-want +got:\n%s", diff)
				}
			})
		}
		if *update {
			if err := os.WriteFile(path, txtar.Format(archive), 0o644); err != nil {
				t.Fatal(err)
			}
		}
	}
}

// open is a document with its text beside it, which the tests edit as an editor would.
type open struct {
	*analysis.Document
	text   string
	cursor analysis.Position
}

var bytesMetric = analysis.Metric{Unit: analysis.UTF8}

func openText(text string, settings analysis.Settings) open {
	return open{Document: analysis.NewDocument([]byte(text), settings, bytesMetric), text: text}
}

func lineStarts(text string) []int {
	starts := []int{0}
	for i := range len(text) {
		if text[i] == '\n' || text[i] == '\r' && !strings.HasPrefix(text[i+1:], "\n") {
			starts = append(starts, i+1)
		}
	}
	return starts
}

func positionOf(text string, offset int) analysis.Position {
	starts := lineStarts(text)
	line, found := slices.BinarySearch(starts, offset)
	if !found {
		line--
	}
	return analysis.Position{Line: line, Column: offset - starts[line]}
}

func applyEdits(text string, edits []analysis.Edit) string {
	starts, done := lineStarts(text), 0
	var out strings.Builder
	for _, edit := range edits {
		out.WriteString(text[done:starts[edit.Range.Start.Line]+edit.Range.Start.Column] + edit.Text)
		done = starts[edit.Range.End.Line] + edit.Range.End.Column
	}
	return out.String() + text[done:]
}

// marked returns the lines of a range, with the range between brackets.
func (o open) marked(r analysis.Range) string {
	text := applyEdits(o.text, []analysis.Edit{insert(r.Start, "⟦"), insert(r.End, "⟧")})
	lines := strings.Split(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text), "\n")
	return strings.Join(lines[r.Start.Line:r.End.Line+1], "⏎")
}

func insert(at analysis.Position, text string) analysis.Edit {
	return analysis.Edit{Range: analysis.Range{Start: at, End: at}, Text: text}
}

// changed returns the lines that some edits change, as they become.
func (o open) changed(edits []analysis.Edit) string {
	before, after := strings.Split(o.text, "\n"), strings.Split(applyEdits(o.text, edits), "\n")
	for len(before) > 0 && len(after) > 0 && before[0] == after[0] {
		before, after = before[1:], after[1:]
	}
	for len(before) > 0 && len(after) > 0 && before[len(before)-1] == after[len(after)-1] {
		before, after = before[:len(before)-1], after[:len(after)-1]
	}
	return strings.Join(after, "⏎")
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func (o open) diagnostics() []analysis.Diagnostic {
	shown, _, err := o.Diagnostics(context.Background(), false, nil)
	return must(shown, err)
}

func (o open) formatted() string {
	return applyEdits(o.text, must(o.Format(context.Background(), o.All(), nil)))
}

func answer(t *testing.T, request []string, input string) string {
	settings := analysis.NewSettings("en")
	// Nearly every case would have this finding.
	settings.Apply(map[string]any{"lint.rules.missing-tag": "off"})
	if line, rest, _ := strings.Cut(input, "\n"); strings.HasPrefix(line, "#!") {
		var values map[string]any
		if err := json.Unmarshal([]byte(line[2:]), &values); err != nil {
			t.Fatal(err)
		}
		if problems := settings.Apply(values); problems != nil {
			return strings.Join(problems, "\n")
		}
		input = rest
	}
	if request[0] == "format" {
		settings.Strip(request[1:]...)
	}
	o := openText(strings.Replace(input, "‸", "", 1)+"\n", settings)
	o.cursor = positionOf(o.text, max(strings.Index(input, "‸"), 0))
	var out strings.Builder
	requests[request[0]](o, append(request[1:], "", "", ""), func(format string, arguments ...any) {
		out.WriteString(strings.TrimRight(fmt.Sprintf(format, arguments...), " ") + "\n")
	})
	return cmp.Or(out.String(), "nothing")
}

type printer = func(format string, arguments ...any)

var requests = map[string]func(o open, arguments []string, say printer){
	"check": func(o open, _ []string, say printer) {
		sayDiagnostics(o, say)
		if formatted := o.formatted(); formatted == o.text {
			say("saved as it is")
		} else {
			say("saved as\n%s", withoutUnknownTags(formatted))
		}
	},
	"format": func(o open, _ []string, say printer) { say("%s", withoutUnknownTags(o.formatted())) },
	"fixall": func(o open, _ []string, say printer) {
		say("%s", applyEdits(o.text, must(o.FixAll(context.Background(), nil))))
	},
	"translate": func(o open, arguments []string, say printer) {
		edits, notes, err := o.Translate(context.Background(), o.All(), arguments[0], nil)
		say("%s%s", applyEdits(o.text, must(edits, err)), strings.Join(notes, "\n"))
	},
	"hover": func(o open, arguments []string, say printer) {
		if hover := o.Hover(o.cursor, arguments[0] != "plain"); hover != nil {
			say("%s\n%s", o.marked(hover.Range), hover.Text)
		}
	},
	"complete": sayCompletions,
	"actions": func(o open, _ []string, say printer) {
		for _, action := range o.Refactorings(o.cursor) {
			say("%s\n  %s", action.Title, o.changed(action.Edits))
		}
	},
	"symbols": func(o open, _ []string, say printer) { saySymbols(must(o.Symbols(context.Background())), "", say) },
	"folds": func(o open, _ []string, say printer) {
		for _, fold := range must(o.Folds(context.Background(), 0)) {
			say("lines %d to %d, comment: %t", fold.FirstLine+1, fold.LastLine+1, fold.Comment)
		}
	},
	"select": func(o open, _ []string, say printer) {
		for _, r := range o.Selections(o.cursor) {
			say("%s", o.marked(r))
		}
	},
	"colours": func(o open, _ []string, say printer) {
		classes := strings.Fields("white black white-variation black-variation number comment command name value nag result")
		var edits []analysis.Edit
		for _, h := range must(o.Highlights(context.Background(), o.All())) {
			edits = append(edits, insert(h.Range.Start, "⟦"+classes[h.Class]+" "), insert(h.Range.End, "⟧"))
		}
		say("%s", applyEdits(o.text, edits))
	},
	"hints": func(o open, _ []string, say printer) {
		var edits []analysis.Edit
		for _, hint := range must(o.InlayHints(context.Background(), o.All())) {
			edits = append(edits, insert(hint.Position, "⟦"+hint.Label+"⟧"))
		}
		say("%s", applyEdits(o.text, edits))
	},
	"references": func(o open, _ []string, say printer) {
		_, all, err := o.Transpositions(context.Background(), o.cursor, nil)
		for _, r := range must(all, err) {
			say("%s", o.marked(r))
		}
	},
	"rename": func(o open, arguments []string, say printer) {
		if edits, err := o.Rename(context.Background(), o.cursor, arguments[0], nil); err != nil {
			say("%v", err)
		} else {
			say("%s", applyEdits(o.text, edits))
		}
	},
	"board": sayBoard,
	"play": func(o open, arguments []string, say printer) {
		if edits, at, err := o.Play(o.cursor, analysis.BoardMove{From: arguments[0], To: arguments[1], Promotion: arguments[2]}); err != nil {
			say("%v", err)
		} else {
			say("%s", applyEdits(applyEdits(o.text, edits), []analysis.Edit{insert(at, "‸")}))
		}
	},
	"jump": func(o open, arguments []string, say printer) {
		if at := o.Jump(o.cursor, arguments[0] == "game", must(strconv.Atoi(arguments[1]))); at != nil {
			say("%s", applyEdits(o.text, []analysis.Edit{insert(*at, "‸")}))
		}
	},
}

func withoutUnknownTags(text string) string {
	return strings.Join(slices.DeleteFunc(strings.Split(text, "\n"), func(line string) bool {
		return strings.HasSuffix(line, ` "?"]`) || line == `[Date "????.??.??"]` || line == `[Result "*"]`
	}), "\n")
}

func sayDiagnostics(o open, say printer) {
	for _, d := range o.diagnostics() {
		say("%s %s: %s\n  %s", d.Severity, d.Code, d.Message, o.marked(d.Range))
		for _, related := range d.Related {
			say("  see: %s\n    %s", related.Message, o.marked(related.Range))
		}
		for _, fix := range o.QuickFixes(d.Range) {
			if fix.Mends.Range == d.Range && fix.Mends.Code == d.Code && !strings.HasSuffix(d.Code, "line-length") {
				say("  %s: %s\n    %s", map[bool]string{true: "safe", false: "choice"}[fix.Safe], fix.Title, o.changed(fix.Edits))
			}
		}
	}
}

// sayCompletions lists the labels, and shows the one that the argument starts.
func sayCompletions(o open, arguments []string, say printer) {
	items := o.Complete(o.cursor)
	if len(items) == 0 {
		return
	}
	var labels []string
	for _, item := range items[:min(len(items), 40)] {
		labels = append(labels, strings.Fields(item.Label)[0])
	}
	chosen := items[slices.IndexFunc(items, func(item analysis.Completion) bool { return strings.HasPrefix(item.Label, arguments[0]) })]
	say("%s\n%s | %s\n%s", strings.Join(labels, " "), chosen.Label, chosen.Detail, o.changed([]analysis.Edit{chosen.Edit}))
}

func saySymbols(symbols []analysis.Symbol, indent string, say printer) {
	for _, s := range symbols {
		say("%s%s | %s | lines %d to %d", indent, s.Name, s.Detail, s.Range.Start.Line+1, s.Range.End.Line+1)
		saySymbols(s.Variations, indent+"  ", say)
	}
}

func sayBoard(o open, _ []string, say printer) {
	b := o.Board(o.cursor, false)
	if b == nil {
		return
	}
	say("%s\n%s\ncheck: %s; problem: %s; comment: %s\nmarks: %v %v; %d legal moves", b.Title, b.FEN, b.Check, b.Problem, b.Comment, b.Arrows, b.Highlights, len(b.LegalMoves))
	if b.Move != nil {
		say("move: %s, %s, %s %s", b.Move.Label, b.Move.Sentence, b.Move.From, b.Move.To)
	}
	for i, at := range []*analysis.Position{b.First, b.Previous, b.Last} {
		if at != nil {
			say("%s: %s", []string{"first", "previous", "last"}[i], o.marked(analysis.Range{Start: *at, End: *at}))
		}
	}
	for _, next := range b.Next {
		say("next: %s", next.Label)
	}
}
