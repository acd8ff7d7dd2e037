//! The solved frame, the character's whole state, and calls by id.

use godot::prelude::*;
use rigsmith_core::{Event, StagePose, Transform};

use super::NativeInstance;
use crate::choices::{DETAILS, EVENT_KINDS, choose, code_of, limb_code};
use crate::solver::NativeSolver;
use crate::values::{
    field, floats_of, from_columns, from_godot, index, number, optional, or_null, outcome, pose_of, to_godot,
};

#[godot_api(secondary)]
impl NativeInstance {
    #[func]
    fn update(&mut self, seconds: f32) {
        self.instance.update(seconds, &self.inputs);
    }

    #[func]
    fn update_from(&mut self, pose: PackedFloat32Array, seconds: f32) -> bool {
        self.pose.clear();
        self.pose.extend(pose_of(pose.as_slice()));
        self.instance.update_from(&self.pose, seconds, &self.inputs)
    }

    /// With an empty pose, it plays the rig's action.
    #[func]
    fn update_with(&mut self, pose: PackedFloat32Array, seconds: f32, stage: Callable) -> bool {
        self.pose.clear();
        self.pose.extend(pose_of(pose.as_slice()));
        let pose = Some(self.pose.as_slice()).filter(|pose| !pose.is_empty());
        let bones = self.solver.bone_count();
        self.instance.update_with(pose, seconds, &self.inputs, |number, pose| run_stage(&stage, number, pose, bones))
    }

    #[func]
    fn reload(&mut self, solver: Gd<NativeSolver>) {
        self.solver = solver.bind().solver.clone();
        self.instance.reload(&self.solver);
        self.inputs.set_shape_weights(None);
        self.ghosts.clear();
    }

    #[func]
    fn events(&self) -> Array<VarDictionary> {
        let describe = |event: Event| {
            vdict! {
                "kind" => &or_null(code_of(&EVENT_KINDS, event.kind())),
                "limb" => &or_null(event.limb().and_then(limb_code)),
                "name" => event.name(),
                "seconds_ago" => event.seconds_ago(),
            }
        };
        self.instance.events().map(describe).collect()
    }

    #[func]
    fn dropped_events(&self) -> i64 {
        number(self.instance.dropped_events())
    }

    #[func]
    fn skip_easing(&mut self) {
        self.instance.skip_easing();
    }

    #[func]
    fn set_detail(&mut self, level: i32) -> bool {
        choose(&DETAILS, level).map(|level| self.instance.set_detail(level)).is_some()
    }

    #[func]
    fn detail(&self) -> Variant {
        or_null(code_of(&DETAILS, self.instance.detail()))
    }

    #[func]
    fn read_pose(&mut self) -> PackedFloat32Array {
        self.pose.resize(self.solver.bone_count(), Transform::IDENTITY);
        self.instance.read_pose(&mut self.pose);
        floats_of(&self.pose).into()
    }

    #[func]
    fn local(&self, bone: i32) -> Variant {
        or_null(self.instance.local(index(bone)).map(to_godot))
    }

    #[func]
    fn model_matrix(&self, bone: i32) -> Variant {
        or_null(self.instance.model_matrix(index(bone)).map(from_columns))
    }

    #[func]
    fn shape_weights(&self) -> PackedFloat32Array {
        self.instance.shape_weights().into()
    }

    #[func]
    fn save_state(&self) -> PackedByteArray {
        self.instance.save_state().into()
    }

    #[func]
    fn load_state(&mut self, state: PackedByteArray) -> VarDictionary {
        outcome(self.instance.load_state(state.as_slice()))
    }

    #[func]
    fn play_id(&mut self, id: u32) -> bool {
        self.instance.play_id(id.into())
    }

    #[func]
    fn value(&self, id: u32) -> Variant {
        or_null(self.instance.value(id.into()))
    }

    #[func]
    fn set_value(&mut self, id: u32, amount: f32, seconds: f32) -> bool {
        self.instance.set_value(id.into(), amount, seconds)
    }

    #[func]
    fn transform(&self, id: u32) -> Variant {
        or_null(self.instance.transform(id.into()).map(to_godot))
    }

    #[func]
    fn place(&mut self, id: u32, prop: Variant) -> bool {
        let Some(prop) = optional(&prop, from_godot) else { return false };
        self.instance.place(id.into(), prop)
    }
}

/// The script gets a copy of the pose and returns its edits, since it cannot call an object that is calling it.
fn run_stage(stage: &Callable, number: u8, pose: &mut StagePose, bones: usize) {
    let locals: Array<Transform3D> = (0..bones).filter_map(|bone| pose.local(bone)).map(to_godot).collect();
    let models: Array<Transform3D> = (0..bones).filter_map(|bone| pose.model_matrix(bone)).map(from_columns).collect();
    let edits = stage.call(&[number.to_variant(), locals.to_variant(), models.to_variant()]);
    for edit in edits.try_to::<VarArray>().unwrap_or_default().iter_shared() {
        let Some(bone) = field(&edit, "bone").map(index) else { continue };
        if let Some(local) = field(&edit, "local") {
            pose.set_local(bone, from_godot(local));
        }
        if let Some(Quaternion { x, y, z, w }) = field(&edit, "turn") {
            pose.turn(bone, [x, y, z, w]);
        }
    }
}
