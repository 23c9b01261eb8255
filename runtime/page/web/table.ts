// The compiled game and the runtime, in one memory. Every rule is on the far side of this file.

import { inflated } from "./inflate";
import type { Action, Answers, Code, Reply, Wordings } from "./protocol";

interface Runtime {
  memory: WebAssembly.Memory;
  __indirect_function_table: WebAssembly.Table;
  _initialize(): void;
  malloc(size: number): number;
  free(address: number): void;
  open(dossier: number, size: number, functions: number, seed: bigint): void;
  learn(catalogue: number, size: number): void;
  ask(request: number, size: number): number;
}

// In the order of gamec_engine.
const engineFunctions = ["begin", "moves", "judge", "apply", "view", "scores", "playouts", "perft", "admit"];
const notSupported = 52;

export class Refusal extends Error {
  constructor(readonly wordings: Wordings) {
    super(wordings.en?.detail);
  }
}

/** What the browser itself says has only one wording. */
export function wordingsOf(problem: unknown): Wordings {
  return problem instanceof Refusal ? problem.wordings : { en: { words: "", detail: String(problem) } };
}

async function startRuntime(bytes: ArrayBuffer): Promise<Runtime> {
  const module = await WebAssembly.compile(bytes);
  // Of its system the runtime needs only a clock.
  const system: WebAssembly.ModuleImports = {};
  for (const { name } of WebAssembly.Module.imports(module)) system[name] = () => notSupported;
  system.clock_time_get = (_clock: number, _precision: bigint, address: number) => {
    new DataView(runtime.memory.buffer).setBigUint64(
      address,
      BigInt(Math.round(performance.now() * 1e6)),
      true,
    );
    return 0;
  };
  const instance = await WebAssembly.instantiate(module, { wasi_snapshot_preview1: system });
  const runtime = instance.exports as unknown as Runtime;
  return runtime;
}

export class Table {
  private constructor(private readonly runtime: Runtime) {}

  static async open(code: Code, seed: bigint): Promise<Table> {
    const runtime = await startRuntime(await inflated(code.runtime));
    const env = { ...runtime, __linear_memory: runtime.memory };
    const { instance } = await WebAssembly.instantiate(await inflated(code.engine), { env });
    runtime._initialize();
    const first = runtime.__indirect_function_table.grow(engineFunctions.length);
    for (const [index, name] of engineFunctions.entries()) {
      runtime.__indirect_function_table.set(first + index, instance.exports[`game_${name}`]);
    }
    const table = new Table(runtime);
    for (const packed of Object.values(code.catalogues)) {
      const catalogue = new Uint8Array(await inflated(packed));
      table.lend(catalogue, (address) => runtime.learn(address, catalogue.length));
    }
    const dossier = new Uint8Array(await inflated(code.dossier));
    table.lend(dossier, (address) => runtime.open(address, dossier.length, first, seed));
    return table;
  }

  /** Throws a Refusal, as does `act`. */
  ask<Name extends keyof Answers>(name: Name, ...values: string[]): Answers[Name] {
    return this.request([name, ...values]);
  }

  act(...action: Action): void {
    this.request(action);
  }

  private request<Value>(lines: readonly (string | undefined)[]): Value {
    const request = new TextEncoder().encode(lines.join("\n"));
    const start = this.lend(request, (address) => this.runtime.ask(address, request.length)) >>> 0;
    const memory = new Uint8Array(this.runtime.memory.buffer);
    const reply: Reply<Value> = JSON.parse(
      new TextDecoder().decode(memory.subarray(start, memory.indexOf(0, start))),
    );
    if ("error" in reply) throw new Refusal(reply.error);
    return reply.value;
  }

  private lend<Result>(bytes: Uint8Array, use: (address: number) => Result): Result {
    const address = this.runtime.malloc(bytes.length) >>> 0;
    if (address === 0) throw new RangeError("out of memory");
    new Uint8Array(this.runtime.memory.buffer).set(bytes, address);
    const result = use(address);
    this.runtime.free(address);
    return result;
  }
}
