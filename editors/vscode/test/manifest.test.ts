// code-server has no French language pack offline, so the French texts are checked here.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import french from "../l10n/bundle.l10n.fr.json";
import manifest from "../package.json";
import manifestFrench from "../package.nls.fr.json";
import manifestEnglish from "../package.nls.json";

function found(text: string, pattern: RegExp): string[] {
  return [...new Set([...text.matchAll(pattern)].map((match) => match[1] ?? ""))].sort();
}

test("every text of the manifest exists in English and French", () => {
  const used = found(JSON.stringify(manifest), /"%([\w.]+)%"/g);
  assert.deepEqual(Object.keys(manifestEnglish).sort(), used);
  assert.deepEqual(Object.keys(manifestFrench).sort(), used);
});

test("every text of the code exists in French, with the same blanks", () => {
  const sources = readdirSync("src").filter((name) => name.endsWith(".ts"));
  const code = sources.map((name) => readFileSync(`src/${name}`, "utf8")).join("");
  assert.deepEqual(Object.keys(french).sort(), found(code, /l10n\.t\(\s*"([^"]+)"/g));
  for (const [english, translation] of Object.entries(french)) {
    assert.deepEqual(found(translation, /\{(\d)\}/g), found(english, /\{(\d)\}/g), english);
  }
});

test("the lock file names no registry", () => {
  assert.doesNotMatch(readFileSync("package-lock.json", "utf8"), /"resolved"/);
});
