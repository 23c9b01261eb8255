// Lays a game out on the page, and turns presses and keys into its actions.

import { Board } from "./board";
import { choiceRows } from "./choices";
import { button, element, fill, keepingFocus, showDialog } from "./dom";
import { askWhatToOpen, download, textOf } from "./files";
import type { Game } from "./game";
import { Players } from "./players";
import { language, switchLanguage, switchTheme } from "./preferences";
import type { Action, Payload } from "./protocol";
import { explained, moveList, playerName, statusOf } from "./status";
import { words } from "./words";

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
    private readonly payload: Payload,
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
    this.plies.setAttribute("aria-label", words().moves);
    this.typed.setAttribute("aria-label", words().typeMove);
    this.typed.placeholder = words().typeMove;
    this.typed.hidden = !view.position;
    this.keys.textContent = words().keys;
  }

  private drawHeader(): void {
    const say = words();
    const item = (key: string, text: string, run: () => void) => {
      const press = () => {
        this.isMenuOpen = key === "menu" && !this.isMenuOpen;
        run();
        this.show();
      };
      return button(key, press, key === "menu" ? { "aria-expanded": String(this.isMenuOpen) } : {}, text);
    };
    document.title = this.payload.title[language()];
    fill(
      this.header,
      element("h1", {}, document.title),
      item("rules", say.rules, () => this.showRules()),
      item("menu", say.menu, () => {}),
      element(
        "nav",
        { class: this.isMenuOpen ? "open" : undefined },
        item("new", say.newGame, () => this.game.restart()),
        item("save", say.save, () => download(`${this.game.layout.id}.saved`, this.game.savedGame())),
        item("open", say.open, () => this.showOpen()),
        this.game.layout.cells.length > 0 && item("flip", say.flip, () => this.board.flip()),
        item("theme", say.theme, switchTheme),
        item("language", say.otherLanguage, switchLanguage),
      ),
    );
  }

  private drawCurtain(): void {
    const { handover, awaited } = this.game.view;
    this.curtain.hidden = handover === null;
    if (handover === null) {
      fill(this.curtain);
    } else if (awaited !== "person") {
      fill(this.curtain, element("h2", {}, this.game.isPaused ? words().paused : "…"));
    } else {
      const name = playerName(this.game.layout, handover);
      fill(
        this.curtain,
        element("h2", { role: "alert" }, words().passTo(name)),
        element("p", {}, words().onlyYou),
        button("take over", () => this.act("take over"), { class: "primary" }, words().iAm(name)),
      );
    }
  }

  private drawControls(): void {
    const { view, isPaused } = this.game;
    const say = words();
    const cannotMove = !view.position?.choices;
    const mayPause = isPaused || !view.seats.includes("person");
    fill(
      this.controls,
      button("undo", () => this.act("undo"), { disabled: !view.canUndo }, say.undo),
      button("redo", () => this.act("redo"), { disabled: !view.canRedo }, say.redo),
      button("hint", () => this.game.askForHint(), { disabled: cannotMove }, say.hint),
      view.awaited === "nobody"
        ? button("again", () => this.game.restart(), { class: "primary" }, say.newGame)
        : mayPause
          ? button("pause", () => this.game.togglePause(), {}, isPaused ? say.carryOn : say.pause)
          : button("resign", () => this.act("resign"), { disabled: cannotMove }, say.resign),
    );
  }

  private drawNotice(): void {
    const { notice, hint, isStored } = this.game;
    const content = element(
      "div",
      {},
      notice &&
        element(
          "div",
          { class: notice.kind },
          element("strong", {}, words()[notice.kind]),
          notice.explanation && explained(notice.explanation),
        ),
      hint === "pending" && element("div", {}, words().looking),
      typeof hint === "object" &&
        button(
          "hinted",
          () => this.act("play", hint.move),
          { class: "hint", "data-hint": hint.move },
          words().tryMove(hint.move),
        ),
      !isStored && element("div", { class: "notKept" }, words().notKept),
    );
    if (!content.isEqualNode(this.notice.firstChild)) fill(this.notice, content);
  }

  private showRules(): void {
    const print = button("print", () => window.print(), { class: "close" }, words().print);
    showDialog(words().rules, words().close, print, this.sheet.cloneNode(true));
  }

  private showOpen(): void {
    const open = (file: File) =>
      textOf(file).then(
        (text) => this.game.load(file.name, text),
        (problem: Error) =>
          this.game.tell({ kind: "notLoaded", explanation: { words: "", detail: problem.message } }),
      );
    askWhatToOpen(this.game.keeper.earlier(), open, (savedGame) => this.game.resume(savedGame));
  }
}
