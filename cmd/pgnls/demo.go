package main

import (
	"bufio"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"net/textproto"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/pgnls/pgnls/lsp"
)

// The slip is 7... b6 for b5, which shows only three moves later.
const scoresheet = `[Event "Interclubs"]
[Date "2024-10-13"]
[Result "0-1"]

1. e4 e6 2. e5 d5 3. exd6 e.p. Fxd6 4. Cf3 Cf6 5. Fc4 0-0 6. 0-0 Ce4
7. Te1 b6 8. TxCe4 Cc6 9. a4 Tb8 10. axb5 Ce7 11. b6 Rh8 12. bxa7 Cf5
13. a8=C (=) Txa8 14. Txa8 Df6 15. Te1 Fb7 16. Rf1 Fxa8 0-1
`

const demoURI = "untitled:demo.pgn"

func demoCommand() *cobra.Command {
	var r run
	command := &cobra.Command{
		Use:   "demo",
		Short: "Run the server on a French scoresheet, as an editor would",
		Args:  cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			if err := r.configure(command); err != nil {
				return err
			}
			return cmp.Or(demonstrate(&r), r.out.Flush())
		},
	}
	addLanguageFlag(command)
	return command
}

type (
	object   = map[string]any
	position struct {
		Line      int `json:"line"`
		Character int `json:"character"`
	}
	textRange struct {
		Start position `json:"start"`
		End   position `json:"end"`
	}
	textEdit struct {
		Range   textRange
		NewText string
	}
	diagnostic struct {
		Range         textRange
		Severity      int
		Code, Message string
	}
)

func demonstrate(r *run) error {
	show := func(body, title string, arguments ...any) {
		_, _ = fmt.Fprintf(r.out, "%s\n\n%s\n\n", r.settings.Say(title, arguments...), indent(body))
	}
	e := startEditor()
	e.call("initialize", object{"capabilities": object{}, "initializationOptions": r.overrides}, new(any))
	e.send(object{"method": "initialized", "params": object{}})
	show(scoresheet, "demo.scoresheet")

	var report strings.Builder
	var fault textRange
	for _, d := range e.open(scoresheet) {
		if fmt.Fprintf(&report, "%d:%d %s: %s\n", d.Range.Start.Line+1, d.Range.Start.Character+1, d.Code, d.Message); d.Severity == 1 {
			fault = d.Range
		}
	}
	show(report.String(), "demo.diagnostics")

	var actions []struct {
		Title string
		Edit  struct{ Changes map[string][]textEdit }
	}
	e.ask("codeAction", object{"range": fault, "context": object{"diagnostics": []any{}}}, &actions)
	if len(actions) == 0 {
		return cmp.Or(e.err, fmt.Errorf("the server offers no fix"))
	}
	show(actions[0].Title, "demo.fix")
	mended := applyEdits(scoresheet, actions[0].Edit.Changes[demoURI])
	e.open(mended)

	var hover struct{ Contents struct{ Value string } }
	e.ask("hover", object{"position": position{Line: 5, Character: 14}}, &hover)
	show(hover.Contents.Value, "demo.hover", "Move", "TxCe4")

	var edits []textEdit
	e.ask("formatting", object{"options": object{}}, &edits)
	show(applyEdits(mended, edits), "demo.formatted")

	e.call("shutdown", nil, new(any))
	e.send(object{"method": "exit"})
	return cmp.Or(e.err, <-e.served)
}

// applyEdits takes columns for bytes, as they are in the scoresheet.
func applyEdits(text string, edits []textEdit) string {
	offset := func(p position) int {
		return len(strings.Join(strings.SplitAfter(text, "\n")[:p.Line], "")) + p.Character
	}
	for _, edit := range slices.Backward(edits) {
		text = text[:offset(edit.Range.Start)] + edit.NewText + text[offset(edit.Range.End):]
	}
	return text
}

// editor is as much of an LSP client as the demo needs. It keeps its first error.
type editor struct {
	in      *textproto.Reader
	out     io.Writer
	served  chan error
	version int
	err     error
}

func startEditor() *editor {
	serverIn, editorOut := io.Pipe()
	editorIn, serverOut := io.Pipe()
	e := &editor{in: textproto.NewReader(bufio.NewReader(editorIn)), out: editorOut, served: make(chan error, 1)}
	go func() { e.served <- lsp.Serve(serverIn, serverOut, currentVersion()) }()
	return e
}

func (e *editor) send(message object) {
	message["jsonrpc"] = "2.0"
	body, err := json.Marshal(message)
	if err == nil {
		_, err = fmt.Fprintf(e.out, "Content-Length: %d\r\n\r\n%s", len(body), body)
	}
	e.err = cmp.Or(e.err, err)
}

type serverMessage struct {
	ID     *int
	Result json.RawMessage
	Params struct {
		Version     int
		Diagnostics []diagnostic
	}
}

func (e *editor) await(wanted func(serverMessage) bool) (m serverMessage) {
	for e.err == nil && !wanted(m) {
		header, err := e.in.ReadMIMEHeader()
		size, _ := strconv.Atoi(header.Get("Content-Length"))
		body := make([]byte, size)
		_, bodyErr := io.ReadFull(e.in.R, body)
		m = serverMessage{}
		e.err = cmp.Or(err, bodyErr, json.Unmarshal(body, &m))
	}
	return m
}

func (e *editor) call(method string, params object, result any) {
	e.send(object{"id": 1, "method": method, "params": params})
	response := e.await(func(m serverMessage) bool { return m.ID != nil })
	e.err = cmp.Or(e.err, json.Unmarshal(response.Result, result))
}

func (e *editor) ask(method string, params object, result any) {
	params["textDocument"] = object{"uri": demoURI}
	e.call("textDocument/"+method, params, result)
}

func (e *editor) open(text string) []diagnostic {
	e.version++
	e.send(object{"method": "textDocument/didOpen", "params": object{"textDocument": object{"uri": demoURI, "version": e.version, "text": text}}})
	return e.await(func(m serverMessage) bool { return m.Params.Version == e.version }).Params.Diagnostics
}
