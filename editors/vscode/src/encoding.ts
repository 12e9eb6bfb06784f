// VS Code reads bytes that its encoding lacks as U+FFFD, and writes that back on save.
// An extension cannot veto a save, so such a file is read-only until it is reopened.
import { isUtf8 } from "node:buffer";
import * as vscode from "vscode";
import { fileName, showFailure } from "./notify";

const windows1252 = { id: "windows1252", name: "Windows-1252" };
/** Has all 256 bytes, so it loses none. */
const latin1 = { id: "iso88591", name: "ISO 8859-1" };
const missingFromWindows1252 = [0x81, 0x8d, 0x8f, 0x90, 0x9d];

/** The encoding to reopen the document with, if saving it as it is would destroy characters. */
async function saferEncoding(document: vscode.TextDocument): Promise<typeof latin1 | undefined> {
  // Other schemes, such as git's, are not saved.
  if (document.uri.scheme !== "file" || !document.getText().includes("\ufffd")) return undefined;
  const bytes = await vscode.workspace.fs.readFile(document.uri);
  const fits = !missingFromWindows1252.some((byte) => bytes.includes(byte));
  if (document.encoding.startsWith("utf8") && !isUtf8(bytes)) return fits ? windows1252 : latin1;
  return document.encoding === windows1252.id && !fits ? latin1 : undefined;
}

async function offerToReopen(document: vscode.TextDocument, encoding: typeof latin1) {
  const reopen = vscode.l10n.t("Reopen as {0}", encoding.name);
  const other = vscode.l10n.t("Choose Another Encoding…");
  const answer = await vscode.window.showWarningMessage(
    vscode.l10n.t("Saving {0} now would destroy its accents.", fileName(document.uri)),
    {
      modal: true,
      detail: vscode.l10n.t(
        "It was opened with the wrong encoding, as happens with files from ChessBase. It stays read-only until you reopen it.",
      ),
    },
    reopen,
    other,
  );
  if (answer === reopen) {
    await vscode.workspace.openTextDocument(document.uri, { encoding: encoding.id });
  } else if (answer === other) {
    await vscode.commands.executeCommand("workbench.action.editor.changeEncoding");
  }
}

/** Watches the active PGN file for characters that a save would destroy. */
export function guardEncodings(): vscode.Disposable {
  /** The files that we made read-only. VS Code remembers that even after they are closed. */
  const locked = new Set<string>();
  /** The version and encoding that each document was last looked at in. */
  const reviewed = new WeakMap<vscode.TextDocument, string>();

  async function review(): Promise<void> {
    const document = vscode.window.activeTextEditor?.document;
    if (document?.languageId !== "pgn") return;
    const state = `${document.version} ${document.encoding}`;
    if (reviewed.get(document) === state) return;
    const encoding = await saferEncoding(document);
    // The commands below act on whichever editor is active.
    if (vscode.window.activeTextEditor?.document !== document) return;
    reviewed.set(document, state);
    if (encoding) {
      locked.add(document.uri.toString());
      await vscode.commands.executeCommand(
        "workbench.action.files.setActiveEditorReadonlyInSession",
      );
      await offerToReopen(document, encoding);
    } else if (locked.delete(document.uri.toString())) {
      await vscode.commands.executeCommand(
        "workbench.action.files.resetActiveEditorReadonlyInSession",
      );
    }
  }

  let queue = Promise.resolve();
  function schedule(): void {
    queue = queue.then(review).catch(showFailure);
  }

  schedule();
  return vscode.Disposable.from(
    vscode.window.onDidChangeActiveTextEditor(schedule),
    // Also fires when a file's language becomes PGN.
    vscode.workspace.onDidOpenTextDocument(schedule),
    // A change that leaves the document clean is a reload, or a new encoding.
    vscode.workspace.onDidChangeTextDocument(({ document }) => {
      if (!document.isDirty && document === vscode.window.activeTextEditor?.document) schedule();
    }),
  );
}
