package lsp

import (
	"bytes"
	"context"
	"errors"
	"runtime/debug"
	"sync"
	"sync/atomic"

	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/pgnls/pgnls/analysis"
	"github.com/pgnls/pgnls/lsp/internal/rpc"
)

// largeDocument is the size from which work on a whole document is worth reporting.
const largeDocument = 4 << 20

// document is an open text, with a goroutine that publishes its diagnostics.
type document struct {
	uri     string
	ctx     context.Context
	close   context.CancelFunc
	source  settingsSource
	current atomic.Pointer[snapshot]
	// changed wakes the goroutine. A burst of edits leaves one signal in it.
	changed chan struct{}
	// mutex keeps diagnostics from being sent once their snapshot is stale.
	mutex sync.Mutex
}

// snapshot is one version of a document. Its context ends when the next arrives.
type snapshot struct {
	text    *analysis.Document
	version int32
	ctx     context.Context
	expire  context.CancelFunc
}

func (d *document) update(text *analysis.Document, version int32) {
	next := &snapshot{text: text, version: version}
	next.ctx, next.expire = context.WithCancel(d.ctx)
	d.mutex.Lock()
	defer d.mutex.Unlock()
	if previous := d.current.Swap(next); previous != nil {
		previous.expire()
	}
	select {
	case d.changed <- struct{}{}:
	default:
	}
}

// syncParams serves didOpen, didChange and didClose.
type syncParams struct {
	TextDocument struct {
		URI     string  `json:"uri"`
		Version int32   `json:"version"`
		Text    rpc.Raw `json:"text"`
	} `json:"textDocument"`
	ContentChanges []struct {
		Range *protocol.Range `json:"range"`
		Text  rpc.Raw         `json:"text"`
	} `json:"contentChanges"`
}

var (
	errNoText  = errors.New("the text is missing")
	errNotOpen = errors.New("the document is not open")
)

func (s *server) open(raw rpc.Raw) error {
	var params syncParams
	if err := rpc.Decode(raw, &params); err != nil {
		return err
	}
	text, isString := params.TextDocument.Text.Unquote()
	if !isString {
		return errNoText
	}
	uri := params.TextDocument.URI
	s.forget(uri)
	d := &document{uri: uri, source: s.sourceFor(uri), changed: make(chan struct{}, 1)}
	d.ctx, d.close = context.WithCancel(s.ctx)
	d.update(analysis.NewDocument(text, s.settingsFrom(d.source), s.metricFor(text)), params.TextDocument.Version)
	s.documents[uri] = d
	go s.publishChanges(d)
	return nil
}

// metricFor counts as the client does. Neovim ends lines at CR only in a file with no LF.
func (s *server) metricFor(text []byte) analysis.Metric {
	metric := s.client.unit
	metric.OnlyLF = s.client.ClientInfo.Name == "Neovim" && (bytes.IndexByte(text, '\n') >= 0 || bytes.IndexByte(text, '\r') < 0)
	return metric
}

func (s *server) change(raw rpc.Raw) error {
	var params syncParams
	err := rpc.Decode(raw, &params)
	if err != nil {
		params.TextDocument.URI = subjectOf(raw).TextDocument.URI
	}
	d := s.documents[params.TextDocument.URI]
	if d == nil {
		return errors.Join(err, errNotOpen)
	}
	// After a change that cannot be made, our text is not the editor's: any edit based on it could do harm.
	applied := false
	defer func() {
		if !applied {
			s.forget(d.uri)
			s.tell(d.uri, []string{s.editor.Say("server.out-of-step", "File", d.uri)})
		}
	}()
	if err != nil {
		return err
	}
	text := s.currentText(d)
	for _, change := range params.ContentChanges {
		replacement, isString := change.Text.Unquote()
		switch {
		case !isString:
			return errNoText
		case change.Range == nil:
			text = analysis.NewDocument(replacement, *text.Settings(), s.metricFor(replacement))
		default:
			text = text.Edit(fromRange(*change.Range), replacement)
		}
	}
	d.update(text, params.TextDocument.Version)
	applied = true
	return nil
}

func (s *server) close(raw rpc.Raw) error {
	var params syncParams
	err := rpc.Decode(raw, &params)
	s.forget(params.TextDocument.URI)
	return err
}

// forget drops a document, if it is open, and its diagnostics.
func (s *server) forget(uri string) {
	d := s.documents[uri]
	if d == nil {
		return
	}
	delete(s.documents, uri)
	d.mutex.Lock()
	defer d.mutex.Unlock()
	d.close()
	s.out.Notify(protocol.ServerTextDocumentPublishDiagnostics, protocol.PublishDiagnosticsParams{URI: uri, Diagnostics: []protocol.Diagnostic{}})
}

func (s *server) publishChanges(d *document) {
	for {
		select {
		case <-d.changed:
			// Most repair searches wait for a second round, so that none delays a keystroke's diagnostics.
			if now := d.current.Load(); !s.publish(d, now, true) {
				s.publish(d, now, false)
			}
		case <-d.ctx.Done():
			if d.current.Swap(&snapshot{}).text.Size() >= largeDocument {
				debug.FreeOSMemory()
			}
			return
		}
	}
}

// publish reports whether nothing is left to do for a snapshot.
func (s *server) publish(d *document, now *snapshot, hasty bool) (done bool) {
	defer survive("diagnostics", func(*rpc.Error) { done = true })
	progress := s.newProgress(now.ctx, nil, now.text, "progress.check")
	defer progress.end()
	diagnostics, complete, err := now.text.Diagnostics(progress.ctx, hasty, progress.report)
	if err != nil {
		return true
	}
	params := protocol.PublishDiagnosticsParams{URI: d.uri, Version: new(uint32(now.version)), Diagnostics: make([]protocol.Diagnostic, len(diagnostics))}
	for i := range diagnostics {
		params.Diagnostics[i] = s.client.diagnostic(d.uri, &diagnostics[i])
	}
	frame := rpc.Notification(protocol.ServerTextDocumentPublishDiagnostics, params)
	d.mutex.Lock()
	if now.ctx.Err() != nil {
		frame = nil
	}
	written := s.out.Send(frame)
	d.mutex.Unlock()
	// Waiting for a slow client lets the edits that it sends meanwhile coalesce.
	<-written
	return complete
}
