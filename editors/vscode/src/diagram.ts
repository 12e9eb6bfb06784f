// Draws a board as SVG, in layers that the hover and the panel share.
// Only numbers and our own constants reach the markup, never the file's text.
import sprite from "cm-chessboard/assets/pieces/standard.svg";
import { Position } from "cm-chessboard/src/model/Position.js";
import type { Board, Color } from "./protocol";

export type Diagram = Pick<Board, "fen" | "check" | "arrows" | "highlights"> & {
  move: { from: string; to: string } | null;
};

/** The side of a square, which is that of a piece in the sprite. */
const side = 40;
/** More arrows or rings would say nothing, and could push a hover past VS Code's size limit. */
const most = 128;
const files = "abcdefgh";
// The board paints its own opaque colours, so that it reads the same in every theme.
const light = "#f0d9b5";
const dark = "#b58863";
const inks: Record<Color, string> = {
  green: "#15781b",
  red: "#c0271d",
  yellow: "#e68f00",
  blue: "#1558c0",
};

/** Defines the pieces, as `#wk` to `#bp`. */
export const pieceDefinitions = `<defs>${sprite
  .slice(sprite.indexOf("<g "), sprite.lastIndexOf("</svg>"))
  .replace(/\s+/g, " ")}</defs>`;

function centre(square: string, flipped: boolean): { x: number; y: number } {
  const column = files.indexOf(square.charAt(0));
  const row = 8 - Number(square.charAt(1));
  return {
    x: ((flipped ? 7 - column : column) + 0.5) * side,
    y: ((flipped ? 7 - row : row) + 0.5) * side,
  };
}

/** Places a shape, drawn around the origin, on a square. No square draws nothing. */
function on(square: string | undefined, flipped: boolean, shape: string): string {
  if (!square) return "";
  const { x, y } = centre(square, flipped);
  return `<g transform="translate(${x} ${y})">${shape}</g>`;
}

function tile(attributes: string): string {
  return `<rect x="-20" y="-20" width="40" height="40" shape-rendering="crispEdges" ${attributes}/>`;
}

function squares(): string {
  let path = "";
  for (let row = 0; row < 8; row++) {
    for (let column = 1 - (row % 2); column < 8; column += 2) {
      path += `M${column * side} ${row * side}h${side}v${side}h-${side}z`;
    }
  }
  return `<path d="M0 0h320v320H0z" fill="${light}"/><path d="${path}" fill="${dark}" shape-rendering="crispEdges"/>`;
}

function coordinates(flipped: boolean, size: number): string {
  let text = "";
  for (let i = 0; i < 8; i++) {
    const index = flipped ? 7 - i : i;
    text += `<text x="1.5" y="${i * side + size}" fill="${i % 2 ? "#fff3dd" : "#7a5433"}">${8 - index}</text>`;
    text += `<text x="${(i + 1) * side - 1.5}" y="317.5" text-anchor="end" fill="${i % 2 ? "#7a5433" : "#fff3dd"}">${files.charAt(index)}</text>`;
  }
  return `<g font-family="sans-serif" font-size="${size}">${text}</g>`;
}

/** What lies under the pieces: squares, the last move, a check and coordinates. */
export function background(board: Diagram, flipped: boolean, fontSize: number): string {
  const moved = tile(`class="moved" fill="#cdd21e" opacity=".55"`);
  const check = `<circle class="check" r="19" fill="#f02010" opacity=".65"/>`;
  return (
    squares() +
    on(board.move?.from, flipped, moved) +
    on(board.move?.to, flipped, moved) +
    on(board.check, flipped, check) +
    coordinates(flipped, fontSize)
  );
}

/** Marks the piece in hand and the squares that it may go to. */
export function destinations(from: string, targets: string[], flipped: boolean): string {
  const held = on(from, flipped, tile(`fill="#14551e" opacity=".4"`));
  const dot = `<circle class="destination" r="5.5" fill="#14551e" opacity=".6"/>`;
  return held + [...new Set(targets)].map((square) => on(square, flipped, dot)).join("");
}

function arrow({ from, to, color }: Diagram["arrows"][number], flipped: boolean): string {
  const start = centre(from, flipped);
  const end = centre(to, flipped);
  const tip = Math.round(Math.hypot(end.x - start.x, end.y - start.y)) - 4;
  const angle = (Math.atan2(end.y - start.y, end.x - start.x) * 180) / Math.PI;
  const outline = `M10 -3.5H${tip - 16}V-10L${tip} 0L${tip - 16} 10V3.5H10z`;
  const shape = `<path class="arrow" d="${outline}" transform="rotate(${angle.toFixed(1)})" fill="${inks[color]}"/>`;
  return on(from, flipped, shape);
}

function ring(square: string, color: Color, flipped: boolean): string {
  const shape = `<circle class="highlight" r="18" fill="none" stroke="${inks[color]}" stroke-width="3"/>`;
  return on(square, flipped, shape);
}

/** What lies over the pieces: the `[%csl]` rings and `[%cal]` arrows. */
export function annotations(board: Diagram, flipped: boolean): string {
  const shapes = [
    ...board.highlights.slice(0, most).map(({ square, color }) => ring(square, color, flipped)),
    ...board.arrows
      .slice(0, most)
      .map((a) => (a.from === a.to ? ring(a.to, a.color, flipped) : arrow(a, flipped))),
  ];
  return `<g opacity=".8">${shapes.join("")}</g>`;
}

/** A whole board as an SVG file, `pixels` wide. */
export function diagram(board: Diagram, flipped: boolean, pixels: number): string {
  const pieces = new Position(board.fen)
    .getPieces()
    .map((p) => on(p.square, flipped, `<use href="#${p.color}${p.type}" x="-20" y="-20"/>`));
  return (
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 320 320" width="${pixels}" height="${pixels}">` +
    `${pieceDefinitions}${background(board, flipped, 11)}${pieces.join("")}${annotations(board, flipped)}</svg>`
  );
}
