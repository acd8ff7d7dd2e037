// Usage: validate.ts FILE...
// Prints, as JSON, the errors that Khronos's validator finds in each file: a list of "CODE pointer" a file.

import { readFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { validateBytes } from "gltf-validator";

async function errorsOf(file: string): Promise<string[]> {
  const report = await validateBytes(await readFile(file), {
    // No limit.
    maxIssues: 0,
    externalResourceFunction: (uri) => readFile(join(dirname(file), decodeURIComponent(uri))),
  });
  const errors = report.issues.messages.filter((message) => message.severity === 0);
  return [...new Set(errors.map((error) => `${error.code} ${error.pointer ?? ""}`))];
}

const results: string[][] = [];
for (const file of process.argv.slice(2)) {
  results.push(await errorsOf(file));
}
console.log(JSON.stringify(results));
