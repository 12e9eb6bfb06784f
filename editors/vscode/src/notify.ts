import * as vscode from "vscode";

/** A notification makes a link of `[label](target)`; a zero-width space keeps it text. */
export function plain(text: string): string {
  return text.replaceAll("](", "]\u200b(");
}

export function describe(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function showFailure(error: unknown): void {
  void vscode.window.showErrorMessage(plain(describe(error)));
}

export function fileName(uri: vscode.Uri): string {
  return uri.path.slice(uri.path.lastIndexOf("/") + 1);
}
