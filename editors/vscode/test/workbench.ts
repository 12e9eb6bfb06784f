// Drives VS Code in Chromium as a player would: with keys and the mouse.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { chromium, type Locator, type Page } from "playwright-core";
import { findProgram, startCodeServer } from "./codeServer";

/** Long enough for a busy machine; a test that passes never waits it out. */
const patience = 60_000;

const quiet = {
  "workbench.startupEditor": "none",
  "workbench.colorTheme": "Default Dark Modern",
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "workbench.editor.enablePreview": false,
  "security.workspace.trust.startupPrompt": "never",
  "chat.disableAIFeatures": true,
  "files.autoSave": "off",
  "git.enabled": false,
};

const roster = ["Event", "Site", "Date", "Round", "White", "Black"];

/** A game in export format if its movetext is, which starts on line 9 without other tags. */
export function game(movetext: string, tags: Record<string, string> = {}): string {
  const all = {
    ...Object.fromEntries(roster.map((tag) => [tag, "?"])),
    Date: "????.??.??",
    Result: "*",
    ...tags,
  };
  const header = Object.entries(all).map(([tag, value]) => `[${tag} "${value}"]\n`);
  return `${header.join("")}\n${movetext}\n\n`;
}

/** Repeats `check` until it stops throwing. */
export async function eventually(check: () => unknown): Promise<void> {
  const deadline = Date.now() + patience;
  for (;;) {
    try {
      await check();
      return;
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
    await sleep(100);
  }
}

/** Waits for the text of an element to include `text`. */
export async function shows(locator: Locator, text: string): Promise<void> {
  await eventually(async () => {
    const shown = (await locator.allInnerTexts()).join("\n").replaceAll("\u00a0", " ");
    assert.ok(shown.includes(text), `${JSON.stringify(text)} is not in ${JSON.stringify(shown)}`);
  });
}

interface Options {
  /** What the folder holds before it is opened. */
  files?: Record<string, string>;
  settings?: object;
  untrusted?: boolean;
  scale?: number;
}

export class Workbench {
  readonly errors: string[] = [];

  private constructor(
    readonly page: Page,
    readonly folder: string,
  ) {}

  /** Opens a new folder in a new VS Code, for the length of `body`. */
  static async run(options: Options, body: (code: Workbench) => Promise<void>): Promise<void> {
    const profile = mkdtempSync(join(tmpdir(), "pgnls-"));
    const flags = options.untrusted ? [] : ["--disable-workspace-trust"];
    const server = startCodeServer(profile, { ...quiet, ...options.settings }, flags);
    try {
      const address = await server.address;
      await using browser = await chromium.launch({
        executablePath: findProgram("chromium"),
        args: ["--disable-gpu"],
      });
      const page = await browser.newPage({
        viewport: { width: 1200, height: 720 },
        deviceScaleFactor: options.scale,
        permissions: ["clipboard-read", "clipboard-write"],
      });
      page.setDefaultTimeout(patience);
      const code = new Workbench(page, join(profile, "games"));
      page.on("console", (message) => {
        if (message.type() === "error") code.errors.push(message.text());
      });
      mkdirSync(code.folder);
      for (const [name, text] of Object.entries(options.files ?? {})) code.write(name, text);
      await page.goto(`http://${address}/?folder=${encodeURIComponent(code.folder)}`);
      await page.locator(".explorer-folders-view").waitFor();
      await body(code);
    } finally {
      server.stop();
      rmSync(profile, { recursive: true, force: true, maxRetries: 5 });
    }
  }

  get text(): Locator {
    return this.page.locator(".editor-instance .view-lines");
  }

  get squiggles(): Locator {
    return this.page.locator(".squiggly-error");
  }

  get notifications(): Locator {
    return this.page.locator(".notifications-toasts");
  }

  /** The process ids of this window's language servers. */
  servers(): string[] {
    const pattern = `^${dirname(this.folder)}/extensions/.*/server/pgnls serve`;
    return spawnSync("pgrep", ["-f", pattern], { encoding: "utf8" }).stdout.match(/\d+/g) ?? [];
  }

  write(name: string, content: string | Buffer): void {
    const path = join(this.folder, name);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, content, { mode: content.includes("#!/bin/sh") ? 0o755 : 0o644 });
  }

  read(name: string, encoding: BufferEncoding = "utf8"): string {
    return readFileSync(join(this.folder, name), encoding);
  }

  /** Types in the quick input, and picks the row that has `row`. */
  private async pick(query: string, row: string): Promise<void> {
    const widget = this.page.locator(".quick-input-widget");
    // Something else may take the focus, which closes the widget, while VS Code is starting.
    await eventually(async () => {
      const briefly = { timeout: 5000 };
      if (!(await widget.isVisible())) await this.page.keyboard.press("F1");
      await widget.locator("input[type=text]").fill("", briefly);
      await widget.locator("input[type=text]").fill(query, briefly);
      await widget.locator(".monaco-list-row", { hasText: row }).first().click(briefly);
    });
  }

  async command(title: string): Promise<void> {
    await this.pick(`>${title}`, title);
  }

  /** Picks from a list that a command has opened. */
  async choose(placeholder: string, row: string): Promise<void> {
    await this.page.getByPlaceholder(placeholder).waitFor();
    await this.pick(row, row);
  }

  async open(name: string, content?: string | Buffer): Promise<void> {
    if (content !== undefined) this.write(name, content);
    await this.pick(join(this.folder, name), name);
    await this.page.locator(".tab.active", { hasText: name }).waitFor();
  }

  async goTo(line: number, column: number): Promise<void> {
    await this.pick(`:${line}:${column}`, `line ${line}`);
    await shows(this.page.locator(".statusbar"), `Ln ${line}, Col ${column}`);
  }

  /** Opens the hover at the cursor, until it says `text`. */
  async hover(text: string): Promise<Locator> {
    const hover = this.page.locator(".monaco-editor .monaco-hover:visible");
    await eventually(async () => {
      await this.command("Show or Focus Hover");
      await hover.getByText(text).first().waitFor({ timeout: 5000 });
    });
    return hover;
  }

  /** Saves, and waits for the file to hold `want`. */
  async saves(name: string, want: string, encoding?: BufferEncoding): Promise<void> {
    await this.page.keyboard.press("Control+s");
    await eventually(() => {
      assert.equal(this.read(name, encoding), want);
    });
  }

  /** Keeps a picture in out/screenshots, to be looked at. */
  async screenshot(name: string): Promise<void> {
    await this.page.screenshot({ path: join("out", "screenshots", `${name}.png`) });
  }
}
