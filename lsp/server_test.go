package lsp

import (
	"fmt"
	"math/rand/v2"
	"net/url"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/pgnls/pgnls/lsp/internal/rpc"
)

const scratch = "untitled:Untitled-1"

func TestLifecycle(t *testing.T) {
	e := connect(t)
	e.expect(code(t, e.call("textDocument/hover", object{})), rpc.ServerNotInitialized)
	e.expect(code(t, e.call("initialize", object{"capabilities": object{"textDocument": 3}})), 0)
	e.expect(code(t, e.call("initialize", object{})), rpc.InvalidRequest)
	e.expect(string(e.call("shutdown", nil).Result), "null")
	e.expect(code(t, e.call("textDocument/hover", object{})), rpc.InvalidRequest)
	e.notify("exit", nil)
	e.expect(<-e.served, nil)
}

func TestAClientThatVanishes(t *testing.T) {
	e := start(t, "{}")
	e.write("Content-Length: 99\r\n\r\n{")
	e.expect(e.out.Close(), nil)
	e.expect(<-e.served, ErrNoShutdown)
}

func TestBadMessages(t *testing.T) {
	e := start(t, "{}")
	for text, want := range map[string]int{
		"content-length: 4\r\n\r\n{not":   rpc.ParseError,
		"Content-Length: many\r\n\r\n":    rpc.ParseError,
		"Content-Length: 2\r\n\r\n[]":     rpc.InvalidRequest,
		"Content-Length: 8\n\n{\"id\":7}": rpc.InvalidRequest,
	} {
		e.write(text)
		e.expect(code(t, e.await(func(m rpc.Message) bool { return m.Error != nil })), want)
	}
	e.expect(code(t, e.call("no/such", nil)), rpc.MethodNotFound)
	e.expect(code(t, e.call("textDocument/hover", nil)), rpc.InvalidParams)
	e.expect(code(t, e.call("textDocument/hover", object{"position": "here"})), rpc.InvalidParams)
	e.notify("$/setTrace", object{"value": "compact"})
	e.change("untitled:never-opened", span(0, 0, 0), "x")
	e.write("Content-Length: 600000000\r\n\r\n")
	e.expect(code(t, e.await(func(m rpc.Message) bool { return m.Error != nil })), rpc.InvalidRequest)
}

func everyRequest(uri string, line, character int) map[string]object {
	all := map[string]object{}
	for _, method := range strings.Fields(`hover completion references documentHighlight documentSymbol foldingRange selectionRange
		semanticTokens/full semanticTokens/range inlayHint codeAction formatting rangeFormatting prepareRename pgnls/board pgnls/jump pgnls/translate`) {
		if !strings.HasPrefix(method, "pgnls/") {
			method = "textDocument/" + method
		}
		all[method] = about(uri, object{
			"position": at(line, character), "positions": []any{at(line, character)}, "range": span(line, character, 0),
			"unit": "move", "count": 1, "to": "fr",
		})
	}
	return all
}

func TestRequestsOutOfBoundsOrOnUnopenedDocuments(t *testing.T) {
	e := start(t, "{}")
	e.open(scratch, "1. e4 {é} *")
	for _, uri := range []string{scratch, "file:///c%3A/never%20opened.pgn", "%%"} {
		for _, place := range [][2]int{{0, 4}, {0, 999}, {999, 0}} {
			for method, params := range everyRequest(uri, place[0], place[1]) {
				if m := e.call(method, params); m.Error != nil {
					t.Errorf("%s at %v in %s: %s", method, place, uri, m.Error)
				}
			}
		}
	}
}

func TestAPanicFailsOneRequest(t *testing.T) {
	kinds := completionKinds
	defer func() { completionKinds = kinds }()
	completionKinds = nil
	e := start(t, "{}")
	e.open(scratch, "1. e4 *")
	e.expect(code(t, e.call("textDocument/completion", about(scratch, object{"position": at(0, 6)}))), rpc.InternalError)
	e.expect(code(t, e.call("textDocument/hover", about(scratch, object{"position": at(0, 3)}))), 0)
}

func TestPositionEncodings(t *testing.T) {
	for params, want := range map[string]string{
		`{}`: "illegal-move@0:12 ",
		`{"capabilities": {"general": {"positionEncodings": ["utf-16", "utf-8"]}}}`: "illegal-move@0:15 ",
	} {
		e := start(t, params)
		e.expect(e.open(scratch, "1. e4 {😀é} e4 *").codes(), want)
	}
}

func TestNeovimCountsALoneCarriageReturnAsText(t *testing.T) {
	const text = "1. e4\re4 *\n"
	e := start(t, "{}")
	e.expect(e.open(scratch, text).codes(), "illegal-move@1:0 ")
	e = start(t, `{"clientInfo": {"name": "Neovim"}}`)
	e.expect(e.open(scratch, text).codes(), "illegal-move@0:6 ")
	e.change(scratch, span(0, 7, 8), "5")
	e.expect(e.diagnostics(scratch, 2).codes(), "")
}

func TestFormattingMakesSmallEdits(t *testing.T) {
	e := start(t, "{}")
	tags := "[Event \"?\"]\n[Site \"?\"]\n[Date \"????.??.??\"]\n[Round \"?\"]\n[White \"?\"]\n[Black \"?\"]\n[Result \"*\"]\n\n"
	e.open(scratch, tags+"1.e4 e5 2. Cf3 *\n\n"+tags+"1.d4 *\n\n")
	e.expect(string(e.call("textDocument/rangeFormatting", about(scratch, object{"range": span(8, 0, 1)})).Result),
		`[{"range":{"start":{"line":8,"character":2},"end":{"line":8,"character":2}},"newText":" "},`+
			`{"range":{"start":{"line":8,"character":11},"end":{"line":8,"character":12}},"newText":"N"}]`)
}

func TestCapabilitiesAreHonoured(t *testing.T) {
	rich := `{"capabilities": {"workspace": {"workspaceEdit": {"documentChanges": true}}, "textDocument": {"hover": {"contentFormat": ["markdown"]},
		"documentSymbol": {"hierarchicalDocumentSymbolSupport": true}, "completion": {"completionItem": {"snippetSupport": true}}}}}`
	for _, params := range []string{"{}", rich} {
		e := start(t, params)
		e.open(scratch, "1. e4 (1. d4) *\n\n")
		for method, sign := range map[string]string{"hover": "**", "documentSymbol": "children", "codeAction": `"version":1`, "completion": "${1:"} {
			place := map[bool]object{false: at(0, 3), true: at(2, 0)}[method == "completion"]
			result := e.call("textDocument/"+method, about(scratch, object{"position": place, "range": span(0, 8, 8)})).Result
			if strings.Contains(string(result), sign) != (params == rich) {
				t.Errorf("%s gives %s", method, result)
			}
		}
	}
}

func TestSettingsLayersAndChanges(t *testing.T) {
	folder := t.TempDir()
	uri := (&url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(folder), "/") + "/my games/a.pgn"}).String()
	e := start(t, `{"initializationOptions": {"language": "fr", "path": "x"}, "capabilities": {"workspace": {"configuration": true}}}`)
	e.section = object{"lint": object{"rules": object{"missing-tag": "off"}}}
	e.await(func(m rpc.Message) bool { return m.Method == "workspace/configuration" })
	first := func(p published) string { return p.Diagnostics[0].Message[:17] }
	e.expect(first(e.open(uri, "1. e5 *")), "e5 est impossible")

	write := func(content string) {
		e.expect(os.WriteFile(filepath.Join(folder, ".pgnls.toml"), []byte(content), 0o600), nil)
		e.notify("workspace/didChangeWatchedFiles", object{"changes": []any{}})
	}
	write("language = 'en'\nwidht = 3")
	shown := e.await(func(m rpc.Message) bool { return m.Method == "window/showMessage" })
	e.expect(strings.Contains(string(shown.Params), "there is no setting widht"), true)
	e.expect(first(e.diagnostics(uri, 1)), "e5 is impossible:")
	write("language = ")
	e.expect(first(e.diagnostics(uri, 1)), "e5 est impossible")

	e.notify("workspace/didChangeConfiguration", object{"settings": object{"pgnls": object{"lint": object{"rules": object{"illegal-move": "off"}}}}})
	e.expect(e.diagnostics(uri, 1).codes(), "")
}

func TestPaths(t *testing.T) {
	for _, c := range [][3]string{
		{"file:///c%3A/My%20games/a.pgn", "windows", "c:/My games/a.pgn"}, {"file://club/share/a.pgn", "windows", "//club/share/a.pgn"},
		{"file:///games/%C3%A9.pgn", "linux", "/games/é.pgn"}, {scratch, "linux", ""}, {"%%", "linux", ""},
	} {
		if got := pathOf(c[0], c[1]); got != c[2] {
			t.Errorf("%s is %q", c[0], got)
		}
	}
}

func TestAnUnreadableChangeStopsAllEdits(t *testing.T) {
	e := start(t, "{}")
	e.open(scratch, "1.e4 *")
	e.change(scratch, "nowhere", "x")
	e.expect(len(e.diagnostics(scratch, 0).Diagnostics), 0)
	e.expect(string(e.call("textDocument/formatting", about(scratch, object{})).Result), "[]")
}

var manyGames = strings.Repeat("1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 *\n", 150_000)

func TestLongWorkShowsProgressAndCanBeCancelled(t *testing.T) {
	e := start(t, `{"capabilities": {"window": {"workDoneProgress": true}}}`)
	e.notify("textDocument/didOpen", object{"textDocument": object{"uri": scratch, "version": 1, "text": manyGames}})
	e.await(func(m rpc.Message) bool { return strings.Contains(string(m.Params), `"kind":"end"`) })

	id := e.begin("textDocument/formatting", about(scratch, object{}))
	e.notify("$/cancelRequest", object{"id": id})
	e.expect(code(t, e.response(id)), rpc.RequestCancelled)

	id = e.begin("textDocument/formatting", about(scratch, object{"workDoneToken": 5}))
	e.await(func(m rpc.Message) bool { return strings.Contains(string(m.Params), `"token":5`) })
	e.notify("window/workDoneProgress/cancel", object{"token": 5})
	e.expect(code(t, e.response(id)), rpc.RequestCancelled)

	id = e.begin("textDocument/references", about(scratch, object{"position": at(0, 3)}))
	rename := e.begin("pgnls/translate", about(scratch, object{"to": "fr"}))
	e.change(scratch, span(0, 3, 5), "d4")
	e.notify("$/cancelRequest", object{"id": id})
	e.expect(code(t, e.response(rename)), rpc.ContentModified)
}

// TestSoak types and asks without waiting for answers. Each version has its
// error on a line of its own, which shows what any diagnostics were made from.
func TestSoak(t *testing.T) {
	const games, edits = 300, 300
	e, random := start(t, "{}"), rand.New(rand.NewPCG(1, 1))
	round := func() {
		e.open(scratch, strings.Repeat("1. e4 e5 2. Nf3 (2. f4 {gambit}) Nc6 *\n", games))
		pending := map[string]bool{}
		for version := 2; version <= edits; version++ {
			e.notify("textDocument/didChange", object{"textDocument": object{"uri": scratch, "version": version}, "contentChanges": []object{
				{"range": span(version-2, 4, 5), "text": "4"}, {"range": span(version-1, 4, 5), "text": "5"},
			}})
			for method, params := range everyRequest(scratch, random.IntN(games), random.IntN(40)) {
				if random.IntN(20) == 0 {
					pending[fmt.Sprint(e.begin(method, params))] = true
				}
			}
		}
		latest := 1
		e.await(func(m rpc.Message) bool {
			if delete(pending, string(m.ID)); m.Method != "" {
				p := decode[published](t, m.Params)
				if p.Version < latest || p.codes() != fmt.Sprintf("illegal-move@%d:3 ", p.Version-1) {
					t.Fatalf("after version %d comes version %d, with %s", latest, p.Version, p.codes())
				}
				latest = p.Version
			} else if failure := code(t, m); failure != 0 && failure != rpc.ContentModified {
				t.Fatalf("%s", m.Error)
			}
			return latest == edits && len(pending) == 0
		})
		e.notify("textDocument/didClose", about(scratch, object{}))
		e.diagnostics(scratch, 0)
		e.seen = nil
	}
	round()
	goroutines, heap := runtime.NumGoroutine(), liveHeap()
	for range 3 {
		round()
	}
	// The last goroutines of a round end on their own time.
	for tries := 0; runtime.NumGoroutine() > goroutines && tries < 1000; tries++ {
		time.Sleep(10 * time.Millisecond)
	}
	if now := runtime.NumGoroutine(); now > goroutines || liveHeap() > heap+1<<20 {
		t.Errorf("%d goroutines became %d, and %d bytes became %d", goroutines, now, heap, liveHeap())
	}
}

func TestClosingFreesTheDocument(t *testing.T) {
	e := start(t, "{}")
	before := liveHeap()
	e.open(scratch, manyGames)
	e.notify("textDocument/didClose", about(scratch, object{}))
	e.diagnostics(scratch, 0)
	for tries := 0; liveHeap() > before+2<<20; tries++ {
		if time.Sleep(10 * time.Millisecond); tries == 500 {
			t.Fatalf("%d bytes became %d", before, liveHeap())
		}
	}
}

func liveHeap() uint64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.GC() // pools keep their content for one more collection
	runtime.ReadMemStats(&stats)
	return stats.HeapAlloc
}
