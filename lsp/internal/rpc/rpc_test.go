package rpc

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"testing"
	"unicode/utf8"
)

// FuzzRead requires that the reader gets through any stream, and that what it returns is JSON.
func FuzzRead(f *testing.F) {
	f.Add([]byte("Content-Length: 14\r\nContent-Type: x\r\n\r\n{\"method\":\"a\"}content-length: 2\n\n{}"), []byte(`{"id":1,"method":"a","params":{"b":[1]}}`))
	f.Add([]byte("Content-Length: -1\r\n\r\nContent-Length: 99999999999999999999\r\n\r\n"), []byte(`{"id":"x","result":null} `))
	f.Fuzz(func(t *testing.T, stream, body []byte) {
		stream = append(fmt.Appendf(nil, "Content-Length: %d\r\n\r\n%s", len(body), body), stream...)
		reader := NewReader(bytes.NewReader(stream))
		for range len(stream) {
			m, err := reader.Read()
			if err != nil && !errors.As(err, new(*Error)) {
				return
			}
			for _, raw := range []Raw{m.ID, m.Params, m.Result, m.Error} {
				if raw != nil && !json.Valid(raw) {
					t.Fatalf("%q is not JSON", raw)
				}
			}
		}
		t.Fatal("the stream never ends")
	})
}

func FuzzUnquote(f *testing.F) {
	f.Add([]byte(`"a\n\"\\\/\u00e9\ud83d\ude00\ud83d\u0041é"`))
	f.Fuzz(func(t *testing.T, quoted []byte) {
		var want string
		var raw Raw
		if !utf8.Valid(quoted) || json.Unmarshal(quoted, &want) != nil || Decode(bytes.Clone(quoted), &raw) != nil {
			return
		}
		if got, _ := raw.Unquote(); string(got) != want {
			t.Fatalf("got %q, want %q", got, want)
		}
	})
}
