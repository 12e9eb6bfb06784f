// Between LSP's positions and edits and VS Code's. Both count UTF-16 units.
import * as vscode from "vscode";
import type * as lsp from "vscode-languageclient";
import type { Edits } from "./protocol";

export function toProtocol({ line, character }: vscode.Position): lsp.Position {
  return { line, character };
}

export function toRange({ start, end }: lsp.Range): vscode.Range {
  return new vscode.Range(start.line, start.character, end.line, end.character);
}

/** Applies edits as one undo step, unless the text is no longer the one they were made for. */
export async function applyEdits(document: vscode.TextDocument, result: Edits): Promise<void> {
  if (result.edits.length === 0) return;
  const edit = new vscode.WorkspaceEdit();
  for (const { range, newText } of result.edits)
    edit.replace(document.uri, toRange(range), newText);
  if (document.version !== result.version || !(await vscode.workspace.applyEdit(edit))) {
    throw new Error(
      vscode.l10n.t("Nothing was written: the file has just changed, or is read-only."),
    );
  }
}
