// The computer's own table, on a thread of its own.

import type { Reply, Thought } from "./protocol";
import { Table, wordingsOf } from "./table";
import type { Question } from "./thinker";

let opened: Promise<Table> | undefined;

async function answer(question: Question): Promise<Reply<Thought>> {
  try {
    opened ??= Table.open(question.code, question.seed);
    return { value: (await opened).ask(question.name, question.strength, question.savedGame) };
  } catch (problem) {
    return { error: wordingsOf(problem) };
  }
}

self.onmessage = async (event: MessageEvent<Question>) => self.postMessage(await answer(event.data));
