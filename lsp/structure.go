package lsp

import (
	"github.com/tliron/glsp"
	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/pgnls/pgnls/analysis"
)

// maxFullTokens is the size of the largest document that is coloured whole.
// Editors ask for the visible range of larger ones.
const maxFullTokens = 512 << 10

// tokenTypes is indexed by the class of an analysis.Highlight. Standard types
// have colours in every theme.
var tokenTypes = []string{
	"function", "type", // White's and Black's moves in the main line
	"variable", "parameter", // and in variations
	"number", "comment", "macro", "property", "string", "operator", "keyword",
}

func (r *request) allTokens(*glsp.Context, *protocol.SemanticTokensParams) (*protocol.SemanticTokens, error) {
	if r.text.Size() > maxFullTokens {
		return nil, nil
	}
	return r.tokens(r.text.All())
}

func (r *request) rangeTokens(_ *glsp.Context, params *protocol.SemanticTokensRangeParams) (any, error) {
	return r.tokens(fromRange(params.Range))
}

func (r *request) tokens(within analysis.Range) (*protocol.SemanticTokens, error) {
	highlights, err := r.text.Highlights(r.ctx, within)
	data := make([]uint32, 0, 5*len(highlights))
	var previous analysis.Position
	for _, h := range highlights {
		start := h.Range.Start
		if start.Line > previous.Line {
			previous.Column = 0
		}
		data = append(data, uint32(start.Line-previous.Line), uint32(start.Column-previous.Column), uint32(h.Range.End.Column-start.Column), uint32(h.Class), 0)
		previous = start
	}
	return &protocol.SemanticTokens{Data: data}, err
}

func (r *request) symbols(*glsp.Context, *protocol.DocumentSymbolParams) (any, error) {
	games, err := r.text.Symbols(r.ctx)
	if r.Capabilities.TextDocument.DocumentSymbol.HierarchicalDocumentSymbolSupport {
		return nestedSymbols(games, protocol.SymbolKindClass), err
	}
	return r.flatSymbols([]protocol.SymbolInformation{}, games, protocol.SymbolKindClass, ""), err
}

func nestedSymbols(symbols []analysis.Symbol, kind protocol.SymbolKind) []protocol.DocumentSymbol {
	return each(symbols, func(s analysis.Symbol) protocol.DocumentSymbol {
		return protocol.DocumentSymbol{
			Name: s.Name, Detail: optional(s.Detail), Kind: kind, Range: toRange(s.Range), SelectionRange: toRange(s.Head),
			Children: nestedSymbols(s.Variations, protocol.SymbolKindMethod),
		}
	})
}

func (r *request) flatSymbols(flat []protocol.SymbolInformation, symbols []analysis.Symbol, kind protocol.SymbolKind, container string) []protocol.SymbolInformation {
	for _, s := range symbols {
		symbol := protocol.SymbolInformation{Name: s.Name, Kind: kind, ContainerName: optional(container)}
		if symbol.Location = (protocol.Location{URI: r.document.uri, Range: toRange(s.Range)}); s.Detail != "" {
			symbol.Name += " (" + s.Detail + ")"
		}
		flat = r.flatSymbols(append(flat, symbol), s.Variations, protocol.SymbolKindMethod, s.Name)
	}
	return flat
}

func (r *request) folds(*glsp.Context, *protocol.FoldingRangeParams) ([]protocol.FoldingRange, error) {
	folds, err := r.text.Folds(r.ctx, r.Capabilities.TextDocument.FoldingRange.RangeLimit)
	return each(folds, func(fold analysis.Fold) protocol.FoldingRange {
		converted := protocol.FoldingRange{StartLine: uint32(fold.FirstLine), EndLine: uint32(fold.LastLine)}
		if fold.Comment {
			converted.Kind = new(string(protocol.FoldingRangeKindComment))
		}
		return converted
	}), err
}

type inlayHint struct {
	Position    protocol.Position `json:"position"`
	Label       string            `json:"label"`
	Tooltip     string            `json:"tooltip,omitempty"`
	PaddingLeft bool              `json:"paddingLeft"`
}

func (r *request) inlayHints(params *struct{ Range protocol.Range }) (any, error) {
	hints, err := r.text.InlayHints(r.ctx, fromRange(params.Range))
	return each(hints, func(h analysis.InlayHint) inlayHint {
		return inlayHint{toPosition(h.Position), h.Label, h.Tooltip, true}
	}), err
}
