import { access, chmod, constants } from "node:fs/promises";
import { homedir } from "node:os";
import * as vscode from "vscode";
import { LanguageClient, type Middleware } from "vscode-languageclient/node";
import { describe, showFailure } from "./notify";
import type { Requests } from "./protocol";

/** The language server's process, and the way to ask it things. */
export class Server {
  readonly log = vscode.window.createOutputChannel("PGN", { log: true });
  private readonly started = new vscode.EventEmitter<void>();
  readonly onDidStart = this.started.event;
  /** Settles once a start or a stop under way is over, so that they never overlap. */
  private client = Promise.resolve<LanguageClient | undefined>(undefined);

  constructor(
    private readonly extension: vscode.Uri,
    private readonly middleware: Middleware,
  ) {}

  /** The program to run. VS Code hides a `pgnls.path` that an untrusted workspace sets. */
  async program(): Promise<string> {
    const chosen = vscode.workspace.getConfiguration("pgnls").get<string>("path");
    if (chosen) return chosen;
    const name = process.platform === "win32" ? "pgnls.exe" : "pgnls";
    const bundled = vscode.Uri.joinPath(this.extension, "server", name).fsPath;
    // A package built on Windows has no executable bit.
    await access(bundled, constants.X_OK)
      .catch(() => chmod(bundled, 0o755))
      .catch(showFailure);
    return bundled;
  }

  /** Where the program runs. Not in an untrusted folder, where a relative path would lead. */
  get cwd(): string {
    const folder = vscode.workspace.workspaceFolders?.[0]?.uri;
    return vscode.workspace.isTrusted && folder?.scheme === "file" ? folder.fsPath : homedir();
  }

  async restart(): Promise<void> {
    this.client = this.stop().then(() => this.start());
    if (await this.client) this.started.fire();
  }

  async stop(): Promise<void> {
    const client = await this.client;
    // A server that has crashed or hangs must not prevent the next one.
    await client?.dispose().catch((error: unknown) => {
      this.log.warn(describe(error));
    });
  }

  async request<Method extends keyof Requests>(
    method: Method,
    document: vscode.TextDocument,
    params: Requests[Method]["params"],
  ): Promise<Requests[Method]["result"]> {
    const client = await this.client;
    if (!client) throw new Error(vscode.l10n.t("The PGN server is not running."));
    const textDocument = client.code2ProtocolConverter.asTextDocumentIdentifier(document);
    return client.sendRequest(method, { textDocument, ...params });
  }

  private async start(): Promise<LanguageClient | undefined> {
    try {
      const client = new LanguageClient(
        "pgnls",
        "PGN",
        { command: await this.program(), args: ["serve"], options: { cwd: this.cwd } },
        {
          documentSelector: [{ language: "pgn" }],
          initializationOptions: () => vscode.workspace.getConfiguration().get<object>("pgnls"),
          outputChannel: this.log,
          middleware: this.middleware,
        },
      );
      await client.start();
      return client;
    } catch (error) {
      // The client has already told the user.
      this.log.error(describe(error));
      return undefined;
    }
  }
}
