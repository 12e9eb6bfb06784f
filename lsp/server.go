// Package lsp serves the Language Server Protocol. It turns messages into calls
// to package analysis, and holds no chess logic.
package lsp

import (
	"context"
	"errors"
	"io"
	"runtime/debug"
	"sync"
	"time"

	"github.com/tliron/commonlog"
	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/pgnls/pgnls/lsp/internal/rpc"
)

// ErrNoShutdown is how [Serve] ends if the client leaves without a shutdown request.
var ErrNoShutdown = errors.New("the client left without a shutdown request")

const (
	// settingsPoll notices a changed .pgnls.toml for clients that watch no files.
	settingsPoll = 2 * time.Second
	// lastWords is how long requests in flight may take once the client has left.
	lastWords = 2 * time.Second
)

var log = commonlog.GetLogger("pgnls")

type stage uint8

const (
	uninitialized stage = iota
	running
	shutDown
)

// server is changed only by the goroutine that runs Serve. Requests and
// diagnostics run beside it, on immutable snapshots.
type server struct {
	ctx     context.Context
	out     *rpc.Writer
	version string
	stage   stage
	client  client
	configuration
	documents map[string]*document
	// cancels maps the IDs of requests and the tokens of progress to their context.CancelFunc.
	cancels  sync.Map
	requests sync.WaitGroup
}

// Serve answers a client until it exits or its stream ends.
func Serve(in io.Reader, out io.Writer, version string) error {
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	s := &server{ctx: ctx, out: rpc.NewWriter(out), version: version, documents: map[string]*document{}}
	messages, poll := s.listen(in), time.NewTicker(settingsPoll)
	defer poll.Stop()
	for {
		select {
		case m, open := <-messages:
			if !open || m.Method == protocol.MethodExit {
				return s.finish()
			}
			s.receive(m)
		case <-poll.C:
			s.reviewSettings()
		case <-s.out.Failed():
			return s.finish()
		}
	}
}

func (s *server) listen(in io.Reader) <-chan rpc.Message {
	messages, reader := make(chan rpc.Message), rpc.NewReader(in)
	go func() {
		defer close(messages)
		for {
			m, err := reader.Read()
			if failure := new(rpc.Error); errors.As(err, &failure) {
				log.Warning(failure.Message)
				s.out.Reply(m.ID, nil, failure)
				continue
			} else if err != nil {
				return
			}
			select {
			case messages <- m:
			case <-s.ctx.Done():
				return
			}
		}
	}()
	return messages
}

func (s *server) finish() error {
	flushed := make(chan struct{})
	go func() {
		s.requests.Wait()
		<-s.out.Send(nil)
		close(flushed)
	}()
	select {
	case <-flushed:
	case <-time.After(lastWords):
	}
	if s.stage != shutDown {
		return ErrNoShutdown
	}
	return nil
}

func (s *server) receive(m rpc.Message) {
	log.Debugf("received %q", m.Method)
	isRequest := m.Method != "" && !m.ID.IsNull()
	defer survive(m.Method, func(failure *rpc.Error) {
		if isRequest {
			s.out.Reply(m.ID, nil, failure)
		}
	})
	switch {
	case m.Method == "":
		s.out.Deliver(m)
	case isRequest:
		s.answer(m)
	case s.stage == running:
		if err := s.notice(m); err != nil {
			log.Warningf("%s: %v", m.Method, err)
		}
	}
}

// survive is deferred, so that a panic fails one piece of work and never the server.
func survive(work string, failed func(*rpc.Error)) {
	if cause := recover(); cause != nil {
		log.Errorf("%s: %v\n%s", work, cause, debug.Stack())
		failed(rpc.Errorf(rpc.InternalError, "%s failed because of a bug in pgnls; its log has the details", work))
	}
}

func (s *server) answer(m rpc.Message) {
	switch {
	case s.stage == uninitialized && m.Method == protocol.MethodInitialize:
		result, failure := s.initialize(m.Params)
		s.out.Reply(m.ID, result, failure)
	case s.stage == uninitialized:
		s.out.Reply(m.ID, nil, rpc.Errorf(rpc.ServerNotInitialized, "the server is not initialized"))
	case s.stage == shutDown:
		s.out.Reply(m.ID, nil, rpc.Errorf(rpc.InvalidRequest, "the server has shut down"))
	case m.Method == protocol.MethodInitialize:
		s.out.Reply(m.ID, nil, rpc.Errorf(rpc.InvalidRequest, "the server is already initialized"))
	case m.Method == protocol.MethodShutdown:
		s.stage = shutDown
		s.out.Reply(m.ID, nil, nil)
	default:
		s.start(m)
	}
}

// notice handles a notification. It does not go through glsp's handler, which
// would copy a document's text several times and lose a cancelled ID.
func (s *server) notice(m rpc.Message) error {
	switch m.Method {
	case protocol.MethodInitialized:
		s.watchSettings()
	case protocol.MethodTextDocumentDidOpen:
		return s.open(m.Params)
	case protocol.MethodTextDocumentDidChange:
		return s.change(m.Params)
	case protocol.MethodTextDocumentDidClose:
		return s.close(m.Params)
	case protocol.MethodWorkspaceDidChangeConfiguration:
		return s.changeConfiguration(m.Params)
	case protocol.MethodWorkspaceDidChangeWatchedFiles, protocol.MethodTextDocumentDidSave:
		s.reviewSettings()
	case protocol.MethodCancelRequest, protocol.MethodWindowWorkDoneProgressCancel:
		var params struct {
			ID    rpc.Raw `json:"id"`
			Token rpc.Raw `json:"token"`
		}
		err := rpc.Decode(m.Params, &params)
		if cancel, found := s.cancels.Load(cancelKey{string(params.ID), string(params.Token)}); found {
			cancel.(context.CancelFunc)()
		}
		return err
	}
	return nil
}

// cancelKey has either a request's ID or a progress token, as JSON.
type cancelKey struct{ id, token string }
