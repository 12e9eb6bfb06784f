package lsp

import (
	"cmp"

	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/pgnls/pgnls/analysis"
	"github.com/pgnls/pgnls/lsp/internal/rpc"
)

// object is a JSON object of the custom requests, which docs/protocol.md describes.
type object = map[string]any

type boardParams struct {
	Position protocol.Position
	Flipped  bool
}

func (r *request) board(params *boardParams) (any, error) {
	b := r.text.Board(fromPosition(params.Position), params.Flipped)
	if b == nil {
		return nil, nil
	}
	board := object{
		"version": r.version, "fen": b.FEN, "turn": b.Turn, "title": b.Title, "move": nil,
		"check": b.Check, "problem": b.Problem, "comment": b.Comment, "diagram": b.Diagram,
		"first": toOptionalPosition(b.First), "previous": toOptionalPosition(b.Previous), "last": toOptionalPosition(b.Last),
		"arrows":     each(b.Arrows, func(m analysis.Mark) object { return object{"from": m.From, "to": m.To, "color": m.Color} }),
		"highlights": each(b.Highlights, func(m analysis.Mark) object { return object{"square": m.From, "color": m.Color} }),
		"legalMoves": each(b.LegalMoves, func(m analysis.BoardMove) object {
			return object{"from": m.From, "to": m.To, "promotion": m.Promotion, "label": m.Label}
		}),
		"next": each(b.Next, func(m analysis.BoardMove) object {
			return object{"label": m.Label, "position": toPosition(m.Range.Start)}
		}),
	}
	if m := b.Move; m != nil {
		board["move"] = object{"label": m.Label, "sentence": m.Sentence, "from": m.From, "to": m.To, "range": toRange(m.Range)}
	}
	return board, nil
}

type playParams struct {
	Position            protocol.Position
	From, To, Promotion string
}

func (r *request) play(params *playParams) (any, error) {
	edits, at, err := r.text.Play(fromPosition(params.Position), analysis.BoardMove{From: params.From, To: params.To, Promotion: params.Promotion})
	return object{"version": r.version, "edits": each(edits, toEdit), "position": toPosition(at)}, cmp.Or(err, r.stale())
}

type jumpParams struct {
	Position protocol.Position
	Unit     string
	Count    int32
}

func (r *request) jump(params *jumpParams) (any, error) {
	if params.Unit != "move" && params.Unit != "game" {
		return nil, rpc.Errorf(rpc.InvalidParams, `the unit is "move" or "game", not %q`, params.Unit)
	}
	return toOptionalPosition(r.text.Jump(fromPosition(params.Position), params.Unit == "game", int(params.Count))), nil
}

type translateParams struct {
	To    string
	Range *protocol.Range
}

func (r *request) translate(params *translateParams) (any, error) {
	within := r.text.All()
	if params.Range != nil {
		within = fromRange(*params.Range)
	}
	progress := r.progress("progress.format")
	defer progress.end()
	edits, notes, err := r.text.Translate(progress.ctx, within, params.To, progress.report)
	return object{"version": r.version, "edits": each(edits, toEdit), "notes": append([]string{}, notes...)}, cmp.Or(err, r.stale())
}
