import assert from "node:assert/strict";
import type { FrameLocator, Locator } from "playwright-core";
import { eventually, type Workbench } from "./workbench";

/** The board panel, seen from the browser. */
export class BoardPage {
  private readonly frame: FrameLocator;

  constructor(private readonly code: Workbench) {
    this.frame = code.page.frameLocator("iframe.webview").frameLocator("#active-frame");
  }

  find(selector: string): Locator {
    return this.frame.locator(selector);
  }

  /** Waits for a piece, such as `wn`, to have come to rest on a square. */
  async has(piece: string, square: string): Promise<void> {
    await this.find(`[data-piece=${piece}][data-square=${square}]`).waitFor();
  }

  async counts(selector: string, want: number): Promise<void> {
    await eventually(async () => {
      assert.equal(await this.find(selector).count(), want);
    });
  }

  square(name: string): Locator {
    return this.find(`rect[data-square=${name}]`);
  }

  async drag(from: string, to: string): Promise<void> {
    const { mouse } = this.code.page;
    await this.square(from).hover();
    await mouse.down();
    const box = await this.square(to).boundingBox();
    assert.ok(box);
    await mouse.move(box.x + box.width / 2, box.y + box.height / 2, { steps: 5 });
    await mouse.up();
  }
}
