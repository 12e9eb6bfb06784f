import * as vscode from "vscode";
import { applyEdits, toProtocol } from "./convert";
import type { Cursor } from "./cursor";
import type { Server } from "./server";
import { contributes } from "../package.json";

export async function copyFen(cursor: Cursor): Promise<void> {
  const board = await cursor.board();
  if (!board) {
    void vscode.window.showInformationMessage(
      vscode.l10n.t("Put the cursor in a game to see its position."),
    );
    return;
  }
  await vscode.env.clipboard.writeText(board.fen);
  vscode.window.setStatusBarMessage(vscode.l10n.t("Copied {0}", board.fen), 5000);
}

async function pickAlphabet(): Promise<string | undefined> {
  const names = new Intl.DisplayNames([vscode.env.language, "en"], { type: "language" });
  const items = contributes.configuration.properties["pgnls.hover.languages"].items.enum.map(
    (code) => ({
      label: code === "figurine" ? vscode.l10n.t("Figurines") : (names.of(code) ?? code),
      description: code,
    }),
  );
  const placeHolder = vscode.l10n.t("Write the pieces in the letters of…");
  const item = await vscode.window.showQuickPick(items, { placeHolder, matchOnDescription: true });
  return item?.description;
}

/** Translates the selected games, or all of them. */
export async function translate(server: Server, cursor: Cursor): Promise<void> {
  const editor = cursor.editor;
  const to = editor && (await pickAlphabet());
  if (!editor || !to) return;
  const { isEmpty, start, end } = editor.selection;
  const range = isEmpty ? undefined : { start: toProtocol(start), end: toProtocol(end) };
  const result = await server.request("pgnls/translate", editor.document, { to, range });
  await applyEdits(editor.document, result);
  for (const note of result.notes) server.log.warn(note);
  if (result.notes.length > 0) {
    const message = vscode.l10n.t("Some games were left alone, or would now read as other moves.");
    if (await vscode.window.showWarningMessage(message, vscode.l10n.t("Show Which")))
      server.log.show();
  } else if (to !== "en" && result.edits.length > 0 && formatsOnSave(editor.document)) {
    const message = vscode.l10n.t("Saving brings back the English letters, which PGN requires.");
    if (
      await vscode.window.showInformationMessage(message, vscode.l10n.t("Save without Formatting"))
    ) {
      await vscode.window.showTextDocument(editor.document, editor.viewColumn);
      await vscode.commands.executeCommand("workbench.action.files.saveWithoutFormatting");
    }
  }
}

function formatsOnSave(document: vscode.TextDocument): boolean {
  return vscode.workspace.getConfiguration("editor", document).get("formatOnSave", false);
}
