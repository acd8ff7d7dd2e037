// What the player is told of a file that cannot be used.

import { RigsmithError } from "rigsmith-three";

export const EXPORT = "Press Export in Rigsmith, and choose the folder that it writes.";
export const AGAIN = "Export again, and keep the folder's files together.";

/** Its message is a cause, in words for the player. */
export class Damage extends Error {}

/** The runtime ends a message with the name of the C function, which is for programmers. */
export const unsigned = (message: string) => message.replace(/ \(rigsmith_\w+\)$/, "");

/** A line's number is no help in a file that has only one. */
export const withoutLine = (message: string) =>
  message.replace(/ (on|at) line 1\b/g, "").replace(/\bline 1 (is|has)\b/, "it $1");

function causeAndMend(error: unknown): string {
  if (error instanceof RigsmithError) {
    const message = unsigned(error.message);
    // Exporting again does not help with a file that is newer than this page.
    const isMended = error.kind === "unsupported" || /export/i.test(message);
    return isMended ? message : `${message} Or export again.`;
  }
  // What a decoder throws at damaged data speaks only of its own code.
  return `${error instanceof Damage ? error.message : "it is damaged"}. ${AGAIN}`;
}

/** Names the file in any error of the work. */
export async function reading<Result>(path: string, work: () => Result | Promise<Result>): Promise<Result> {
  try {
    return await work();
  } catch (cause) {
    throw new Error(`${path} could not be read: ${causeAndMend(cause)}`, { cause });
  }
}
