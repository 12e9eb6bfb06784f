// Package rpc is JSON-RPC over a pair of streams, framed as LSP has it. It
// stands in for glsp's server, which cannot cancel, survive a panic or read a
// large message in one pass.
package rpc

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"strconv"

	jsonv2 "github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// MaxMessage is the size of the largest message that is read.
const MaxMessage = 512 << 20

// The error codes of JSON-RPC and LSP.
const (
	ParseError           = -32700
	InvalidRequest       = -32600
	MethodNotFound       = -32601
	InvalidParams        = -32602
	InternalError        = -32603
	ServerNotInitialized = -32002
	RequestCancelled     = -32800
	ContentModified      = -32801
	RequestFailed        = -32803
)

// Error is the failure of a request.
type Error struct {
	Code    int    `json:"code"`
	Message string `json:"message"`
}

func (e *Error) Error() string { return e.Message }

// Errorf returns an Error.
func Errorf(code int, format string, arguments ...any) *Error {
	return &Error{code, fmt.Sprintf(format, arguments...)}
}

// Message is a request, a notification or a response. Its raw parts share the
// memory that it was read into.
type Message struct {
	ID     Raw    `json:"id"`
	Method string `json:"method"`
	Params Raw    `json:"params"`
	Result Raw    `json:"result"`
	Error  Raw    `json:"error"`
}

// Reader reads messages.
type Reader struct {
	source *bufio.Reader
	// unread is the size of a refused message's body.
	unread int64
}

// NewReader returns a Reader of source.
func NewReader(source io.Reader) *Reader { return &Reader{source: bufio.NewReaderSize(source, 64<<10)} }

// Read returns the next message. After an *Error it can go on; any other error
// ends the stream.
func (r *Reader) Read() (m Message, err error) {
	if _, err := io.CopyN(io.Discard, r.source, r.unread); err != nil {
		return m, err
	}
	r.unread = 0
	size, err := r.header()
	if err != nil {
		return m, err
	} else if size > MaxMessage {
		r.unread = size
		return m, Errorf(InvalidRequest, "a message of %d bytes is over the limit of 512 MiB", size)
	}
	body := make([]byte, size)
	if _, err := io.ReadFull(r.source, body); err != nil {
		return m, err
	}
	err = Decode(body, &m)
	if syntax := new(jsontext.SyntacticError); errors.As(err, &syntax) || errors.Is(err, io.ErrUnexpectedEOF) || size == 0 {
		return Message{}, Errorf(ParseError, "the message is not JSON: %v", err)
	} else if err != nil || m.Method == "" && m.Result == nil && m.Error == nil {
		return m, Errorf(InvalidRequest, "the message is neither a request nor a response")
	}
	return m, nil
}

// header finds the length anywhere in a line, which gets the stream back in
// step after a message whose length was too short.
func (r *Reader) header() (size int64, err error) {
	const name = "content-length:"
	size, lines := -1, 0
	for {
		line, err := r.source.ReadSlice('\n')
		if err != nil && err != bufio.ErrBufferFull {
			return 0, err
		}
		line = bytes.ToLower(bytes.TrimSpace(line))
		if at := bytes.LastIndex(line, []byte(name)); at >= 0 {
			if size, err = strconv.ParseInt(string(bytes.TrimSpace(line[at+len(name):])), 10, 64); err != nil {
				size = -1
			}
		}
		switch {
		case len(line) > 0:
			lines++
		case size >= 0:
			return size, nil
		case lines > 0:
			return 0, Errorf(ParseError, "the header has no valid Content-Length")
		}
	}
}

// Decode reads JSON in one pass. Raw values alias it.
func Decode(source []byte, target any) error {
	// A decoder reads a bytes.Buffer in place.
	return jsonv2.UnmarshalRead(bytes.NewBuffer(source), target, jsontext.AllowInvalidUTF8(true), jsontext.AllowDuplicateNames(true),
		jsonv2.WithUnmarshalers(jsonv2.UnmarshalFromFunc(func(decoder *jsontext.Decoder, raw *Raw) error {
			value, err := decoder.ReadValue()
			if err == nil {
				end := int(decoder.InputOffset())
				*raw = source[end-len(value) : end : end]
			}
			return err
		})))
}
