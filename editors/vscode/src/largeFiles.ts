// VS Code silently keeps files over 50 MiB from extensions; only their tabs can be seen.
import { spawn } from "node:child_process";
import * as vscode from "vscode";
import { fileName, plain, showFailure } from "./notify";
import type { Server } from "./server";

const limit = 50 * 1024 * 1024;

/** Runs `pgnls check` for the player, who may have no other copy than the extension's. */
async function check(server: Server, uri: vscode.Uri, output: vscode.OutputChannel) {
  const chosen = vscode.workspace.getConfiguration("pgnls").get<string>("language");
  const locale = chosen === "auto" ? vscode.env.language : chosen;
  const args = ["check", "--language", locale?.startsWith("fr") ? "fr" : "en", uri.fsPath];
  output.replace(`pgnls check ${uri.fsPath}\n\n`);
  output.show(true);
  const child = spawn(await server.program(), args, { cwd: server.cwd }).on("error", showFailure);
  for (const stream of [child.stdout, child.stderr]) {
    stream.setEncoding("utf8").on("data", (text: string) => {
      output.append(text);
    });
  }
}

/** Says so when a PGN file is too large to be checked in the editor. */
export function watchLargeFiles(server: Server): vscode.Disposable {
  let output: vscode.OutputChannel | undefined;

  async function inspect({ input }: vscode.Tab): Promise<void> {
    if (!(input instanceof vscode.TabInputText) || !/\.pgn$/i.test(input.uri.path)) return;
    const size = await vscode.workspace.fs.stat(input.uri).then(
      (stat) => stat.size,
      () => 0, // The tab of a file that is new or deleted.
    );
    if (size <= limit) return;
    const message = vscode.l10n.t(
      "{0} is over VS Code’s limit of 50 MiB, so it is not checked here, and saving it may damage its accents. The command “pgnls check” reads files of any size.",
      plain(fileName(input.uri)),
    );
    if (await vscode.window.showWarningMessage(message, vscode.l10n.t("Run pgnls check"))) {
      output ??= vscode.window.createOutputChannel("pgnls check");
      await check(server, input.uri, output);
    }
  }

  function inspectAll(tabs: readonly vscode.Tab[]): void {
    for (const tab of tabs) inspect(tab).catch(showFailure);
  }

  inspectAll(vscode.window.tabGroups.all.flatMap((group) => group.tabs));
  return vscode.Disposable.from(
    vscode.window.tabGroups.onDidChangeTabs(({ opened }) => {
      inspectAll(opened);
    }),
    { dispose: () => output?.dispose() },
  );
}
