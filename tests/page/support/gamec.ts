// Runs the gamec program, against which pages are held.

import { type ChildProcessWithoutNullStreams, execFileSync, spawn } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";

const program = process.env.GAMEC ?? "build/gamec";
const folder = mkdtempSync(join(tmpdir(), "gamec-page-"));
process.on("exit", () => rmSync(folder, { recursive: true }));

export function scratch(name: string, content?: string | Buffer): string {
  const path = join(folder, name);
  if (content !== undefined) writeFileSync(path, content);
  return path;
}

export function output(...args: string[]): string {
  return execFileSync(program, args, { encoding: "utf8", maxBuffer: 1 << 28 });
}

const built = new Map<string, string>();

/** The address of a game's page. `game` is a game and its flags. */
export function pageOf(...game: string[]): string {
  const key = game.join(" ");
  if (!built.has(key)) {
    const path = scratch(`${built.size}.html`);
    output("build", ...game, "--emit", "html", "-o", path);
    built.set(key, pathToFileURL(path).href);
  }
  return built.get(key) as string;
}

/** A running gamec, read line by line. */
export class Running {
  private readonly child: ChildProcessWithoutNullStreams;
  private readonly lines: AsyncIterator<string>;

  constructor(...args: string[]) {
    this.child = spawn(program, args);
    this.lines = createInterface(this.child.stdout)[Symbol.asyncIterator]();
  }

  async line(typed?: string): Promise<string> {
    if (typed !== undefined) this.child.stdin.write(`${typed}\n`);
    return (await this.lines.next()).value;
  }

  stop(): void {
    this.child.kill();
  }
}
