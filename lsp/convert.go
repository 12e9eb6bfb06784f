package lsp

import (
	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/pgnls/pgnls/analysis"
)

func fromPosition(p protocol.Position) analysis.Position {
	return analysis.Position{Line: int(p.Line), Column: int(p.Character)}
}

func fromRange(r protocol.Range) analysis.Range {
	return analysis.Range{Start: fromPosition(r.Start), End: fromPosition(r.End)}
}

func toPosition(p analysis.Position) protocol.Position {
	return protocol.Position{Line: uint32(p.Line), Character: uint32(p.Column)}
}

func toOptionalPosition(p *analysis.Position) *protocol.Position {
	if p == nil {
		return nil
	}
	return new(toPosition(*p))
}

func toRange(r analysis.Range) protocol.Range {
	return protocol.Range{Start: toPosition(r.Start), End: toPosition(r.End)}
}

func toEdit(edit analysis.Edit) protocol.TextEdit {
	return protocol.TextEdit{Range: toRange(edit.Range), NewText: edit.Text}
}

// each converts a list. The result is never nil, which editors would choke on as null.
func each[From, To any](items []From, convert func(From) To) []To {
	converted := make([]To, len(items))
	for i, item := range items {
		converted[i] = convert(item)
	}
	return converted
}

func optional(s string) *string {
	if s == "" {
		return nil
	}
	return &s
}

var source = "pgnls"

func (c *client) diagnostic(uri string, d *analysis.Diagnostic) protocol.Diagnostic {
	converted := protocol.Diagnostic{
		Range: toRange(d.Range), Severity: new(protocol.DiagnosticSeverity(d.Severity)),
		Code: &protocol.IntegerOrString{Value: d.Code}, Source: &source, Message: d.Message,
	}
	if c.Capabilities.TextDocument.PublishDiagnostics.RelatedInformation {
		for _, related := range d.Related {
			converted.RelatedInformation = append(converted.RelatedInformation, protocol.DiagnosticRelatedInformation{
				Location: protocol.Location{URI: uri, Range: toRange(related.Range)}, Message: related.Message,
			})
		}
	}
	return converted
}

// workspaceEdit names the document's version where the client can check it.
func (r *request) workspaceEdit(edits []analysis.Edit) *protocol.WorkspaceEdit {
	if !r.Capabilities.Workspace.WorkspaceEdit.DocumentChanges {
		return &protocol.WorkspaceEdit{Changes: map[string][]protocol.TextEdit{r.document.uri: each(edits, toEdit)}}
	}
	change := protocol.TextDocumentEdit{Edits: each(edits, func(edit analysis.Edit) any { return toEdit(edit) })}
	change.TextDocument.URI, change.TextDocument.Version = r.document.uri, &r.version
	return &protocol.WorkspaceEdit{DocumentChanges: []any{change}}
}
