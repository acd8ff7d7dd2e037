// The notices of the work that is inside the page, with the texts that they need.

import { readFileSync } from "node:fs";

const read = (file: string) => readFileSync(new URL(import.meta.resolve(file)), "utf8");

/** Stops the build if a new three.js has moved a notice. */
function excerpt(file: string, pattern: RegExp): string {
  const found = read(file).match(pattern)?.[0];
  if (!found) {
    throw new Error(`${file} has nothing like ${pattern}. Find its notice, and mend play/notices.ts.`);
  }
  return found;
}

export function notices(): string {
  const libs = "three/addons/libs";
  const meshopt = excerpt(`${libs}/meshopt_decoder.module.js`, /Copyright.*/);
  const mit = excerpt("../node_modules/three/LICENSE", /Permission is.*/s);
  return [
    `Rigsmith, under this licence or the Apache License 2.0. Its package's THIRD-PARTY-LICENCES covers the Rust crates in it.\n\n${read("../../../../LICENSE-MIT")}`,
    `three.js\n\n${read("../node_modules/three/LICENSE")}`,
    `meshoptimizer's decoder\n\nThe MIT License\n\n${meshopt}\n\n${mit}`,
    `KTX-Parse and zstddec\n\nThe MIT License\n\nCopyright (c) 2020 Don McCurdy\n\n${mit}`,
    `Zstandard\n\n${excerpt(`${libs}/zstddec.module.js`, /BSD License.*SUCH DAMAGE\./s).replace(/^\* ?/gm, "")}`,
    `Draco's decoder, copyright The Draco Authors, and Basis Universal's transcoder, copyright Binomial LLC\n\n${read("../../../../LICENSE-APACHE")}`,
  ].join("\n\n========\n\n");
}
