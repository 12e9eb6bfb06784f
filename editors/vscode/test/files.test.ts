import assert from "node:assert/strict";
import { test } from "node:test";
import { game, shows, Workbench } from "./workbench";

test("files that VS Code would mishandle", (t) =>
  Workbench.run({ settings: { "workbench.editorLargeFileConfirmation": 1024 } }, async (code) => {
    const { page } = code;
    const dialog = page.locator(".monaco-dialog-box");
    const lock = page.locator('.tab.active [aria-label*="Read-only"]');
    const status = page.locator(".statusbar");

    // First, since such a file must start the extension too.
    await t.test("over 50 MiB: says so, and runs pgnls check", async () => {
      const padded = game(`1. e4 {${`${"long ".repeat(14)}\n`.repeat(1000)}} *`);
      await code.open("huge.pgn", padded.repeat(750) + game("1. e4 e5 2. Ke3 *"));
      await shows(code.notifications, "huge.pgn is over VS Code’s limit of 50 MiB");
      await code.notifications.getByRole("button", { name: "Run pgnls check" }).click();
      await shows(page.locator(".panel .view-lines"), "Ke3");
      await code.screenshot("huge");
      await code.command("View: Toggle Panel Visibility");
      await code.command("View: Close All Editors");
    });

    await t.test(
      "Windows-1252, with its first accent 300 KB in: reopens and saves intact",
      async () => {
        const later = game("1. e4 e5 *").repeat(3000) + game("1. d4 {l\x92id\xe9e} *");
        await code.open("chessbase.pgn", Buffer.from(game("1. c4 *") + later, "latin1"));
        await shows(dialog, "Saving chessbase.pgn now would destroy its accents.");
        await lock.waitFor();
        await code.screenshot("encoding");
        await dialog.getByRole("button", { name: "Reopen as Windows-1252" }).click();
        await shows(status, "Windows 1252");
        await lock.waitFor({ state: "detached" });
        await code.goTo(9, 6);
        await page.keyboard.insertText(" c5");
        await code.saves("chessbase.pgn", game("1. c4 c5 *") + later, "latin1");
      },
    );

    await t.test("the offer declined: the file cannot be changed", async () => {
      const text = game("1.e4 {id\xe9e} *");
      await code.open("declined.pgn", Buffer.from(text, "latin1"));
      await dialog.getByRole("button", { name: "Cancel" }).click();
      await code.goTo(9, 1);
      await page.keyboard.press("Control+s");
      await page.keyboard.type("x");
      await shows(page.locator(".monaco-editor-overlaymessage"), "read-only");
      await code.command("File: Save All");
      await code.command("View: Close All Editors");
      assert.equal(code.read("declined.pgn", "latin1"), text);
    });

    await t.test("bytes that Windows-1252 lacks: offers an encoding that keeps them", async () => {
      await code.open("dos.pgn", Buffer.from(game("1. e4 {f\x81r} *"), "latin1"));
      await dialog.getByRole("button", { name: "Reopen as ISO 8859-1" }).click();
      await shows(status, "ISO 8859-1");
    });

    await t.test("UTF-8 that already holds U+FFFD: no offer", async () => {
      await code.open("spoilt.pgn", game("1. e4 {id\ufffde} *"));
      await page.locator(".squiggly-warning").waitFor();
      await code.goTo(9, 6);
      await page.keyboard.insertText("!");
      await code.saves("spoilt.pgn", game("1. e4 $1 {id\ufffde} *"));
      assert.equal(await dialog.count(), 0);
    });
  }));
