import * as vscode from "vscode";
import type * as lsp from "vscode-languageclient";
import { applyEdits, toProtocol, toRange } from "./convert";
import type { Step } from "./messages";
import type { Board, LegalMove } from "./protocol";
import type { Server } from "./server";

/** The cursor of the PGN editor used last. It is remembered while the board has the focus. */
export class Cursor implements vscode.Disposable {
  private last: vscode.TextEditor | undefined;
  private readonly moved = new vscode.EventEmitter<void>();
  /** Fires when the board at the cursor may have changed. */
  readonly onDidMove = this.moved.event;
  private readonly listeners: vscode.Disposable;

  constructor(private readonly server: Server) {
    const follow = () => {
      const active = vscode.window.activeTextEditor;
      if (active?.document.languageId === "pgn") this.last = active;
      this.moved.fire();
    };
    follow();
    this.listeners = vscode.Disposable.from(
      server.onDidStart(follow),
      vscode.window.onDidChangeActiveTextEditor(follow),
      vscode.window.onDidChangeVisibleTextEditors(follow),
      vscode.window.onDidChangeTextEditorSelection(({ textEditor }) => {
        if (textEditor.document.languageId === "pgn") follow();
      }),
      vscode.workspace.onDidChangeTextDocument(({ document }) => {
        if (document === this.editor?.document) follow();
      }),
    );
  }

  /** Only an editor in sight: a move is never written where the player cannot see it. */
  get editor(): vscode.TextEditor | undefined {
    const visible = vscode.window.visibleTextEditors.filter((e) => e.document.languageId === "pgn");
    return visible.find((editor) => editor === this.last) ?? visible[0];
  }

  async board(editor = this.editor): Promise<Board | null> {
    if (!editor) return null;
    const position = toProtocol(editor.selection.active);
    return this.server.request("pgnls/board", editor.document, { position });
  }

  async step(step: Step, choice: number): Promise<void> {
    const editor = this.editor;
    if (!editor) return;
    let target: lsp.Position | null | undefined;
    if (step === "previousGame" || step === "nextGame") {
      target = await this.server.request("pgnls/jump", editor.document, {
        position: toProtocol(editor.selection.active),
        unit: "game",
        count: step === "nextGame" ? 1 : -1,
      });
    } else {
      const board = await this.board(editor);
      target = step === "next" ? board?.next[choice]?.position : board?.[step];
    }
    if (target) await moveTo(editor, target);
  }

  /** Writes a move made on the position `fen`, unless the cursor has left that position. */
  async play({ from, to, promotion }: LegalMove, fen: string): Promise<void> {
    const editor = this.editor;
    if (!editor) return;
    const params = { position: toProtocol(editor.selection.active), from, to, promotion };
    if ((await this.board(editor))?.fen !== fen) return;
    const result = await this.server.request("pgnls/play", editor.document, params);
    await applyEdits(editor.document, result);
    await moveTo(editor, result.position);
  }

  dispose(): void {
    this.listeners.dispose();
    this.moved.dispose();
  }
}

/** Unlike setting `editor.selection`, this can be awaited, so the next step starts from there. */
async function moveTo({ document, viewColumn }: vscode.TextEditor, position: lsp.Position) {
  const selection = toRange({ start: position, end: position });
  await vscode.window.showTextDocument(document, { viewColumn, selection, preserveFocus: true });
}
