// What the extension and the board's webview tell each other.
import type { Board, LegalMove } from "./protocol";

export type Step = "first" | "previous" | "next" | "last" | "previousGame" | "nextGame";

export type FromWebview =
  | { type: "ready" | "flip" }
  /** `choice` indexes the board's `next`. */
  | { type: "step"; step: Step; choice: number }
  /** `fen` is the position that the player saw. */
  | { type: "play"; move: LegalMove; fen: string };

export interface ToWebview {
  board: Board | null;
  flipped: boolean;
}
