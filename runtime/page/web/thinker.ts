// Asks the computer, one question at a time, without holding up the page.

import type { Code, Payload, Reply, Thought } from "./protocol";
import { wordingsOf } from "./table";

export interface Question {
  code: Code;
  seed: bigint;
  name: "think" | "hint";
  strength: string;
  savedGame: string;
}

export class Thinker {
  private readonly address: string;
  private worker: Worker | undefined;
  private isBusy = false;

  constructor(
    private readonly payload: Payload,
    private seed: bigint,
  ) {
    this.address = URL.createObjectURL(new Blob([payload.worker], { type: "text/javascript" }));
  }

  /** `tell` is not called if the question is withdrawn first. */
  ask(question: Omit<Question, "code" | "seed">, tell: (reply: Reply<Thought>) => void): void {
    this.withdraw();
    this.worker ??= new Worker(this.address);
    this.isBusy = true;
    this.worker.onmessage = (event: MessageEvent<Reply<Thought>>) => {
      // After an error the worker's table may be in any state.
      if ("error" in event.data) this.close();
      this.isBusy = false;
      tell(event.data);
    };
    this.worker.onerror = (event) => {
      this.close();
      tell({ error: wordingsOf(event.message) });
    };
    this.worker.postMessage({ ...question, code: this.payload, seed: ++this.seed } satisfies Question);
  }

  /** A page from a file shares no memory with its worker, so a search can be stopped only by ending that. */
  withdraw(): void {
    if (this.isBusy) this.close();
  }

  close(): void {
    if (this.worker) this.worker.onmessage = null;
    this.worker?.terminate();
    this.worker = undefined;
    this.isBusy = false;
  }
}
