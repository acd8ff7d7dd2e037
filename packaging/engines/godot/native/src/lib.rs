//! The runtime as three classes of Godot's, for the add-on's scripts alone.
//!
//! Each method converts its arguments and makes one call. Whatever decides anything belongs in the scripts, which can be
//! run without this library. `../test/stand-in` has the same methods, and `../test/methods.test.ts` holds both to that.
//!
//! | a method that | returns |
//! |---|---|
//! | Can be refused | False when it is |
//! | Can fail with a message | A dictionary with either a `value` or an `error` |
//! | May have nothing to give | Null then |

mod choices;
mod instance;
mod solver;
mod values;

use godot::prelude::*;
use rigsmith_core::Solver;

use crate::solver::NativeSolver;
use crate::values::outcome;

/// Rises with any change to the methods, so that the scripts can tell a library that is not theirs.
const INTERFACE_VERSION: i64 = 2;

struct Extension;

// SAFETY: the library starts no thread, and keeps nothing of Godot's between calls.
#[gdextension(entry_symbol = rigsmith_godot_init)]
unsafe impl ExtensionLibrary for Extension {}

#[derive(GodotClass)]
#[class(init, rename = RigsmithNative)]
struct NativeLoader {}

#[godot_api]
impl NativeLoader {
    #[func]
    fn interface_version(&self) -> i64 {
        INTERFACE_VERSION
    }

    #[func]
    fn clip_data_file(&self, rig: PackedByteArray) -> VarDictionary {
        outcome(Solver::clip_data_file(rig.as_slice()))
    }

    #[func]
    fn load_export(&self, rig: PackedByteArray, clip_data: PackedByteArray) -> VarDictionary {
        let solver = Solver::from_export(rig.as_slice(), clip_data.as_slice());
        outcome(solver.map(|solver| Gd::from_object(NativeSolver { solver })))
    }
}
