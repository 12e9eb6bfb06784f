import assert from "node:assert/strict";
import { test } from "node:test";
import { eventually, game, shows, Workbench } from "./workbench";

test("editing", (t) =>
  Workbench.run({}, async (code) => {
    const { page } = code;

    await t.test("marks an ambiguous move, and a quick fix mends it", async () => {
      await code.open("knights.pgn", game("1. d4 d5 2. Nf3 Nf6 3. Nd2 *"));
      await code.squiggles.waitFor();
      await code.goTo(9, 25);
      await code.command("Quick Fix...");
      await shows(page.locator(".action-widget .monaco-list-row.focused"), "Nbd2");
      await code.screenshot("quick-fix");
      await page.keyboard.press("Enter");
      await shows(code.text, "3. Nbd2 *");
      await code.squiggles.waitFor({ state: "detached" });
    });

    await t.test("hovers in French, with a picture of the board", async () => {
      await code.open("hover.pgn", game("1. e4 e5 2. Cf3 {[%cal Gf3e5] [%csl Re5]} *"));
      await code.goTo(9, 14);
      const hover = await code.hover("cavalier de g1 en f3");
      await shows(hover, "Nf3");
      const picture = hover.locator("img");
      await picture.evaluate((image: HTMLImageElement) => image.decode());
      const svg = await (await fetch((await picture.getAttribute("src")) ?? "")).text();
      assert.match(svg, /class="moved".*class="highlight".*class="arrow"/);
      assert.doesNotMatch(await hover.innerText(), /♘/);
      const [outer, inner] = [await hover.boundingBox(), await picture.boundingBox()];
      assert.ok(
        outer && inner && inner.y + inner.height <= outer.y + outer.height,
        "the board is cut",
      );
      await code.screenshot("hover");
      await page.keyboard.press("Escape");
    });

    await t.test("draws the position of a FEN tag", async () => {
      const tags = { FEN: "4k3/8/8/8/8/8/8/4K3 w - - 0 1", SetUp: "1" };
      await code.open("markup.pgn", game("*", tags));
      await code.goTo(8, 9);
      await (await code.hover("FEN")).locator("img").waitFor();
      await page.keyboard.press("Escape");
    });

    await t.test("formats on save", async () => {
      await code.open("french.pgn", game("1.e4   e5 2.Cf3 Cc6 3.Fb5"));
      await page.locator(".squiggly-warning").first().waitFor();
      await code.goTo(9, 26);
      await page.keyboard.insertText(" *");
      await code.saves("french.pgn", game("1. e4 e5 2. Nf3 Nc6 3. Bb5 *"));
    });

    await t.test("copies the FEN", async () => {
      await code.open("fen.pgn", game("1. Nf3 Nf6 *"));
      await code.goTo(9, 5);
      await code.command("PGN: Copy the Position as FEN");
      await eventually(async () => {
        const copied = await page.evaluate(() => navigator.clipboard.readText());
        assert.equal(copied, "rnbqkbnr/pppppppp/8/8/8/5N2/PPPPPPPP/RNBQKB1R b KQkq - 1 1");
      });
    });

    await t.test("translates, and offers to keep the letters", async () => {
      await code.open("german.pgn", game("1. Nf3 Nf6 *"));
      await code.command("PGN: Translate Piece Letters…");
      await code.choose("Write the pieces", "German");
      await code.notifications.getByRole("button", { name: "Save without Formatting" }).click();
      await eventually(() => {
        assert.equal(code.read("german.pgn"), game("1. Sf3 Sf6 *"));
      });
    });

    await t.test("restarts, and shows its log", async () => {
      await code.open("restart.pgn", game("1. e4 e5 2. Ke3 *"));
      await code.squiggles.waitFor();
      const [before] = code.servers();
      await code.command("PGN: Restart the Server");
      await eventually(() => {
        assert.deepEqual(
          code.servers().map((id) => id === before),
          [false],
        );
      });
      await code.open("restarted.pgn", game("1.Nc3 *"));
      await code.goTo(9, 3);
      await code.hover("cavalier de b1 en c3");
      await code.command("PGN: Show the Log");
      await eventually(async () => {
        assert.equal(await page.locator(".panel select").first().inputValue(), "PGN");
      });
      await code.command("View: Toggle Panel Visibility");
    });

    await t.test("applies the editor's settings and .pgnls.toml without a restart", async () => {
      await code.open("settings.pgn", game("1. e4 e5 2. Ke3 *"));
      await code.squiggles.waitFor();
      code.write(
        ".vscode/settings.json",
        JSON.stringify({ "pgnls.lint.rules": { "illegal-move": "warning" } }),
      );
      await page.locator(".squiggly-warning").waitFor();
      code.write(".pgnls.toml", '[lint.rules]\nillegal-move = "info"\n');
      await page.locator(".squiggly-info").waitFor();
    });

    await t.test("names a bad setting, having refused none of the defaults", async () => {
      code.write(".vscode/settings.json", JSON.stringify({ "pgnls.format.width": 5 }));
      await shows(code.notifications, "format.width");
      await code.command("Notifications: Show Notifications");
      const warnings = page.locator(".notifications-center .monaco-list-row", {
        has: page.locator(".codicon-warning, .codicon-error"),
      });
      await shows(warnings, "format.width");
      assert.equal(await warnings.count(), 1);
    });
  }));

test("a workspace chooses the server only once it is trusted", () => {
  const files = {
    ".vscode/settings.json": JSON.stringify({ "pgnls.path": "./own-server" }),
    "own-server": "#!/bin/sh\necho started > own-server.log\n",
  };
  return Workbench.run({ files, untrusted: true }, async (code) => {
    await code.open("game.pgn", game("1. e4 e5 2. Ke3 *"));
    await code.squiggles.waitFor();
    assert.throws(() => code.read("own-server.log"), { code: "ENOENT" });
    await code.command("Workspaces: Manage Workspace Trust");
    await code.page
      .getByRole("button", { name: /^Trust\b/ })
      .first()
      .click();
    await eventually(() => {
      assert.equal(code.read("own-server.log"), "started\n");
    });
  });
});
