import assert from "node:assert/strict";
import { test } from "node:test";
import { BoardPage } from "./boardPage";
import { game, shows, Workbench } from "./workbench";

test("the board panel", (t) =>
  Workbench.run({}, async (code) => {
    const board = new BoardPage(code);
    const { keyboard } = code.page;

    /** Opens a game beside the board, with the cursor at a column of its movetext. */
    async function open(name: string, text: string, column: number) {
      await code.command("View: Focus First Editor Group");
      await code.open(name, text);
      await code.goTo(text.split("\n").indexOf("") + 2, column);
    }

    await t.test("follows the cursor, and draws arrows", async () => {
      await open(
        "follow.pgn",
        game("1. e4 e5 (1... c5 2. c3) 2. Nf3 {[%cal Gf3e5,Rd2d4] [%csl Ye5]} Nc6 *"),
        4,
      );
      await code.command("PGN: Show the Board");
      await board.has("wp", "e4");
      await board.has("bp", "e7");
      await code.goTo(9, 30);
      await board.has("wn", "f3");
      await shows(board.find("#move"), "cavalier de g1 en f3");
      await board.counts(".arrow", 2);
      await board.counts(".highlight", 1);
      await code.screenshot("board");
    });

    await t.test("steps with the keys, and into a variation", async () => {
      await board.square("a5").click();
      for (const key of ["Home", "ArrowRight", "ArrowRight", "ArrowRight", "ArrowRight"])
        await keyboard.press(key);
      await board.has("bn", "c6");
      for (const key of ["ArrowLeft", "ArrowLeft", "ArrowLeft"]) await keyboard.press(key);
      await shows(board.find("#choices"), "c5");
      for (const key of ["ArrowDown", "ArrowRight", "End"]) await keyboard.press(key);
      await board.has("bp", "c5");
      await board.has("wp", "c3");
    });

    await t.test("flips", async () => {
      const first = (square: string) =>
        board.find(`rect.square:nth-of-type(2)[data-square=${square}]`);
      await keyboard.press("f");
      await first("h8").waitFor();
      await code.screenshot("flipped");
      await board.find("#flip").click();
      await first("a1").waitFor();
    });

    await t.test("goes to the next game", async () => {
      await open("two.pgn", game("1. h4 *") + game("1. d4 *", { White: "Second" }), 4);
      await board.has("wp", "h4");
      await board.find("#nextGame").click();
      await shows(board.find("#title"), "Second");
    });

    await t.test("writes a dragged move, and ignores an illegal one", async () => {
      await open("play.pgn", game("1. e4 e5 *"), 7);
      await board.has("bp", "e5");
      await board.drag("g1", "g3");
      await board.drag("g1", "f3");
      await shows(code.text, "1. e4 e5 2. Nf3 *");
      await shows(board.find("#label"), "Cf3");
      await board.square("b8").click();
      await board.counts(".destination", 2);
      await board.square("c6").click();
      await shows(code.text, "1. e4 e5 2. Nf3 Nc6 *");
      await shows(board.find("#label"), "Cc6");
    });

    await t.test("writes a variation where a move already follows", async () => {
      await keyboard.press("ArrowLeft");
      await board.has("bn", "b8");
      await board.drag("d7", "d6");
      await shows(board.find("#label"), "d6");
      await code.command("View: Focus First Editor Group");
      await code.saves("play.pgn", game("1. e4 e5 2. Nf3 Nc6 (2... d6) *"));
    });

    await t.test("castles, and asks for the promotion piece", async () => {
      const tags = { FEN: "4k2r/P7/8/8/8/8/8/4K3 b k - 0 1", SetUp: "1" };
      await open("promotion.pgn", game("*", tags), 1);
      await board.has("wp", "a7");
      await board.drag("e8", "h8");
      await board.has("br", "f8");
      await board.drag("a7", "a8");
      await board.counts("#promotion[open] button", 4);
      await keyboard.press("Escape");
      await board.counts("#promotion[open]", 0);
      await board.drag("a7", "a8");
      await code.screenshot("promotion");
      await board.find("[data-promotion=n]").click();
      await shows(code.text, "1... O-O 2. a8=N *");
      await board.has("wn", "a8");
    });

    await t.test("says why a line stops", async () => {
      await open("illegal.pgn", game("1. b4 e5 2. Ke3 Nc6 *"), 18);
      await board.has("wp", "b4");
      await shows(board.find("#problem"), "e3");
    });

    await t.test("shows the file's text as text", async () => {
      await open("markup.pgn", game("1. e4 {<b>bold</b> &amp;} *", { White: "<i>White</i>" }), 4);
      await shows(board.find("#comment"), "<b>bold</b> &amp;");
      await shows(board.find("#title"), "<i>White</i>");
    });

    await t.test("keeps to a strict content security policy", async () => {
      const policy = await board
        .find("meta[http-equiv=Content-Security-Policy]")
        .getAttribute("content");
      assert.match(policy ?? "", /^default-src 'none'/);
      assert.doesNotMatch(policy ?? "", /unsafe/);
      assert.deepEqual(
        code.errors.filter((error) => /Content Security Policy.*(style|script)-src/is.test(error)),
        [],
      );
    });
  }));
