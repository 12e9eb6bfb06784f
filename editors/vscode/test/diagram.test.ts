import assert from "node:assert/strict";
import { test } from "node:test";
import { annotations, background, diagram, type Diagram } from "../src/diagram";

const board: Diagram = {
  fen: "rnbqkbnr/pppppppp/8/8/8/5N2/PPPPPPPP/RNBQKB1R b KQkq - 1 1",
  move: { from: "g1", to: "f3" },
  check: "",
  arrows: [{ from: "a1", to: "a3", color: "green" }],
  highlights: [],
};

test("puts each piece on its square, from either side", () => {
  assert.equal(diagram(board, false, 200).match(/<use /g)?.length, 32);
  assert.match(diagram(board, false, 200), /translate\(220 220\)"><use href="#wn"/);
  assert.match(diagram(board, true, 200), /translate\(100 100\)"><use href="#wn"/);
});

test("turns arrows with the board", () => {
  assert.match(annotations(board, false), /translate\(20 300\).*rotate\(-90/);
  assert.match(annotations(board, true), /translate\(300 20\).*rotate\(90/);
});

test("marks no square for a null move", () => {
  assert.doesNotMatch(background({ ...board, move: { from: "", to: "" } }, false, 10), /moved/);
});

test("stays under the 100,000 characters at which VS Code cuts a hover", () => {
  const arrows = Array.from({ length: 5000 }, () => board.arrows).flat();
  assert.ok(
    Buffer.from(diagram({ ...board, arrows }, false, 200)).toString("base64").length < 90_000,
  );
});
