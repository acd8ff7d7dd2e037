//! What a rig has, by name.

use godot::prelude::*;
use rigsmith_core::{Bone, Problem, Solver};

use crate::choices::{ID_KINDS, PROBLEM_KINDS, SIDES, choose, code_of};
use crate::instance::NativeInstance;
use crate::values::{index, number, or_null, outcome, pose_of, texts, to_godot};

/// As Godot's own `find_bone` says it.
const NO_BONE: i64 = -1;

#[derive(GodotClass)]
#[class(no_init, rename = RigsmithNativeSolver)]
pub struct NativeSolver {
    pub solver: Solver,
}

#[godot_api]
impl NativeSolver {
    /// A bone at the top has a negative parent.
    #[func]
    fn for_skeleton(
        &self,
        names: PackedStringArray,
        parents: PackedInt32Array,
        rests: PackedFloat32Array,
    ) -> VarDictionary {
        let names: Vec<String> = names.as_slice().iter().map(GString::to_string).collect();
        let bones = names.iter().zip(parents.as_slice()).zip(pose_of(rests.as_slice()));
        let bones: Vec<Bone> =
            bones.map(|((name, &parent), rest)| Bone { name, parent: usize::try_from(parent).ok(), rest }).collect();
        outcome(self.solver.for_skeleton(&bones).map(|solver| Gd::from_object(Self { solver })))
    }

    #[func]
    fn instance(&self) -> Gd<NativeInstance> {
        Gd::from_object(NativeInstance::new(&self.solver))
    }

    #[func]
    fn with_settings(&self, json: GString) -> VarDictionary {
        outcome(self.solver.with_settings(&json.to_string()).map(|solver| Gd::from_object(Self { solver })))
    }

    #[func]
    fn prepare(&self) {
        self.solver.prepare();
    }

    #[func]
    fn problems(&self) -> Array<VarDictionary> {
        let describe = |problem: &Problem| {
            vdict! {
                "kind" => &or_null(code_of(&PROBLEM_KINDS, problem.kind())),
                "path" => problem.path(),
                "message" => problem.message(),
                "is_error" => problem.is_error(),
            }
        };
        self.solver.problems().iter().map(describe).collect()
    }

    #[func]
    fn bone_count(&self) -> i64 {
        number(self.solver.bone_count())
    }

    #[func]
    fn bone_name(&self, bone: i32) -> Variant {
        or_null(self.solver.bone_name(index(bone)))
    }

    #[func]
    fn bone_parent(&self, bone: i32) -> Variant {
        or_null(self.solver.bone_parent(index(bone)).map(number))
    }

    #[func]
    fn bone_rest(&self, bone: i32) -> Variant {
        or_null(self.solver.bone_rest(index(bone)).map(to_godot))
    }

    #[func]
    fn find_bone(&self, name: GString) -> i64 {
        self.solver.find_bone(&name.to_string()).map_or(NO_BONE, number)
    }

    #[func]
    fn role_bone(&self, role: GString) -> i64 {
        self.solver.role_bone(&role.to_string()).map_or(NO_BONE, number)
    }

    #[func]
    fn shape_names(&self) -> Array<VarDictionary> {
        self.solver.shape_names().map(|(mesh, name)| vdict! { "mesh" => mesh, "name" => name }).collect()
    }

    #[func]
    fn clip_names(&self) -> PackedStringArray {
        texts(self.solver.clip_names())
    }

    #[func]
    fn action_names(&self) -> PackedStringArray {
        texts(self.solver.action_names())
    }

    #[func]
    fn blend_parameter_names(&self) -> PackedStringArray {
        texts(self.solver.blend_parameter_names())
    }

    #[func]
    fn marker_names(&self) -> PackedStringArray {
        texts(self.solver.marker_names())
    }

    #[func]
    fn gesture_names(&self) -> PackedStringArray {
        texts(self.solver.gesture_names())
    }

    #[func]
    fn override_names(&self) -> PackedStringArray {
        texts(self.solver.override_names())
    }

    #[func]
    fn grip_names(&self) -> PackedStringArray {
        texts(self.solver.grip_names())
    }

    #[func]
    fn socket_names(&self) -> PackedStringArray {
        texts(self.solver.socket_names())
    }

    #[func]
    fn emotion_names(&self) -> PackedStringArray {
        texts(self.solver.emotion_names())
    }

    #[func]
    fn material_names(&self) -> PackedStringArray {
        texts(self.solver.material_names())
    }

    #[func]
    fn model_file(&self) -> GString {
        self.solver.model_file().unwrap_or_default().into()
    }

    #[func]
    fn has_file_changed(&self, file: GString, content: PackedByteArray) -> bool {
        self.solver.has_file_changed(&file.to_string(), content.as_slice())
    }

    #[func]
    fn has_springs(&self) -> bool {
        self.solver.has_springs()
    }

    #[func]
    fn has_constraints(&self) -> bool {
        self.solver.has_constraints()
    }

    #[func]
    fn grip_prop(&self, grip: GString) -> GString {
        self.solver.grip_prop(&grip.to_string()).unwrap_or_default().into()
    }

    #[func]
    fn grip_prop_file(&self, grip: GString) -> GString {
        self.solver.grip_prop_file(&grip.to_string()).unwrap_or_default().into()
    }

    #[func]
    fn grip_hand(&self, grip: GString) -> Variant {
        or_null(self.solver.grip_hand(&grip.to_string()).and_then(|side| code_of(&SIDES, side)))
    }

    #[func]
    fn id(&self, kind: i32, name: GString) -> Variant {
        let Some(kind) = choose(&ID_KINDS, kind) else { return Variant::nil() };
        or_null(self.solver.id(kind, &name.to_string()).map(u32::from))
    }
}
