import type { Board, LegalMove } from "../protocol";
import { element } from "./dom";

const dialog = element("promotion") as HTMLDialogElement;
const order = "qrbn";

// Any click ends the choice: on a piece, after its own listener; elsewhere, with no move.
dialog.addEventListener("click", cancelPromotion);

export function cancelPromotion(): void {
  dialog.close();
}

export function isPromoting(): boolean {
  return dialog.open;
}

/** Lets the player pick among moves that differ only by their promotion piece. */
export function choosePromotion(
  moves: LegalMove[],
  turn: Board["turn"],
  play: (move: LegalMove) => void,
): void {
  const sorted = moves.toSorted((a, b) => order.indexOf(a.promotion) - order.indexOf(b.promotion));
  const buttons = sorted.map((move) => {
    const button = document.createElement("button");
    button.title = button.ariaLabel = move.label;
    button.dataset.promotion = move.promotion;
    button.innerHTML = `<svg viewBox="0 0 40 40"><use/></svg>`;
    button.querySelector("use")?.setAttribute("href", `#${turn.charAt(0)}${move.promotion}`);
    button.addEventListener("click", () => {
      play(move);
    });
    return button;
  });
  dialog.replaceChildren(...buttons);
  dialog.show();
}
