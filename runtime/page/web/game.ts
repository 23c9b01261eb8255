// A game in play: it passes actions to the table, lets chance and the computer move, and keeps what it has.

import { Keeper, type Kept } from "./keeper";
import { speakThrough } from "./messages";
import type { Action, Layout, Payload, Reply, Thought, View, Wordings } from "./protocol";
import { Refusal, type Table, wordingsOf } from "./table";
import { Thinker } from "./thinker";

export interface Notice {
  kind: "refused" | "notLoaded" | "tooLarge" | "cutOff" | "broken" | "setAside";
  explanation?: Wordings;
}

// In milliseconds, so that a person can follow what moves by itself.
const pauses = { chance: 300, moreChance: 30, computer: 350 };

export class Game {
  readonly layout: Layout;
  readonly keeper: Keeper;
  view: View;
  notice: Notice | undefined;
  hint: Thought | "pending" | undefined;
  isPaused = false;
  isStored = true;
  onChange = (): void => {};

  private readonly thinker: Thinker;
  private readonly opening: string;
  private timer: ReturnType<typeof setTimeout> | undefined;

  /** `carried` is the game as it stood under the rules that these replace. */
  constructor(
    private readonly table: Table,
    payload: Payload,
    seed: bigint,
    carried?: Kept,
  ) {
    speakThrough(table);
    this.layout = table.ask("layout");
    this.keeper = new Keeper([this.layout.id, ...this.layout.options].join(" "));
    this.thinker = new Thinker(payload, seed);
    const live = payload.live;
    this.opening = live?.savedGame ? `${live.seed} ${live.savedGame}` : "";
    const kept = carried ?? this.keeper.kept();
    if (live?.savedGame && kept?.opening !== this.opening) {
      if (kept) this.keeper.setAside(kept);
      this.replay({ savedGame: live.savedGame, seats: {}, opening: this.opening, isBegun: true });
    } else if (kept) {
      this.replay(kept);
    }
    this.seat({ ...kept?.seats, ...(carried ? {} : live?.seats) });
    this.view = table.ask("view");
    this.settle();
  }

  snapshot(): Kept {
    const seats = this.layout.players.map(({ name }, index) => [name, this.view.seats[index] ?? "person"]);
    const savedGame = this.table.ask("keep");
    const isBegun = this.view.isBegun || savedGame !== this.savedGame();
    return { savedGame, seats: Object.fromEntries(seats), opening: this.opening, isBegun };
  }

  savedGame(): string {
    return this.table.ask("save");
  }

  act(...action: Action): void {
    const isSelecting = ["tap", "choose", "turn", "cancel", "play"].includes(action[0]);
    if (isSelecting && this.view.awaited !== "person") return;
    this.notice = undefined;
    const before = this.savedGame();
    // A leap back through the list of moves may be a slip, and a reload would make it final.
    if (action[0] === "undo" && action[1] !== undefined) this.keeper.setAside(this.snapshot());
    this.attempt("refused", () => this.table.act(...action));
    if (this.hint === "pending" || this.savedGame() !== before || action[0] === "seat") this.hint = undefined;
    this.settle();
  }

  restart(): void {
    this.replace("broken", () => this.table.act("new"));
  }

  load(name: string, text: string): void {
    this.replace("notLoaded", () => this.table.act("load", name.replaceAll("\n", " "), text));
  }

  resume(savedGame: string): void {
    this.replace("notLoaded", () => this.replay({ ...this.snapshot(), savedGame, isBegun: true }));
  }

  tell(notice: Notice): void {
    this.notice = notice;
    this.onChange();
  }

  askForHint(): void {
    if (!this.view.position?.choices) return;
    this.hint = "pending";
    this.thinker.ask(
      { name: "hint", strength: this.layout.usualStrength, savedGame: this.savedGame() },
      (reply) => {
        this.hint = "value" in reply ? reply.value : undefined;
        if ("error" in reply) this.notice = { kind: "broken", explanation: reply.error };
        this.onChange();
      },
    );
    this.onChange();
  }

  /** Once the reader has chosen another language. */
  reword(): void {
    speakThrough(this.table);
    this.attempt("broken", () => {
      this.view = this.table.ask("view");
    });
  }

  togglePause(): void {
    this.isPaused = !this.isPaused;
    this.settle();
  }

  close(): void {
    clearTimeout(this.timer);
    this.thinker.close();
  }

  private attempt(kind: Notice["kind"], work: () => void): boolean {
    try {
      work();
      return true;
    } catch (problem) {
      this.notice = {
        kind: problem instanceof Refusal ? kind : "broken",
        explanation: wordingsOf(problem),
      };
      return false;
    }
  }

  private replace(kind: Notice["kind"], work: () => void): void {
    const old = this.snapshot();
    this.notice = old.isBegun ? { kind: "setAside" } : undefined;
    if (this.attempt(kind, work)) {
      this.keeper.setAside(old);
      this.hint = undefined;
      this.isPaused = false;
    }
    this.settle();
  }

  private replay(kept: Kept): void {
    const isWhole = this.attempt("notLoaded", () => {
      const problem = this.table.ask("resume", kept.savedGame);
      if (problem) this.notice = { kind: "cutOff", explanation: problem };
    });
    if (!isWhole || this.notice?.kind === "cutOff") this.keeper.setAside(kept);
  }

  private seat(seats: Record<string, string>): void {
    for (const { name } of this.layout.players) {
      if (Object.hasOwn(seats, name))
        this.attempt("notLoaded", () => this.table.act("seat", `${name} ${seats[name]}`));
    }
  }

  // After every change: shows the table, keeps the game, and starts whatever moves by itself.
  private settle(): void {
    clearTimeout(this.timer);
    this.thinker.withdraw();
    if (this.hint === "pending") this.hint = undefined;
    const isSound = this.attempt("broken", () => {
      this.view = this.table.ask("view");
      this.isStored = this.keeper.keep(this.snapshot());
    });
    if (!isSound) this.isPaused = true;
    if (!this.isPaused && this.view.awaited === "chance") {
      this.timer = setTimeout(
        () => this.advance("roll"),
        this.view.followsChance ? pauses.moreChance : pauses.chance,
      );
    } else if (!this.isPaused && this.view.awaited === "computer") {
      const due = performance.now() + pauses.computer;
      const strength = this.view.seats[this.view.player] ?? this.layout.usualStrength;
      this.thinker.ask({ name: "think", strength, savedGame: this.savedGame() }, (reply) => {
        this.timer = setTimeout(() => this.playThought(reply), due - performance.now());
      });
    }
    this.onChange();
  }

  private playThought(reply: Reply<Thought>): void {
    if ("value" in reply) {
      this.advance("play", reply.value.move);
      return;
    }
    this.isPaused = true;
    this.tell({ kind: "broken", explanation: reply.error });
  }

  private advance(...action: Action): void {
    if (!this.attempt("broken", () => this.table.act(...action))) this.isPaused = true;
    this.settle();
  }
}
