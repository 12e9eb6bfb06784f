package rpc

import (
	"encoding/json"
	"fmt"
	"io"
	"strconv"
	"sync"
)

// Writer sends messages in order, and never makes its caller wait for a client
// that is busy writing. It is safe for concurrent use.
type Writer struct {
	sink  io.Writer
	mutex sync.Mutex
	// last is closed once the latest message is written.
	last      chan struct{}
	lastID    int
	callbacks map[string]func(Message)
	failed    chan struct{}
	fail      func()
}

// NewWriter returns a Writer to sink.
func NewWriter(sink io.Writer) *Writer {
	w := &Writer{sink: sink, last: make(chan struct{}), callbacks: map[string]func(Message){}, failed: make(chan struct{})}
	w.fail = sync.OnceFunc(func() { close(w.failed) })
	close(w.last)
	return w
}

// Frame is a message ready to send.
type Frame []byte

func encode(fields map[string]any) (Frame, error) {
	fields["jsonrpc"] = "2.0"
	body, err := json.Marshal(fields)
	return append(fmt.Appendf(nil, "Content-Length: %d\r\n\r\n", len(body)), body...), err
}

// Notification returns the frame of a notification.
func Notification(method string, params any) Frame {
	frame, err := encode(map[string]any{"method": method, "params": params})
	if err != nil {
		panic(err) // the parameters are our own types
	}
	return frame
}

// Send queues a frame, and returns a channel that is closed once it is written.
func (w *Writer) Send(frame Frame) <-chan struct{} {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	previous, written := w.last, make(chan struct{})
	w.last = written
	go func() {
		defer close(written)
		<-previous
		if len(frame) == 0 {
			return
		}
		if _, err := w.sink.Write(frame); err != nil {
			w.fail()
		}
	}()
	return written
}

// Failed is closed once a write has failed.
func (w *Writer) Failed() <-chan struct{} { return w.failed }

// Notify sends a notification.
func (w *Writer) Notify(method string, params any) { w.Send(Notification(method, params)) }

// Reply answers a request, with the failure if there is one.
func (w *Writer) Reply(id Raw, result any, failure *Error) {
	fields := map[string]any{"id": id, "result": result}
	if failure != nil {
		fields = map[string]any{"id": id, "error": failure}
	}
	frame, err := encode(fields)
	if err != nil {
		w.Reply(id, nil, Errorf(InternalError, "the result cannot be encoded: %v", err))
		return
	}
	w.Send(frame)
}

// Call sends a request. Deliver passes the response to answered, which may be nil.
func (w *Writer) Call(method string, params any, answered func(Message)) {
	w.mutex.Lock()
	w.lastID++
	fields := map[string]any{"id": w.lastID, "method": method}
	if answered != nil {
		w.callbacks[strconv.Itoa(w.lastID)] = answered
	}
	w.mutex.Unlock()
	if params != nil {
		fields["params"] = params
	}
	if frame, err := encode(fields); err == nil {
		w.Send(frame)
	}
}

// Deliver hands a response to whoever awaits it.
func (w *Writer) Deliver(response Message) {
	w.mutex.Lock()
	answered := w.callbacks[string(response.ID)]
	delete(w.callbacks, string(response.ID))
	w.mutex.Unlock()
	if answered != nil {
		answered(response)
	}
}
