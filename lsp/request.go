package lsp

import (
	"context"
	"encoding/json"
	"errors"

	"github.com/tliron/glsp"
	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/pgnls/pgnls/analysis"
	"github.com/pgnls/pgnls/lsp/internal/rpc"
)

// request is answered on its own goroutine, from the document as it stood when
// the request arrived.
type request struct {
	*client
	server   *server
	ctx      context.Context
	document *document
	text     *analysis.Document
	version  int32
	token    rpc.Raw
}

// subject is what the parameters of most methods have in common.
type subject struct {
	TextDocument struct {
		URI string `json:"uri"`
	} `json:"textDocument"`
	Token rpc.Raw `json:"workDoneToken"`
}

// subjectOf leaves it to the method to say what is wrong with its parameters.
func subjectOf(params rpc.Raw) (s subject) {
	_ = rpc.Decode(params, &s)
	return s
}

func (s *server) start(m rpc.Message) {
	params := subjectOf(m.Params)
	r := &request{client: &s.client, server: s, document: s.documents[params.TextDocument.URI], token: params.Token}
	if r.document != nil {
		s.review(r.document)
		now := r.document.current.Load()
		r.text, r.version = now.text, now.version
	} else {
		// A document that is not open has nothing in it.
		r.document, r.text = &document{uri: params.TextDocument.URI}, analysis.NewDocument(nil, s.editor, s.client.unit)
	}
	ctx, cancel := context.WithCancel(s.ctx)
	key := cancelKey{id: string(m.ID)}
	s.cancels.Store(key, cancel)
	r.ctx = ctx
	s.requests.Go(func() {
		defer cancel()
		defer s.cancels.Delete(key)
		defer survive(m.Method, func(failure *rpc.Error) { s.out.Reply(m.ID, nil, failure) })
		result, failure := r.run(m)
		s.out.Reply(m.ID, result, failure)
	})
}

func (r *request) run(m rpc.Message) (any, *rpc.Error) {
	if m.Params.IsNull() {
		m.Params = rpc.Raw("0") // no method takes it, so glsp tells a known one by its invalid parameters
	}
	result, known, valid, err := r.Handle(&glsp.Context{Method: m.Method, Params: json.RawMessage(m.Params), Notify: r.server.out.Notify})
	switch failure := new(rpc.Error); {
	case !known:
		return nil, rpc.Errorf(rpc.MethodNotFound, "there is no method %q", m.Method)
	case !valid:
		return nil, rpc.Errorf(rpc.InvalidParams, "%s: %v", m.Method, err)
	case errors.Is(err, context.Canceled):
		return nil, rpc.Errorf(rpc.RequestCancelled, "the request was cancelled")
	case errors.As(err, &failure):
		return nil, failure
	case err != nil:
		return nil, rpc.Errorf(rpc.RequestFailed, "%v", err)
	}
	return result, nil
}

// Handle implements glsp.Handler, adding the methods that LSP 3.16 lacks.
func (r *request) Handle(context *glsp.Context) (result any, known, valid bool, err error) {
	switch context.Method {
	case "textDocument/inlayHint":
		return handle(context, r.inlayHints)
	case "pgnls/board":
		return handle(context, r.board)
	case "pgnls/play":
		return handle(context, r.play)
	case "pgnls/jump":
		return handle(context, r.jump)
	case "pgnls/translate":
		return handle(context, r.translate)
	}
	handler := protocol.Handler{
		TextDocumentHover:               r.hover,
		TextDocumentCompletion:          r.complete,
		TextDocumentReferences:          r.references,
		TextDocumentDocumentHighlight:   r.highlights,
		TextDocumentDocumentSymbol:      r.symbols,
		TextDocumentFoldingRange:        r.folds,
		TextDocumentSelectionRange:      r.selections,
		TextDocumentSemanticTokensFull:  r.allTokens,
		TextDocumentSemanticTokensRange: r.rangeTokens,
		TextDocumentCodeAction:          r.codeActions,
		TextDocumentFormatting:          r.format,
		TextDocumentRangeFormatting:     r.formatRange,
		TextDocumentPrepareRename:       r.prepareRename,
		TextDocumentRename:              r.rename,
	}
	handler.SetInitialized(true)
	return handler.Handle(context)
}

func handle[Params any](context *glsp.Context, method func(*Params) (any, error)) (result any, known, valid bool, err error) {
	var params Params
	if err := json.Unmarshal(context.Params, &params); err != nil {
		return nil, true, false, err
	}
	result, err = method(&params)
	return result, true, true, err
}

// progress starts showing the request's work, if it turns out to be long.
func (r *request) progress(title string) *progress {
	return r.server.newProgress(r.ctx, r.token, r.text, title)
}

// stale fails a request whose edits are for a version that has been replaced.
func (r *request) stale() error {
	if now := r.document.current.Load(); now != nil && now.version != r.version {
		return rpc.Errorf(rpc.ContentModified, "the document has changed")
	}
	return nil
}
