import { Handle } from "./handle.ts";
import { abi, heap, OUT } from "./module.ts";
import { array, floatAt, putWord, result, structs, text } from "./values.ts";

/** A line to speak, as timed visemes. It belongs to no character. */
export class Speech extends Handle {
  readonly seconds: number;

  private constructor(status: number) {
    super(status, "rigsmith_speech_free");
    this.seconds = floatAt(result(abi().rigsmith_speech_seconds(this.pointer, OUT)));
  }

  /** From times in seconds, each with the viseme that starts then. The last only ends the line. */
  static fromCues(cues: readonly (readonly [seconds: number, viseme: string])[]): Speech {
    const put = (at: number, [seconds, viseme]: (typeof cues)[number]) => {
      heap().floats[at >>> 2] = seconds;
      putWord(at + 4, text(viseme));
    };
    return new Speech(abi().rigsmith_speech_from_cues(structs(cues, 8, put), cues.length, OUT));
  }

  /** From the JSON that Rhubarb Lip Sync writes. */
  static fromRhubarb(json: string): Speech {
    const bytes = new TextEncoder().encode(json);
    return new Speech(abi().rigsmith_speech_from_rhubarb(array(bytes), bytes.length, OUT));
  }

  /** From English spelling at a usual pace. It follows no recording. */
  static fromText(line: string): Speech {
    return new Speech(abi().rigsmith_speech_from_text(text(line), OUT));
  }
}
