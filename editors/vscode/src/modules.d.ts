// esbuild loads an SVG file as its text.
declare module "*.svg" {
  const text: string;
  export default text;
}

// cm-chessboard ships no types: these cover what we use.
declare module "cm-chessboard/src/model/Position.js" {
  export class Position {
    constructor(fen: string);
    getPieces(): { color: string; type: string; square: string }[];
  }
}

declare module "cm-chessboard/src/Chessboard.js" {
  export interface MoveInput {
    type:
      | "moveInputStarted"
      | "movingOverSquare"
      | "validateMoveInput"
      | "moveInputCanceled"
      | "moveInputFinished";
    squareFrom: string;
    squareTo?: string | null;
  }

  export class Chessboard {
    constructor(
      container: HTMLElement,
      props: { style: { cssClass: string; showCoordinates: boolean; animationDuration: number } },
    );
    setPosition(fen: string, animated: boolean): Promise<void>;
    getOrientation(): "w" | "b";
    setOrientation(color: "w" | "b"): Promise<void>;
    enableMoveInput(handler: (input: MoveInput) => boolean): void;
    cancelMoveInput(): void;
  }
}
