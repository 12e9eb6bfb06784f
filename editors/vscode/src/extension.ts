import * as vscode from "vscode";
import { BoardPanel } from "./boardPanel";
import { copyFen, translate } from "./commands";
import { toProtocol } from "./convert";
import { Cursor } from "./cursor";
import { guardEncodings } from "./encoding";
import { illustrate } from "./hover";
import { watchLargeFiles } from "./largeFiles";
import { Server } from "./server";

let running: Server | undefined;

/** Past these sizes VS Code colours nothing, yet still asks for every token of the file. */
function isColoured(document: vscode.TextDocument): boolean {
  const length = document.offsetAt(new vscode.Position(document.lineCount, 0));
  return document.lineCount <= 300_000 && length <= 20 * 1024 * 1024;
}

export function activate({ extensionUri, subscriptions }: vscode.ExtensionContext): void {
  const server: Server = new Server(extensionUri, {
    async provideHover(document, position, token, next) {
      const hover = await next(document, position, token);
      const params = { position: toProtocol(position) };
      const board = () => server.request("pgnls/board", document, params).catch(() => null);
      return hover && illustrate(hover, board, panel.flipped);
    },
    provideDocumentSemanticTokens: (document, token, next) =>
      isColoured(document) ? next(document, token) : null,
  });
  const cursor = new Cursor(server);
  const panel = new BoardPanel(extensionUri, cursor);
  const command = vscode.commands.registerCommand;
  subscriptions.push(
    server.log,
    cursor,
    panel,
    guardEncodings(),
    watchLargeFiles(server),
    command("pgnls.showBoard", panel.show.bind(panel)),
    command("pgnls.flipBoard", panel.flip.bind(panel)),
    command("pgnls.copyFen", () => copyFen(cursor)),
    command("pgnls.translate", () => translate(server, cursor)),
    command("pgnls.restart", () => server.restart()),
    command("pgnls.showLog", () => {
      server.log.show();
    }),
    // Also fires when a workspace that sets the path becomes trusted.
    vscode.workspace.onDidChangeConfiguration((change) => {
      if (change.affectsConfiguration("pgnls.path")) void server.restart();
    }),
  );
  running = server;
  void server.restart();
}

export async function deactivate(): Promise<void> {
  await running?.stop();
}
