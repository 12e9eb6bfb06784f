// The script of the board panel: shows what the extension sends, and reports keys and moves.
import type { FromWebview, Step, ToWebview } from "../messages";
import type { Board } from "../protocol";
import { BoardView } from "./boardView";
import { element } from "./dom";
import { cancelPromotion, isPromoting } from "./promotion";

declare function acquireVsCodeApi(): { postMessage(message: FromWebview): void };

const extension = acquireVsCodeApi();
const view = new BoardView((move, fen) => {
  extension.postMessage({ type: "play", move, fen });
});
const actions = new Map<string, Step | "flip">([
  ["Home", "first"],
  ["ArrowLeft", "previous"],
  ["ArrowRight", "next"],
  ["End", "last"],
  ["PageUp", "previousGame"],
  ["PageDown", "nextGame"],
  ["f", "flip"],
]);
/** Which of the moves that follow → will go to. */
let choice = 0;
let shown = "";

function act(action: Step | "flip"): void {
  extension.postMessage(
    action === "flip" ? { type: "flip" } : { type: "step", step: action, choice },
  );
  choose(0);
}

function choose(index: number): void {
  const buttons = [...element("choices").children];
  choice = Math.max(0, Math.min(index, buttons.length - 1));
  buttons.forEach((button, i) => (button.ariaCurrent = String(i === choice)));
}

function showChoices(next: Board["next"]): void {
  const buttons = next.map(({ label }, index) => {
    const button = document.createElement("button");
    button.textContent = label;
    button.addEventListener("click", () => {
      choose(index);
      act("next");
    });
    return button;
  });
  element("choices").replaceChildren(...buttons);
  choose(0);
}

function showText(board: Board | null): void {
  // The same board comes again when, say, the focus moves: keep the player's choice and click.
  const text = JSON.stringify(board);
  if (text === shown) return;
  shown = text;
  element("empty").hidden = board !== null;
  element("title").textContent = board?.title ?? "";
  element("label").textContent = board?.move?.label ?? "";
  element("sentence").textContent = board?.move?.sentence ?? "";
  element("problem").textContent = board?.problem ?? "";
  element("comment").textContent = board?.comment ?? "";
  showChoices(board?.next ?? []);
  for (const step of ["first", "previous", "last"] as const) {
    element(step).ariaDisabled = String(!board?.[step]);
  }
  element("next").ariaDisabled = String(!board?.next.length);
}

addEventListener("message", ({ data }: MessageEvent<ToWebview>) => {
  view.show(data.board, data.flipped);
  showText(data.board);
});

addEventListener("keydown", (event) => {
  if (event.key === "Escape") cancelPromotion();
  if (event.ctrlKey || event.metaKey || event.altKey || isPromoting()) return;
  const action = actions.get(event.key === "F" ? "f" : event.key);
  if (action) act(action);
  else if (event.key === "ArrowUp") choose(choice - 1);
  else if (event.key === "ArrowDown") choose(choice + 1);
  else return;
  event.preventDefault();
});

// The library cancels the press on a piece, which would otherwise have brought the keys here.
element("pieces").addEventListener("pointerdown", () => {
  element("board").focus();
});

for (const action of actions.values()) {
  element(action).addEventListener("click", () => {
    act(action);
  });
}

extension.postMessage({ type: "ready" });
