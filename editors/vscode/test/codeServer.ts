// Runs code-server, with the packaged extension installed, in a throwaway profile.
import { execFileSync, spawn } from "node:child_process";
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";

function required(name: string, meaning: string): string {
  const value = process.env[name];
  if (!value) throw new Error(`Set ${name} to ${meaning}, as .ci/editors does.`);
  return value;
}

export function findProgram(name: string): string {
  const paths = (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, name));
  const found = paths.find((path) => existsSync(path));
  if (!found) throw new Error(`${name} is not on PATH.`);
  return found;
}

/** Extension hosts outlive both the browser and their parent, so each is ended by its id. */
function endWithDescendants(root: number): void {
  const table = execFileSync("ps", ["-A", "-o", "pid=,ppid="], { encoding: "utf8" });
  const rows = table
    .trim()
    .split("\n")
    .map((row) => row.trim().split(/\s+/).map(Number));
  const family = new Set([root]);
  for (const parent of family) {
    for (const [id, parentId] of rows) if (id && parentId === parent) family.add(id);
  }
  for (const id of family) {
    try {
      process.kill(id, "SIGKILL");
    } catch {
      // It has ended by itself.
    }
  }
}

export interface CodeServer {
  /** The host and port. */
  address: Promise<string>;
  stop(): void;
}

export function startCodeServer(profile: string, settings: object, flags: string[]): CodeServer {
  const prefix = required("PGNLS_CODE_SERVER", "the conda environment of code-server");
  const vsix = required("PGNLS_VSIX", "the package to test");
  mkdirSync(join(profile, "data", "User"), { recursive: true });
  writeFileSync(join(profile, "data", "User", "settings.json"), JSON.stringify(settings));
  const node = join(prefix, "bin", "node");
  const common = [
    join(prefix, "share/code-server/out/node/entry.js"),
    `--user-data-dir=${join(profile, "data")}`,
    `--extensions-dir=${join(profile, "extensions")}`,
  ];
  const env = {
    PATH: join(prefix, "bin") + delimiter + (process.env.PATH ?? ""),
    HOME: profile,
    EXTENSIONS_GALLERY: "{}",
  };
  execFileSync(node, [...common, "--install-extension", vsix], { env });

  const offline = ["--disable-telemetry", "--disable-update-check", "--disable-proxy"];
  const args = [...common, "--bind-addr=127.0.0.1:0", "--auth=none", ...offline, ...flags];
  const child = spawn(node, args, { env, stdio: ["ignore", "pipe", "ignore"] });
  const address = new Promise<string>((resolve, reject) => {
    let log = "";
    child.stdout.setEncoding("utf8").on("data", (text: string) => {
      log += text;
      const found = /listening on http:\/\/([\d.:]+)\//.exec(log)?.[1];
      if (found) resolve(found);
    });
    child.on("exit", () => {
      reject(new Error(`code-server ended:\n${log}`));
    });
  });
  return {
    address,
    stop() {
      if (child.pid && child.exitCode === null) endWithDescendants(child.pid);
    },
  };
}
