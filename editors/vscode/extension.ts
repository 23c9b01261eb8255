// Starts `gamec lsp`, and offers the commands that go beyond the protocol.

import * as vscode from "vscode";
import { LanguageClient } from "vscode-languageclient/node";
import { Board } from "./board";

let client: LanguageClient | undefined;

// The page follows the file on the disk, so it is saved first.
async function play(program: string, document: vscode.TextDocument): Promise<void> {
  if (!(await document.save()) || document.isUntitled) return;
  const shellArgs = ["play", document.uri.fsPath, "--web"];
  vscode.window.createTerminal({ name: "gamec", shellPath: program, shellArgs }).show();
}

export async function activate(context: vscode.ExtensionContext): Promise<void> {
  const chosen = vscode.workspace.getConfiguration("gamec").get<string>("path");
  const program = chosen || context.asAbsolutePath("server/bin/gamec");
  const files = vscode.workspace.createFileSystemWatcher("**/*.game");
  client = new LanguageClient(
    "gamec",
    { command: program, args: ["lsp"] },
    {
      documentSelector: ["file", "untitled"].map((scheme) => ({ scheme, language: "game" })),
      synchronize: { fileEvents: files },
    },
  );
  const board = new Board(client);
  const command = (name: string, run: (editor: vscode.TextEditor) => unknown) =>
    vscode.commands.registerCommand(name, () => {
      const editor = vscode.window.visibleTextEditors.find((one) => one.document.languageId === "game");
      const active = vscode.window.activeTextEditor;
      return editor && run(active?.document.languageId === "game" ? active : editor);
    });
  context.subscriptions.push(
    files,
    board,
    command("gamec.showBoard", (editor) => board.show(editor)),
    command("gamec.play", (editor) => play(program, editor.document)),
    command("gamec.test", (editor) =>
      vscode.commands.executeCommand("gamec.runTests", editor.document.uri.toString()),
    ),
  );
  await client.start();
}

export async function deactivate(): Promise<void> {
  await client?.stop();
}
