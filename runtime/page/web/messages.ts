// The page's words and the names of the rules, in the reader's language. The runtime has the catalogues.

import { language } from "./preferences";
import type { Table } from "./table";

type Argument = string | number;

let runtime: Table | undefined;
let names = new Map<string, string>();
const patterns = new Map<string, string>();

/** From now on the table answers in the reader's language, and all words come from it. */
export function speakThrough(table: Table): void {
  runtime = table;
  names = new Map(Object.entries(table.ask("speak", language())));
  patterns.clear();
}

/** These two are as in i18n/tr.h, and `./dev messages` finds their literals. */
export function tr_as(context: string, english: string, ...values: Argument[]): string {
  const key = `${context}\n${english}`;
  const pattern = patterns.get(key) ?? runtime?.ask("translate", key) ?? english;
  patterns.set(key, pattern);
  let next = 0;
  return pattern.replace(/\{(\d?)\}/g, (hole, index) =>
    String(values[index ? Number(index) : next++] ?? hole),
  );
}

export function tr(english: string, ...values: Argument[]): string {
  return tr_as("", english, ...values);
}

export function listed(parts: string[]): string {
  return parts.join(tr_as("between the items of a list", ", "));
}

/** A name from the rules, as a person would write it. */
export function spoken(name: string): string {
  return (names.get(name) ?? name).replaceAll("_", " ");
}
