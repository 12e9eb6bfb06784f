package lsp

import (
	"fmt"
	"slices"

	"github.com/tliron/glsp"
	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/pgnls/pgnls/analysis"
)

func (r *request) hover(_ *glsp.Context, params *protocol.HoverParams) (*protocol.Hover, error) {
	kind := protocol.MarkupKindPlainText
	if formats := r.Capabilities.TextDocument.Hover.ContentFormat; len(formats) > 0 && formats[0] == string(protocol.MarkupKindMarkdown) {
		kind = protocol.MarkupKindMarkdown
	}
	hover := r.text.Hover(fromPosition(params.Position), kind == protocol.MarkupKindMarkdown)
	if hover == nil {
		return nil, nil
	}
	return &protocol.Hover{Contents: protocol.MarkupContent{Kind: kind, Value: hover.Text}, Range: new(toRange(hover.Range))}, nil
}

// completionKinds is indexed by the kind of an analysis.Completion: a move, a
// result, a NAG, a tag, a tag's value, a game.
var completionKinds = []protocol.CompletionItemKind{
	protocol.CompletionItemKindValue, protocol.CompletionItemKindKeyword, protocol.CompletionItemKindOperator,
	protocol.CompletionItemKindProperty, protocol.CompletionItemKindText, protocol.CompletionItemKindSnippet,
}

func (r *request) complete(_ *glsp.Context, params *protocol.CompletionParams) (any, error) {
	list := protocol.CompletionList{Items: []protocol.CompletionItem{}}
	for i, c := range r.text.Complete(fromPosition(params.Position)) {
		item := protocol.CompletionItem{
			Label: c.Label, Kind: &completionKinds[c.Kind], Detail: optional(c.Detail),
			FilterText: optional(c.Filter), SortText: new(fmt.Sprintf("%04d", i)),
		}
		if c.Snippet != "" && r.Capabilities.TextDocument.Completion.CompletionItem.SnippetSupport {
			c.Text, item.InsertTextFormat = c.Snippet, new(protocol.InsertTextFormatSnippet)
		}
		item.TextEdit = toEdit(c.Edit)
		// The first letter typed may change the alphabet of the moves.
		list.Items, list.IsIncomplete = append(list.Items, item), *item.Kind == protocol.CompletionItemKindValue
	}
	return list, nil
}

func (r *request) references(_ *glsp.Context, params *protocol.ReferenceParams) ([]protocol.Location, error) {
	progress := r.progress("progress.search")
	defer progress.end()
	own, all, err := r.text.Transpositions(progress.ctx, fromPosition(params.Position), progress.report)
	if !params.Context.IncludeDeclaration {
		all = slices.DeleteFunc(all, func(found analysis.Range) bool { return found == own })
	}
	return each(all, func(found analysis.Range) protocol.Location {
		return protocol.Location{URI: r.document.uri, Range: toRange(found)}
	}), err
}

// highlights shows no progress, since editors ask whenever the cursor rests.
func (r *request) highlights(_ *glsp.Context, params *protocol.DocumentHighlightParams) ([]protocol.DocumentHighlight, error) {
	_, all, err := r.text.Transpositions(r.ctx, fromPosition(params.Position), nil)
	return each(all, func(found analysis.Range) protocol.DocumentHighlight {
		return protocol.DocumentHighlight{Range: toRange(found)}
	}), err
}

func (r *request) selections(_ *glsp.Context, params *protocol.SelectionRangeParams) ([]protocol.SelectionRange, error) {
	return each(params.Positions, func(p protocol.Position) protocol.SelectionRange {
		var selection *protocol.SelectionRange
		for _, wider := range slices.Backward(r.text.Selections(fromPosition(p))) {
			selection = &protocol.SelectionRange{Range: toRange(wider), Parent: selection}
		}
		if selection == nil {
			return protocol.SelectionRange{Range: protocol.Range{Start: p, End: p}}
		}
		return *selection
	}), nil
}
