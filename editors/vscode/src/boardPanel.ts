import * as vscode from "vscode";
import { toRange } from "./convert";
import type { Cursor } from "./cursor";
import type { FromWebview, ToWebview } from "./messages";
import { showFailure } from "./notify";
import { page } from "./page";

const viewType = "pgnls.board";

/** The board beside the text. It shows the position at the cursor and holds none of its own. */
export class BoardPanel implements vscode.Disposable {
  flipped = false;
  private panel: vscode.WebviewPanel | undefined;
  /** Steps, moves and redraws take turns, so that none is lost to a fast hand. */
  private queue = Promise.resolve();
  private redrawQueued = false;
  /** An editor hides its cursor while the board has the focus, so the move is marked. */
  private readonly mark = vscode.window.createTextEditorDecorationType({
    backgroundColor: new vscode.ThemeColor("editor.findMatchHighlightBackground"),
    borderRadius: "3px",
    rangeBehavior: vscode.DecorationRangeBehavior.ClosedClosed,
  });
  private readonly listeners: vscode.Disposable;

  constructor(
    private readonly extension: vscode.Uri,
    private readonly cursor: Cursor,
  ) {
    this.listeners = vscode.Disposable.from(
      cursor.onDidMove(() => {
        this.queueRedraw();
      }),
      vscode.window.registerWebviewPanelSerializer(viewType, {
        deserializeWebviewPanel: (panel) => {
          this.adopt(panel);
          return Promise.resolve();
        },
      }),
    );
  }

  show(): void {
    if (this.panel) {
      this.panel.reveal(undefined, true);
      return;
    }
    const place = { viewColumn: vscode.ViewColumn.Beside, preserveFocus: true };
    this.adopt(vscode.window.createWebviewPanel(viewType, vscode.l10n.t("Board"), place));
  }

  flip(): void {
    this.flipped = !this.flipped;
    this.queueRedraw();
  }

  dispose(): void {
    this.listeners.dispose();
    this.mark.dispose();
  }

  private adopt(panel: vscode.WebviewPanel): void {
    // A panel restored from the last window wakes up late, perhaps after another was opened.
    this.panel?.dispose();
    this.panel = panel;
    const dist = vscode.Uri.joinPath(this.extension, "dist");
    panel.iconPath = vscode.Uri.joinPath(this.extension, "media", "icon.png");
    panel.webview.options = { enableScripts: true, localResourceRoots: [dist] };
    panel.webview.onDidReceiveMessage((message: FromWebview) => {
      this.receive(message);
    });
    panel.onDidDispose(() => {
      this.panel = undefined;
      this.markMove([]);
    });
    panel.webview.html = page(panel.webview, dist);
  }

  private receive(message: FromWebview): void {
    if (message.type === "flip") this.flip();
    if (message.type === "step") this.enqueue(() => this.cursor.step(message.step, message.choice));
    if (message.type === "play") this.enqueue(() => this.cursor.play(message.move, message.fen));
    // Also puts back a piece whose move could not be written.
    this.queueRedraw();
  }

  private enqueue(job: () => Promise<void>): void {
    this.queue = this.queue.then(job).catch(showFailure);
  }

  private queueRedraw(): void {
    if (this.redrawQueued || !this.panel) return;
    this.redrawQueued = true;
    this.enqueue(() => this.redraw());
  }

  private async redraw(): Promise<void> {
    this.redrawQueued = false;
    // The client reports a server that is down; the board need not, at every keystroke.
    const board = await this.cursor.board().catch(() => null);
    if (!this.panel) return;
    this.markMove(board?.move ? [toRange(board.move.range)] : []);
    void this.panel.webview.postMessage({ board, flipped: this.flipped } satisfies ToWebview);
  }

  private markMove(ranges: vscode.Range[]): void {
    for (const editor of vscode.window.visibleTextEditors) {
      editor.setDecorations(this.mark, editor === this.cursor.editor ? ranges : []);
    }
  }
}
