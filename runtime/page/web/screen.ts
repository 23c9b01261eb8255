// Lays a game out on the page, and turns presses and keys into its actions.

import { Board } from "./board";
import { choiceRows } from "./choices";
import { button, element, fill, keepingFocus, showDialog } from "./dom";
import { askWhatToOpen, download, largestFile, textOf } from "./files";
import type { Game, Notice } from "./game";
import { tr, tr_as } from "./messages";
import { Players } from "./players";
import { language, nextLanguage, switchLanguage, switchTheme, titleOf } from "./preferences";
import type { Action } from "./protocol";
import { explained, moveList, playerName, statusOf } from "./status";
import { wordingsOf } from "./table";

function headingOf({ kind }: Notice): string {
  return {
    refused: tr("That move is not allowed."),
    notLoaded: tr("That game cannot be opened."),
    tooLarge: tr("That file is larger than 16 MB."),
    cutOff: tr("The rules have changed. The whole game is kept under Open."),
    broken: tr("The game cannot go on."),
    setAside: tr("The last game is kept under Open."),
  }[kind];
}

export class Screen {
  readonly root: HTMLElement;
  private readonly header = element("header");
  private readonly status = element("div", { class: "status", role: "status" });
  private readonly notice = element("div", { class: "notice", role: "alert" });
  private readonly curtain = element("div", { class: "curtain" });
  private readonly choices = element("div", { class: "choices" });
  private readonly controls = element("div", { class: "controls row" });
  private readonly plies = element("ol", { class: "plies" });
  private readonly typed = element("input", {
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: "false",
  });
  private readonly keys = element("p", { class: "keys" });
  private readonly board: Board;
  private readonly players: Players;
  private readonly act = (...action: Action): void => this.game.act(...action);
  private isMenuOpen = false;

  constructor(
    private readonly game: Game,
    private readonly edition: Document,
    private readonly sheet: DocumentFragment,
  ) {
    this.board = new Board(game.layout, (cell) => this.act("tap", cell));
    this.players = new Players(game.layout, this.board, this.act);
    const form = element("form", {}, this.typed);
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      const move = this.typed.value;
      this.typed.value = "";
      this.act("play", move);
    });
    const record = element("div", { class: "record" }, this.plies, form, this.keys);
    const table = element("div", { class: "table" }, this.board.root, this.curtain);
    const side = element(
      "div",
      { class: "side" },
      this.status,
      this.choices,
      this.notice,
      this.players.root,
      this.controls,
      record,
    );
    const main = element(
      "main",
      { class: game.layout.cells.length > 0 ? undefined : "boardless" },
      table,
      side,
    );
    this.root = element("div", { class: "screen" }, this.header, main);
    game.onChange = () => this.show();
  }

  show(): void {
    keepingFocus(
      () => this.draw(),
      () =>
        this.board.focus() ||
        this.root.querySelector<HTMLElement>(".curtain button, .choices button")?.focus(),
    );
  }

  press(event: KeyboardEvent): void {
    const isTyping = event.target instanceof HTMLInputElement || event.target instanceof HTMLSelectElement;
    if (isTyping || event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog"))
      return;
    const { canUndo, canRedo, position } = this.game.view;
    const choices = position?.choices;
    const key = event.key.toLowerCase();
    if (key === "escape") this.act("cancel");
    else if (key === "u" && canUndo) this.act("undo");
    else if (key === "y" && canRedo) this.act("redo");
    else if (key === "h") this.game.askForHint();
    else if (key === "r" && choices?.forms.length)
      this.act("turn", String(((choices.form ?? -1) + 1) % choices.forms.length));
  }

  private draw(): void {
    const { view, layout, hint } = this.game;
    this.root.dataset.awaited = view.awaited;
    this.drawHeader();
    this.drawCurtain();
    this.drawControls();
    this.drawNotice();
    this.board.show(view.position, typeof hint === "object" ? hint.cells : []);
    this.players.show(view);
    // A screen reader reads it out whenever it is touched.
    const status = element("div", {}, ...statusOf(layout, view, this.game.isPaused));
    if (!status.isEqualNode(this.status.firstChild)) fill(this.status, status);
    fill(this.choices, ...choiceRows(view, this.act));
    fill(
      this.plies,
      ...moveList(layout, view.position?.plies ?? [], (count) => this.act("undo", String(count))),
    );
    this.plies.scrollTop = this.plies.scrollHeight;
    this.plies.setAttribute("aria-label", tr_as("a label", "Moves"));
    this.typed.setAttribute("aria-label", tr("Type a move"));
    this.typed.placeholder = tr("Type a move");
    this.typed.hidden = !view.position;
    this.keys.textContent = tr(
      "Arrows and Enter play on the board. Esc cancels, U undoes, Y redoes, H hints, R turns a shape.",
    );
  }

  private drawHeader(): void {
    const item = (key: string, text: string | Node, run: () => void) => {
      const press = () => {
        this.isMenuOpen = key === "menu" && !this.isMenuOpen;
        run();
        this.show();
      };
      return button(key, press, key === "menu" ? { "aria-expanded": String(this.isMenuOpen) } : {}, text);
    };
    document.title = titleOf(this.edition);
    fill(
      this.header,
      element("h1", {}, document.title),
      item("rules", tr_as("a button", "Rules"), () => this.showRules()),
      item("menu", tr_as("a button", "Menu"), () => {}),
      element(
        "nav",
        { class: this.isMenuOpen ? "open" : undefined },
        item("new", tr("New game"), () => this.game.restart()),
        item("save", tr_as("a button", "Save"), () =>
          download(`${this.game.layout.id}.saved`, this.game.savedGame()),
        ),
        item("open", tr_as("a button", "Open"), () => this.showOpen()),
        this.game.layout.cells.length > 0 && item("flip", tr("Turn the board"), () => this.board.flip()),
        item("theme", tr("Light or dark"), switchTheme),
        item("language", nextLanguage(), () => {
          switchLanguage();
          this.game.reword();
        }),
      ),
    );
  }

  private drawCurtain(): void {
    const { handover, awaited } = this.game.view;
    this.curtain.hidden = handover === null;
    if (handover === null) {
      fill(this.curtain);
    } else if (awaited !== "person") {
      fill(this.curtain, element("h2", {}, this.game.isPaused ? tr("Paused") : "…"));
    } else {
      const name = playerName(this.game.layout, handover);
      fill(
        this.curtain,
        element("h2", { role: "alert" }, tr("Pass the screen to {}", name)),
        element("p", {}, tr("The others must look away.")),
        button(
          "take over",
          () => this.act("take over"),
          { class: "primary" },
          tr("I am {}: show the game", name),
        ),
      );
    }
  }

  private drawControls(): void {
    const { view, isPaused } = this.game;
    const cannotMove = !view.position?.choices;
    const mayPause = isPaused || !view.seats.includes("person");
    fill(
      this.controls,
      button("undo", () => this.act("undo"), { disabled: !view.canUndo }, tr_as("a button", "Undo")),
      button("redo", () => this.act("redo"), { disabled: !view.canRedo }, tr_as("a button", "Redo")),
      button("hint", () => this.game.askForHint(), { disabled: cannotMove }, tr_as("a button", "Hint")),
      view.awaited === "nobody"
        ? button("again", () => this.game.restart(), { class: "primary" }, tr("New game"))
        : mayPause
          ? button(
              "pause",
              () => this.game.togglePause(),
              {},
              isPaused ? tr("Carry on") : tr_as("a button", "Pause"),
            )
          : button("resign", () => this.act("resign"), { disabled: cannotMove }, tr_as("a button", "Resign")),
    );
  }

  private drawNotice(): void {
    const { notice, hint, isStored } = this.game;
    const explanation = notice?.explanation?.[language()] ?? notice?.explanation?.en;
    const content = element(
      "div",
      {},
      notice &&
        element(
          "div",
          { class: notice.kind },
          element("strong", {}, headingOf(notice)),
          explanation && explained(explanation),
        ),
      hint === "pending" && element("div", {}, tr("Looking for a good move…")),
      typeof hint === "object" &&
        button(
          "hinted",
          () => this.act("play", hint.move),
          { class: "hint", "data-hint": hint.move },
          tr_as("a hint", "Try {}", hint.move),
        ),
      !isStored &&
        element(
          "div",
          { class: "notKept" },
          tr("This browser will not keep the game through a reload. Save it to a file."),
        ),
    );
    if (!content.isEqualNode(this.notice.firstChild)) fill(this.notice, content);
  }

  private showRules(): void {
    const print = button("print", () => window.print(), { class: "close" }, tr_as("a button", "Print"));
    showDialog(tr_as("a button", "Rules"), tr_as("a button", "Close"), print, this.sheet.cloneNode(true));
  }

  private showOpen(): void {
    const open = (file: File) => {
      if (file.size > largestFile) return this.game.tell({ kind: "tooLarge" });
      textOf(file).then(
        (text) => this.game.load(file.name, text),
        (problem) => this.game.tell({ kind: "notLoaded", explanation: wordingsOf(problem) }),
      );
    };
    askWhatToOpen(this.game.keeper.earlier(), open, (savedGame) => this.game.resume(savedGame));
  }
}
