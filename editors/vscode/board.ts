// The board beside a rule file. It follows the text as it is typed, and marks what the cursor is on.

import * as vscode from "vscode";
import type { LanguageClient } from "vscode-languageclient/node";

interface Picture {
  svg: string | null;
  caption: string;
}

const pause = 150; // milliseconds without a keystroke

// An image runs no script, and the caption is written as character references, so both stay as they are.
function html({ svg, caption }: Picture): string {
  const text = [...caption].map((character) => `&#${character.codePointAt(0)};`).join("");
  const image =
    svg === null ? "" : `<img alt="" src="data:image/svg+xml;base64,${Buffer.from(svg).toString("base64")}">`;
  return `<!doctype html>
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<style>img { width: 100%; max-height: 85vh }</style>
<p>${text}</p>${image}`;
}

export class Board implements vscode.Disposable {
  private panel: vscode.WebviewPanel | undefined;
  private timer: NodeJS.Timeout | undefined;
  private readonly listeners = vscode.Disposable.from(
    vscode.window.onDidChangeActiveTextEditor((editor) => this.follow(editor)),
    vscode.window.onDidChangeTextEditorSelection(({ textEditor }) => this.follow(textEditor)),
    vscode.workspace.onDidChangeTextDocument(() => this.follow(vscode.window.activeTextEditor)),
  );

  constructor(private readonly client: LanguageClient) {}

  show(editor: vscode.TextEditor): Promise<void> {
    if (this.panel === undefined) {
      const beside = { viewColumn: vscode.ViewColumn.Beside, preserveFocus: true };
      this.panel = vscode.window.createWebviewPanel("gamec.board", vscode.l10n.t("Board"), beside);
      this.panel.onDidDispose(() => {
        this.panel = undefined;
      });
    }
    this.panel.reveal(undefined, true);
    return this.draw(editor);
  }

  dispose(): void {
    clearTimeout(this.timer);
    this.listeners.dispose();
    this.panel?.dispose();
  }

  private follow(editor: vscode.TextEditor | undefined): void {
    if (this.panel === undefined || editor?.document.languageId !== "game") return;
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.draw(editor), pause);
  }

  private async draw({ document, selection }: vscode.TextEditor): Promise<void> {
    const place = this.client.code2ProtocolConverter.asTextDocumentPositionParams(document, selection.active);
    const picture = await this.client.sendRequest<Picture | null>("gamec/board", place);
    if (this.panel !== undefined && picture !== null) this.panel.webview.html = html(picture);
  }
}
