import type { Functions, Pointer } from "./generated.ts";
import { abi, check, OUT } from "./module.ts";
import { list, textAt, wordAt } from "./values.ts";

type Named<Pattern> = Extract<keyof Functions, Pattern>;
type Freer = Named<`${string}_free`>;

const forgotten = new FinalizationRegistry(([free, pointer]: [Freer, Pointer]) => abi()[free](pointer));

/** Something in the runtime's memory. `dispose` frees it at once, and otherwise the garbage collector does. */
export abstract class Handle {
  /** @internal 0 once it is freed, which the runtime refuses. */
  pointer: Pointer;
  readonly #free: Freer;

  /** `status` is that of the call that made it. */
  protected constructor(status: number, free: Freer) {
    check(status);
    this.pointer = wordAt(OUT);
    this.#free = free;
    forgotten.register(this, [free, this.pointer], this);
  }

  dispose(): void {
    check(abi()[this.#free](this.pointer));
    forgotten.unregister(this);
    this.pointer = 0;
  }

  /** @internal */
  list<Item>(
    lister: Named<`${string}_${"names" | "problems" | "kinds" | "states"}`>,
    bytes: number,
    read: (at: Pointer) => Item,
  ) {
    const call = abi()[lister];
    return list((items, capacity, count) => call(this.pointer, items, capacity, count), bytes, read);
  }

  /** @internal */
  names(lister: Named<`${string}_names`>): string[] {
    return this.list(lister, 8, textAt);
  }
}
