package lsp

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tliron/glsp"
	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/pgnls/pgnls/analysis"
)

const (
	fixAllKind = "source.fixAll"
	// Editors ask for actions whenever the cursor rests, so only a small document has its fixes made unasked.
	eagerFixAll = 256 << 10
)

func (r *request) format(context *glsp.Context, _ *protocol.DocumentFormattingParams) ([]protocol.TextEdit, error) {
	return r.formatRange(context, &protocol.DocumentRangeFormattingParams{Range: toRange(r.text.All())})
}

func (r *request) formatRange(_ *glsp.Context, params *protocol.DocumentRangeFormattingParams) ([]protocol.TextEdit, error) {
	progress := r.progress("progress.format")
	defer progress.end()
	edits, err := r.text.Format(progress.ctx, fromRange(params.Range), progress.report)
	return each(edits, toEdit), cmp.Or(err, r.stale())
}

func (r *request) codeActions(_ *glsp.Context, params *protocol.CodeActionParams) (any, error) {
	wanted := func(kind string) bool {
		return len(params.Context.Only) == 0 || slices.ContainsFunc(params.Context.Only, func(only string) bool {
			return only == kind || only == "" || strings.HasPrefix(kind, only+".") || only == kind+".pgnls"
		})
	}
	actions := []protocol.CodeAction{}
	add := func(kind string, found ...analysis.Action) {
		for _, action := range found {
			converted := protocol.CodeAction{Title: action.Title, Kind: &kind, Edit: r.workspaceEdit(action.Edits)}
			if action.Mends != nil {
				// Editors apply a preferred fix without asking, which only a safe one may be.
				converted.Diagnostics, converted.IsPreferred = []protocol.Diagnostic{r.diagnostic(r.document.uri, action.Mends)}, new(action.Safe)
			}
			actions = append(actions, converted)
		}
	}
	if wanted(protocol.CodeActionKindQuickFix) {
		add(protocol.CodeActionKindQuickFix, r.text.QuickFixes(fromRange(params.Range))...)
	}
	if wanted(protocol.CodeActionKindRefactorRewrite) {
		add(protocol.CodeActionKindRefactorRewrite, r.text.Refactorings(fromPosition(params.Range.Start))...)
	}
	if wanted(fixAllKind) && (len(params.Context.Only) > 0 || r.text.Size() <= eagerFixAll) {
		progress := r.progress("progress.format")
		defer progress.end()
		edits, err := r.text.FixAll(progress.ctx, progress.report)
		if err != nil {
			return nil, err
		} else if len(edits) > 0 {
			add(fixAllKind, analysis.Action{Fix: analysis.Fix{Title: r.text.Settings().Say("action.fix-all"), Edits: edits}})
		}
	}
	return actions, r.stale()
}

func (r *request) prepareRename(_ *glsp.Context, params *protocol.PrepareRenameParams) (any, error) {
	if name := r.text.NameAt(fromPosition(params.Position)); name != nil {
		return protocol.RangeWithPlaceholder{Range: toRange(name.Range), Placeholder: name.Text}, nil
	}
	return nil, nil
}

func (r *request) rename(_ *glsp.Context, params *protocol.RenameParams) (*protocol.WorkspaceEdit, error) {
	progress := r.progress("progress.search")
	defer progress.end()
	edits, err := r.text.Rename(progress.ctx, fromPosition(params.Position), params.NewName, progress.report)
	return r.workspaceEdit(edits), cmp.Or(err, r.stale())
}
