package lsp

import (
	"encoding/json"
	"errors"
	"slices"

	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/pgnls/pgnls/analysis"
	"github.com/pgnls/pgnls/lsp/internal/rpc"
)

// client is the part of the initialize request that matters here. It is not
// glsp's type, which stops at LSP 3.16.
type client struct {
	ClientInfo            struct{ Name string }
	Locale                string
	InitializationOptions any
	Capabilities          struct {
		General   struct{ PositionEncodings []string }
		Window    struct{ WorkDoneProgress bool }
		Workspace struct {
			Configuration          bool
			WorkspaceEdit          struct{ DocumentChanges bool }
			DidChangeWatchedFiles  struct{ DynamicRegistration bool }
			DidChangeConfiguration struct{ DynamicRegistration bool }
			InlayHint              struct{ RefreshSupport bool }
		}
		TextDocument struct {
			Hover              struct{ ContentFormat []string }
			PublishDiagnostics struct{ RelatedInformation bool }
			DocumentSymbol     struct{ HierarchicalDocumentSymbolSupport bool }
			FoldingRange       struct{ RangeLimit int }
			CodeAction         struct{ CodeActionLiteralSupport any }
			Completion         struct{ CompletionItem struct{ SnippetSupport bool } }
		}
	}
	unit analysis.Metric
}

type capabilities struct {
	protocol.ServerCapabilities
	PositionEncoding  string `json:"positionEncoding"`
	InlayHintProvider bool   `json:"inlayHintProvider"`
}

func (s *server) initialize(params rpc.Raw) (any, *rpc.Error) {
	// A capability of the wrong type is only one that the client lacks.
	if err := json.Unmarshal(params, &s.client); err != nil && !errors.As(err, new(*json.UnmarshalTypeError)) {
		return nil, rpc.Errorf(rpc.InvalidParams, "initialize: %v", err)
	}
	s.stage = running
	encoding := "utf-16"
	s.client.unit.Unit = analysis.UTF16
	if slices.Contains(s.client.Capabilities.General.PositionEncodings, "utf-8") {
		encoding, s.client.unit.Unit = "utf-8", analysis.UTF8
	}
	s.setEditorSettings(nil)
	log.Infof("pgnls %s serves %q in %s", s.version, s.client.ClientInfo.Name, encoding)
	return map[string]any{
		"serverInfo":   protocol.InitializeResultServerInfo{Name: "pgnls", Version: &s.version},
		"capabilities": capabilities{serverCapabilities(), encoding, true},
	}, nil
}

func serverCapabilities() protocol.ServerCapabilities {
	return protocol.ServerCapabilities{
		TextDocumentSync:   protocol.TextDocumentSyncOptions{OpenClose: new(true), Change: new(protocol.TextDocumentSyncKindIncremental), Save: true},
		CompletionProvider: &protocol.CompletionOptions{TriggerCharacters: []string{"[", `"`, "$"}},
		CodeActionProvider: protocol.CodeActionOptions{CodeActionKinds: []string{protocol.CodeActionKindQuickFix, protocol.CodeActionKindRefactorRewrite, fixAllKind}},
		RenameProvider:     protocol.RenameOptions{PrepareProvider: new(true)},
		SemanticTokensProvider: protocol.SemanticTokensOptions{
			Legend: protocol.SemanticTokensLegend{TokenTypes: tokenTypes, TokenModifiers: []string{}}, Range: true, Full: true,
		},
		HoverProvider:                   true,
		ReferencesProvider:              true,
		DocumentHighlightProvider:       true,
		DocumentSymbolProvider:          true,
		DocumentFormattingProvider:      true,
		DocumentRangeFormattingProvider: true,
		FoldingRangeProvider:            true,
		SelectionRangeProvider:          true,
		Experimental:                    map[string]any{"pgnls": map[string]bool{"board": true, "play": true, "jump": true, "translate": true}},
	}
}
