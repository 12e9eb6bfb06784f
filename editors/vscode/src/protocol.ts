// The server's custom requests; docs/protocol.md describes each field.
import type { Position, Range, TextEdit } from "vscode-languageclient";

export type Color = "green" | "red" | "yellow" | "blue";

export interface LegalMove {
  from: string;
  to: string;
  promotion: "q" | "r" | "b" | "n" | "";
  label: string;
}

export interface Board {
  version: number;
  fen: string;
  turn: "white" | "black";
  title: string;
  move: { label: string; sentence: string; from: string; to: string; range: Range } | null;
  check: string;
  problem: string;
  comment: string;
  arrows: { from: string; to: string; color: Color }[];
  highlights: { square: string; color: Color }[];
  legalMoves: LegalMove[];
  first: Position | null;
  previous: Position | null;
  last: Position | null;
  next: { label: string; position: Position }[];
}

export interface Edits {
  version: number;
  edits: TextEdit[];
}

/** Each request's parameters, besides `textDocument`, and its result. */
export interface Requests {
  "pgnls/board": { params: { position: Position }; result: Board | null };
  "pgnls/play": {
    params: { position: Position } & Omit<LegalMove, "label">;
    result: Edits & { position: Position };
  };
  "pgnls/jump": {
    params: { position: Position; unit: "move" | "game"; count: number };
    result: Position | null;
  };
  "pgnls/translate": { params: { to: string; range?: Range }; result: Edits & { notes: string[] } };
}
