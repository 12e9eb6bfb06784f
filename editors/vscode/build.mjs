// Bundles the extension into dist/, or with --tests the tests into out/.
import { mkdir, readdir, readFile, writeFile } from "node:fs/promises";
import { argv } from "node:process";
import { build } from "esbuild";

/** @type {import("esbuild").BuildOptions & { metafile: true }} */
const common = { bundle: true, metafile: true, target: "es2022", loader: { ".svg": "text" } };

/**
 * The licences of this project and of every package that went into the bundles.
 * @param {string[]} inputs
 */
async function licences(inputs) {
  const folders = inputs.flatMap((path) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path) ?? []);
  const texts = [await readFile("../../LICENSE", "utf8"), await readFile("CREDITS.txt", "utf8")];
  for (const folder of [...new Set(folders)].sort()) {
    const file = (await readdir(folder)).find((name) => /^licen[cs]e/i.test(name));
    if (!file) throw new Error(`${folder} has no licence file`);
    const name = folder.replace(/^.*node_modules\//, "");
    texts.push(`${name}\n\n${await readFile(`${folder}/${file}`, "utf8")}`);
  }
  return texts.join(`\n${"-".repeat(79)}\n\n`);
}

if (argv.includes("--tests")) {
  await build({
    ...common,
    entryPoints: ["test/*.test.ts"],
    outdir: "out",
    platform: "node",
    external: ["playwright-core"],
  });
} else {
  await mkdir("dist", { recursive: true });
  const bundles = await Promise.all([
    build({
      ...common,
      entryPoints: ["src/extension.ts"],
      outdir: "dist",
      platform: "node",
      external: ["vscode"],
      minify: true,
    }),
    build({
      ...common,
      entryPoints: ["src/webview/panel.ts", "src/webview/panel.css"],
      outdir: "dist",
      minify: true,
    }),
  ]);
  const inputs = bundles.flatMap((bundle) => Object.keys(bundle.metafile.inputs));
  await writeFile("dist/LICENSES.txt", await licences(inputs));
}
