// The stand-in of `NativeLoader`.

import { Solver } from "../../../three/src/index.ts";
import { solverMethods } from "./solver.ts";
import { Native } from "./values.ts";

export function loaderMethods(): object {
  return {
    interface_version: () => 2,
    clip_data_file: (rig: Uint8Array) => Solver.clipDataFile(rig),
    load_export: (rig: Uint8Array, clipData: Uint8Array) =>
      new Native("NativeSolver", Solver.fromExport(rig, clipData), solverMethods),
  };
}
