package lsp

import (
	"context"
	"fmt"
	"sync"
	"sync/atomic"

	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/pgnls/pgnls/analysis"
	"github.com/pgnls/pgnls/lsp/internal/rpc"
)

// longWork is the number of steps, each about a millisecond, from which work is shown.
const longWork = 64

var lastToken atomic.Int64

// progress shows long work in the editor, where the user may cancel it.
type progress struct {
	server *server
	ctx    context.Context
	cancel context.CancelFunc
	title  func() string

	mutex sync.Mutex
	// token is the client's own, or one that it is asked to accept.
	token               rpc.Raw
	asked, begun, ended bool
	percent             uint32
}

func (s *server) newProgress(ctx context.Context, token rpc.Raw, text *analysis.Document, title string) *progress {
	p := &progress{server: s, token: token, title: func() string { return text.Settings().Say(title) }}
	p.ctx, p.cancel = context.WithCancel(ctx)
	return p
}

func (p *progress) report(done, total int) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	percent := uint32(100 * done / total)
	switch {
	case !p.asked && !p.token.IsNull():
		p.asked = true
		p.begin()
	case !p.asked && total >= longWork && p.server.client.Capabilities.Window.WorkDoneProgress:
		p.asked, p.token = true, fmt.Appendf(nil, `"pgnls-%d"`, lastToken.Add(1))
		p.server.out.Call(protocol.ServerWindowWorkDoneProgressCreate, map[string]any{"token": p.token}, p.accepted)
	case p.begun && percent >= p.percent+5:
		p.percent = percent
		p.send(protocol.WorkDoneProgressReport{Kind: "report", Percentage: &percent})
	}
}

func (p *progress) accepted(response rpc.Message) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if response.Error.IsNull() {
		// The client holds the token until it is used, even if the work is over.
		if p.begin(); p.ended {
			p.finish()
		}
	}
}

func (p *progress) begin() {
	p.begun = true
	p.server.cancels.Store(cancelKey{token: string(p.token)}, p.cancel)
	p.send(protocol.WorkDoneProgressBegin{Kind: "begin", Title: p.title(), Cancellable: new(true), Percentage: new(uint32(0))})
}

func (p *progress) end() {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if p.ended = true; p.begun {
		p.finish()
	}
	p.cancel()
}

func (p *progress) finish() {
	p.server.cancels.Delete(cancelKey{token: string(p.token)})
	p.send(protocol.WorkDoneProgressEnd{Kind: "end"})
}

func (p *progress) send(value any) {
	p.server.out.Notify(protocol.MethodProgress, map[string]any{"token": p.token, "value": value})
}
