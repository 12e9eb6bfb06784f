// The board panel's HTML. Nothing from a PGN file goes in here: the script sets it as text.
import { randomUUID } from "node:crypto";
import * as vscode from "vscode";
import type { Step } from "./messages";

function escape(text: string): string {
  return text.replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);
}

function button(action: Step | "flip", label: string, icon: string): string {
  return `<button id="${action}" title="${escape(label)}" aria-label="${escape(label)}"><svg viewBox="0 0 16 16"><path d="${icon}"/></svg></button>`;
}

export function page(webview: vscode.Webview, dist: vscode.Uri): string {
  const nonce = randomUUID();
  const asset = (name: string) =>
    escape(webview.asWebviewUri(vscode.Uri.joinPath(dist, name)).toString());
  const policy = `default-src 'none'; base-uri 'none'; form-action 'none'; style-src ${webview.cspSource}; script-src 'nonce-${nonce}'`;
  return `<!DOCTYPE html>
<html lang="${escape(vscode.env.language)}">
<head>
  <meta charset="utf-8">
  <meta http-equiv="Content-Security-Policy" content="${escape(policy)}">
  <link rel="stylesheet" href="${asset("panel.css")}">
</head>
<body>
  <svg id="cm-chessboard-sprite" aria-hidden="true"></svg>
  <main>
    <h1 id="title"></h1>
    <div id="board" tabindex="0" role="group" aria-label="${escape(vscode.l10n.t("Board"))}">
      <svg id="background" viewBox="0 0 320 320" aria-hidden="true"></svg>
      <div id="pieces"></div>
      <svg id="annotations" viewBox="0 0 320 320" aria-hidden="true"></svg>
      <dialog id="promotion" aria-label="${escape(vscode.l10n.t("Choose the promotion piece"))}"></dialog>
    </div>
    <nav>
      ${button("previousGame", vscode.l10n.t("Previous game (Page Up)"), "M3 8l5-5 5 5M3 13l5-5 5 5")}
      ${button("first", vscode.l10n.t("Start of the game (Home)"), "M4 3v10M12 3L7 8l5 5")}
      ${button("previous", vscode.l10n.t("Previous move (←)"), "M10 3L5 8l5 5")}
      ${button("next", vscode.l10n.t("Next move (→)"), "M6 3l5 5-5 5")}
      ${button("last", vscode.l10n.t("End of the line (End)"), "M12 3v10M4 3l5 5-5 5")}
      ${button("nextGame", vscode.l10n.t("Next game (Page Down)"), "M3 3l5 5 5-5M3 8l5 5 5-5")}
      ${button("flip", vscode.l10n.t("Flip the board (F)"), "M5 13V3M2 6l3-3 3 3M11 3v10M8 10l3 3 3-3")}
    </nav>
    <p id="empty" hidden>${escape(vscode.l10n.t("Put the cursor in a game to see its position."))}</p>
    <p id="move" aria-live="polite"><strong id="label"></strong> <span id="sentence"></span></p>
    <p id="problem" role="alert"></p>
    <div id="choices" role="group" aria-label="${escape(vscode.l10n.t("Moves that follow (↑ ↓)"))}"></div>
    <p id="comment"></p>
  </main>
  <script nonce="${nonce}" src="${asset("panel.js")}"></script>
</body>
</html>`;
}
