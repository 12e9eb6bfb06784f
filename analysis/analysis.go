// Package analysis checks, explains and formats PGN, for the command line and
// for editors alike. It knows nothing of LSP.
//
// A [Worker] handles the sections of a stream one by one. A [Document] is an
// immutable snapshot of a text that is being edited.
//
// The package exists for pgnls's own commands and server. Programs that read
// PGN are better served by the notation packages.
package analysis

import (
	"github.com/pgnls/pgnls/analysis/internal/editor"
	"github.com/pgnls/pgnls/analysis/internal/rules"
	"github.com/pgnls/pgnls/analysis/internal/text"
)

// Places in a text. Lines and columns count from 0.
type (
	Position = text.Position
	Range    = text.Range
	// Metric says how positions are counted.
	Metric = text.Metric
)

// What a [Metric] counts columns in.
const (
	Characters = text.Characters
	UTF8       = text.UTF8
	UTF16      = text.UTF16
)

// What is wrong with a text, and how to change it.
type (
	Diagnostic = editor.Diagnostic
	Severity   = rules.Severity
	Fix        = editor.Fix
	Edit       = editor.Edit
	Action     = editor.Action
)

// The severities, which have LSP's values.
const (
	Error   = rules.Error
	Warning = rules.Warning
	Info    = rules.Info
	Hint    = rules.Hint
)

// What an editor shows.
type (
	Hover      = editor.Hover
	Completion = editor.Completion
	Symbol     = editor.Symbol
	Fold       = editor.Fold
	Highlight  = editor.Highlight
	InlayHint  = editor.Hint
	Board      = editor.Board
	BoardMove  = editor.BoardMove
	Mark       = editor.Mark
)

// Printable returns bytes from a file as text that cannot steer a terminal,
// with one character for each of the original's.
func Printable(source []byte) string { return text.Printable(text.Decode(source)) }

// Extent returns the position of the end of a text, in characters.
func Extent(source []byte) Position { return text.Extent(source, Metric{}) }
