package lsp

import (
	"encoding/json"
	"fmt"
	"io"
	"testing"
	"time"

	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/pgnls/pgnls/lsp/internal/rpc"
)

// editor is a client of a server that runs beside it.
type editor struct {
	*testing.T
	out    *io.PipeWriter
	inbox  chan rpc.Message
	served chan error
	// seen holds what the server sent unasked, and section is the answer to workspace/configuration.
	seen    []rpc.Message
	section any
	lastID  int
}

func connect(t *testing.T) *editor {
	serverIn, out := io.Pipe()
	in, serverOut := io.Pipe()
	e := &editor{T: t, out: out, inbox: make(chan rpc.Message, 1<<16), served: make(chan error, 1)}
	go func() { e.served <- Serve(serverIn, serverOut, "test") }()
	go func() {
		for reader := rpc.NewReader(in); ; {
			m, err := reader.Read()
			if err != nil {
				return
			}
			e.inbox <- m
		}
	}()
	t.Cleanup(func() { _, _ = out.Close(), in.Close() })
	return e
}

// start connects and initializes, with parameters as JSON.
func start(t *testing.T, params string) *editor {
	t.Setenv("LC_ALL", "C")
	e := connect(t)
	e.call("initialize", json.RawMessage(params))
	e.notify("initialized", object{})
	return e
}

func (e *editor) write(text string) {
	if _, err := io.WriteString(e.out, text); err != nil {
		e.Fatal(err)
	}
}

func (e *editor) send(message object) {
	body, err := json.Marshal(message)
	if err != nil {
		e.Fatal(err)
	}
	e.write(fmt.Sprintf("Content-Length: %d\r\n\r\n%s", len(body), body))
}

func (e *editor) notify(method string, params any) {
	e.send(object{"method": method, "params": params})
}

func (e *editor) await(wanted func(rpc.Message) bool) rpc.Message {
	e.Helper()
	for {
		select {
		case m := <-e.inbox:
			if m.Method != "" {
				e.seen = append(e.seen, m)
			}
			if m.Method != "" && m.ID != nil {
				e.send(object{"id": m.ID, "result": []any{e.section}})
			}
			if wanted(m) {
				return m
			}
		case <-time.After(time.Minute):
			e.Fatal("the server does not answer")
		}
	}
}

func (e *editor) begin(method string, params any) int {
	e.lastID++
	e.send(object{"id": e.lastID, "method": method, "params": params})
	return e.lastID
}

func (e *editor) response(id int) rpc.Message {
	return e.await(func(m rpc.Message) bool { return m.Method == "" && string(m.ID) == fmt.Sprint(id) })
}

func (e *editor) call(method string, params any) rpc.Message {
	return e.response(e.begin(method, params))
}

func about(uri string, params object) object {
	params["textDocument"] = object{"uri": uri}
	return params
}

func at(line, character int) object { return object{"line": line, "character": character} }

func span(line, start, end int) object { return object{"start": at(line, start), "end": at(line, end)} }

func decode[T any](t testing.TB, raw rpc.Raw) (value T) {
	t.Helper()
	if err := json.Unmarshal(raw, &value); err != nil {
		t.Fatalf("%s: %v", raw, err)
	}
	return value
}

func code(t testing.TB, m rpc.Message) int {
	if m.Error == nil {
		return 0
	}
	return decode[rpc.Error](t, m.Error).Code
}

type published struct {
	URI         string
	Version     int
	Diagnostics []struct {
		Code, Message string
		Range         protocol.Range
	}
}

func (p published) codes() (codes string) {
	for _, d := range p.Diagnostics {
		if d.Code != "missing-tag" {
			codes += fmt.Sprintf("%s@%d:%d ", d.Code, d.Range.Start.Line, d.Range.Start.Character)
		}
	}
	return codes
}

func (e *editor) diagnostics(uri string, version int) (p published) {
	e.await(func(m rpc.Message) bool {
		if m.Method != protocol.ServerTextDocumentPublishDiagnostics {
			return false
		}
		p = decode[published](e, m.Params)
		return p.URI == uri && p.Version == version
	})
	return p
}

func (e *editor) open(uri, text string) published {
	e.notify("textDocument/didOpen", object{"textDocument": object{"uri": uri, "version": 1, "text": text}})
	return e.diagnostics(uri, 1)
}

// change makes version 2.
func (e *editor) change(uri string, where any, text string) {
	e.notify("textDocument/didChange", object{
		"textDocument": object{"uri": uri, "version": 2}, "contentChanges": []object{{"range": where, "text": text}},
	})
}

func (e *editor) expect(got, want any) {
	e.Helper()
	if got != want {
		e.Errorf("got %v, want %v", got, want)
	}
}
