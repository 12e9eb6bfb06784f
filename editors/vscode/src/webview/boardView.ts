import { Chessboard, type MoveInput } from "cm-chessboard/src/Chessboard.js";
import { annotations, background, destinations, pieceDefinitions, type Diagram } from "../diagram";
import type { Board, LegalMove } from "../protocol";
import { element, rerouteStyleAttributes } from "./dom";
import { cancelPromotion, choosePromotion } from "./promotion";

const empty: Diagram = {
  fen: "8/8/8/8/8/8/8/8",
  move: null,
  check: "",
  arrows: [],
  highlights: [],
};

/** cm-chessboard moves the pieces; under and over them go the layers that the hover has too. */
export class BoardView {
  private readonly pieces: Chessboard;
  private board: Board | null = null;
  private flipped = false;
  private turning = Promise.resolve();

  constructor(private readonly play: (move: LegalMove, fen: string) => void) {
    rerouteStyleAttributes();
    // With its sprite already in the page, the library fetches nothing.
    element("cm-chessboard-sprite").innerHTML = pieceDefinitions;
    const animationDuration = matchMedia("(prefers-reduced-motion)").matches ? 0 : 150;
    this.pieces = new Chessboard(element("pieces"), {
      style: { cssClass: "bare", showCoordinates: false, animationDuration },
    });
    this.pieces.enableMoveInput((input) => this.handle(input));
  }

  show(board: Board | null, flipped: boolean): void {
    if (board?.fen !== this.board?.fen || flipped !== this.flipped) {
      cancelPromotion();
      this.pieces.cancelMoveInput();
    }
    if (flipped !== this.flipped) {
      // The library drops a turn that is asked for during another.
      this.turning = this.turning.then(() => this.pieces.setOrientation(flipped ? "b" : "w"));
    }
    void this.pieces.setPosition((board ?? empty).fen, this.board !== null);
    this.board = board;
    this.flipped = flipped;
    element("background").innerHTML = background(board ?? empty, flipped, 7);
    this.annotate();
  }

  /** Redraws the arrows, with the moves of the piece in hand if there is one. */
  private annotate(moves: LegalMove[] = []): void {
    const targets = moves.map((move) => move.to);
    element("annotations").innerHTML =
      annotations(this.board ?? empty, this.flipped) +
      destinations(moves[0]?.from ?? "", targets, this.flipped);
  }

  /** Returns whether the piece may be picked up, or put down. */
  private handle({ type, squareFrom, squareTo }: MoveInput): boolean {
    const board = this.board;
    if (!board || type === "movingOverSquare" || type === "moveInputFinished") return false;
    const moves = board.legalMoves.filter((move) => move.from === squareFrom);
    this.annotate(type === "moveInputStarted" ? moves : []);
    if (type === "moveInputStarted") return moves.length > 0;
    if (type === "moveInputCanceled") return false;

    const matching = moves.filter((move) => move.to === squareTo);
    const play = (move: LegalMove) => {
      this.play(move, board.fen);
    };
    if (matching.length > 1) {
      choosePromotion(matching, board.turn, play);
      return false;
    }
    matching.forEach(play);
    return matching.length === 1;
  }
}
