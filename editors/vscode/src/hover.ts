import * as vscode from "vscode";
import { diagram } from "./diagram";
import type { Board } from "./protocol";

/** The server ends a hover with its text board. No other fence can occur: file text is escaped. */
const textBoard = /(?<=^|\n)```text\n[^`]*```\s*$/;

/** VS Code cuts a hover at about 250 pixels, and a diagnostic may need its share. */
const pixels = 176;

/** Swaps a hover's text board for a picture. The text stays if there is nothing to draw. */
export async function illustrate(
  hover: vscode.Hover,
  fetchBoard: () => Promise<Board | null>,
  flipped: boolean,
): Promise<vscode.Hover> {
  const content = hover.contents.at(-1);
  if (!(content instanceof vscode.MarkdownString) || !textBoard.test(content.value)) return hover;
  const board = await fetchBoard();
  if (!board) return hover;
  const svg = Buffer.from(diagram(board, flipped, pixels)).toString("base64");
  const picture = `<img alt="${vscode.l10n.t("Board")}" src="data:image/svg+xml;base64,${svg}">`;
  const text = content.value.replace(textBoard, "");
  // Side by side, which takes HTML. The file's text cannot add any: the server escapes it.
  content.supportHtml = true;
  content.value = `<table><tr><td width="${pixels}">${picture}</td><td>&nbsp;</td><td>\n\n${text}\n\n</td></tr></table>`;
  return hover;
}
