//! Loading a rig, and what it has.

use crate::prelude::*;

/// A bone of a game's own skeleton.
#[repr(C)]
pub struct Bone {
    pub name: In<c_char>,
    /// The index of its parent, or -1 for none.
    pub parent: i32,
    /// Relative to its parent.
    pub rest: Transform,
}

/// Something wrong in a rig. The feature that it names is off or limited.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct Problem {
    /// The field that mends it, such as `hold.leftHand.chain`.
    pub path: Text,
    pub message: Text,
    /// Otherwise it is a warning.
    pub is_error: bool,
}

/// A morph target.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct ShapeName {
    pub mesh: Text,
    pub name: Text,
}

/// Loads an exported rig, with the clip data beside it. Bones are numbered as the nodes of the model's glTF file.
#[unsafe(no_mangle)]
pub extern "C" fn rigsmith_solver_load(path: In<c_char>, solver: New<Solver>) -> Status {
    guard(|| solver.make(|| Ok(Solver::load(path.text()?)?)))
}

/// The same from memory. The bytes are not needed afterwards.
#[unsafe(no_mangle)]
pub extern "C" fn rigsmith_solver_from_export(
    rig: In<u8>,
    rig_length: usize,
    clip_data: In<u8>,
    clip_data_length: usize,
    solver: New<Solver>,
) -> Status {
    guard(|| solver.make(|| Ok(Solver::from_export(rig.slice(rig_length)?, clip_data.slice(clip_data_length)?)?)))
}

/// The same rig bound to a game's own skeleton, which may have other names, bone axes and nodes. The new solver
/// numbers bones as `bones` does, and its model space is that skeleton's. Nodes of the model that it lacks, such as
/// meshes, get numbers after those, which rigsmith_solver_find_bone gives.
#[unsafe(no_mangle)]
pub extern "C" fn rigsmith_solver_for_skeleton(
    solver: Ref<Solver>,
    bones: In<Bone>,
    count: usize,
    bound: New<Solver>,
) -> Status {
    guard(|| {
        bound.make(|| {
            Ok(solver.read()?.for_skeleton(&bones.slice(count)?.iter().map(bone_of).collect::<Outcome<Vec<_>>>()?)?)
        })
    })
}

fn bone_of(bone: &Bone) -> Outcome<rigsmith_core::Bone<'_>> {
    Ok(rigsmith_core::Bone { name: bone.name.text()?, parent: bone.parent.try_into().ok(), rest: bone.rest })
}

/// Its instances and ghosts go on working.
#[unsafe(no_mangle)]
pub extern "C" fn rigsmith_solver_free(solver: Mut<Solver>) -> Status {
    guard(|| solver.free())
}

/// Makes one character, at rest.
#[unsafe(no_mangle)]
pub extern "C" fn rigsmith_solver_instance(solver: Ref<Solver>, instance: New<Instance>) -> Status {
    guard(|| {
        instance.make(|| {
            solver.read().map(|solver| Instance { character: solver.instance(), bone_count: solver.bone_count() })
        })
    })
}

/// Lists what binding found wrong.
#[unsafe(no_mangle)]
pub extern "C" fn rigsmith_solver_problems(
    solver: Ref<Solver>,
    problems: Out<Problem>,
    capacity: usize,
    count: Out<usize>,
) -> Status {
    guard(|| {
        let plain = |problem: &rigsmith_core::Problem| Problem {
            path: problem.path().into(),
            message: problem.message().into(),
            is_error: problem.is_error(),
        };
        problems.list(capacity, count, solver.read()?.problems().iter().map(plain))
    })
}

/// Lists the kind of each problem, in the order of rigsmith_solver_problems.
#[unsafe(no_mangle)]
pub extern "C" fn rigsmith_solver_problem_kinds(
    solver: Ref<Solver>,
    kinds: Out<ProblemKind>,
    capacity: usize,
    count: Out<usize>,
) -> Status {
    guard(|| kinds.list(capacity, count, solver.read()?.problems().iter().map(problem_kind_of)))
}

/// How many bones a pose has.
#[unsafe(no_mangle)]
pub extern "C" fn rigsmith_solver_bone_count(solver: Ref<Solver>, count: Out<usize>) -> Status {
    guard(|| count.set(solver.read()?.bone_count()))
}

/// A bone's name, which may be empty or repeated.
#[unsafe(no_mangle)]
pub extern "C" fn rigsmith_solver_bone_name(solver: Ref<Solver>, bone: u32, name: Out<Text>) -> Status {
    guard(|| name.set(solver.read()?.bone_name(bone as usize).or_lacks("bone", bone)?.into()))
}

/// A bone's parent, or RIGSMITH_NONE.
#[unsafe(no_mangle)]
pub extern "C" fn rigsmith_solver_bone_parent(solver: Ref<Solver>, bone: u32, parent: Out<u32>) -> Status {
    guard(|| {
        let solver = solver.read()?;
        solver.bone_name(bone as usize).or_lacks("bone", bone)?;
        parent.set(solver.bone_parent(bone as usize).ok_or(NOTHING)? as u32)
    })
}

/// A bone's rest transform, relative to its parent.
#[unsafe(no_mangle)]
pub extern "C" fn rigsmith_solver_bone_rest(solver: Ref<Solver>, bone: u32, rest: Out<Transform>) -> Status {
    guard(|| rest.set(solver.read()?.bone_rest(bone as usize).or_lacks("bone", bone)?))
}

/// The first bone with this name, or RIGSMITH_NONE.
#[unsafe(no_mangle)]
pub extern "C" fn rigsmith_solver_find_bone(solver: Ref<Solver>, name: In<c_char>, bone: Out<u32>) -> Status {
    guard(|| bone.set(solver.read()?.find_bone(name.text()?).ok_or(NOTHING)? as u32))
}

/// The bone of a VRM 1.0 role such as "leftHand", or RIGSMITH_NONE.
#[unsafe(no_mangle)]
pub extern "C" fn rigsmith_solver_role_bone(solver: Ref<Solver>, role: In<c_char>, bone: Out<u32>) -> Status {
    guard(|| bone.set(solver.read()?.role_bone(role.text()?).ok_or(NOTHING)? as u32))
}

/// Lists the shapes, in the order of their weights.
#[unsafe(no_mangle)]
pub extern "C" fn rigsmith_solver_shape_names(
    solver: Ref<Solver>,
    names: Out<ShapeName>,
    capacity: usize,
    count: Out<usize>,
) -> Status {
    guard(|| {
        let plain = |(mesh, name): (&str, &str)| ShapeName { mesh: mesh.into(), name: name.into() };
        names.list(capacity, count, solver.read()?.shape_names().map(plain))
    })
}

/// Lists the clips.
#[unsafe(no_mangle)]
pub extern "C" fn rigsmith_solver_clip_names(
    solver: Ref<Solver>,
    names: Out<Text>,
    capacity: usize,
    count: Out<usize>,
) -> Status {
    guard(|| names.list(capacity, count, solver.read()?.clip_names().map(Text::from)))
}

/// Lists the actions. Each clip can be played too.
#[unsafe(no_mangle)]
pub extern "C" fn rigsmith_solver_action_names(
    solver: Ref<Solver>,
    names: Out<Text>,
    capacity: usize,
    count: Out<usize>,
) -> Status {
    guard(|| names.list(capacity, count, solver.read()?.action_names().map(Text::from)))
}

/// Lists the parameters that drive blends.
#[unsafe(no_mangle)]
pub extern "C" fn rigsmith_solver_blend_parameter_names(
    solver: Ref<Solver>,
    names: Out<Text>,
    capacity: usize,
    count: Out<usize>,
) -> Status {
    guard(|| names.list(capacity, count, solver.read()?.blend_parameter_names().map(Text::from)))
}

/// Lists the gestures.
#[unsafe(no_mangle)]
pub extern "C" fn rigsmith_solver_gesture_names(
    solver: Ref<Solver>,
    names: Out<Text>,
    capacity: usize,
    count: Out<usize>,
) -> Status {
    guard(|| names.list(capacity, count, solver.read()?.gesture_names().map(Text::from)))
}

/// Lists the stored pose overrides.
#[unsafe(no_mangle)]
pub extern "C" fn rigsmith_solver_override_names(
    solver: Ref<Solver>,
    names: Out<Text>,
    capacity: usize,
    count: Out<usize>,
) -> Status {
    guard(|| names.list(capacity, count, solver.read()?.override_names().map(Text::from)))
}

/// Lists the stored grips.
#[unsafe(no_mangle)]
pub extern "C" fn rigsmith_solver_grip_names(
    solver: Ref<Solver>,
    names: Out<Text>,
    capacity: usize,
    count: Out<usize>,
) -> Status {
    guard(|| names.list(capacity, count, solver.read()?.grip_names().map(Text::from)))
}

/// Lists the emotions. There are none while the rig's face is off.
#[unsafe(no_mangle)]
pub extern "C" fn rigsmith_solver_emotion_names(
    solver: Ref<Solver>,
    names: Out<Text>,
    capacity: usize,
    count: Out<usize>,
) -> Status {
    guard(|| names.list(capacity, count, solver.read()?.emotion_names().map(Text::from)))
}

/// Lists the materials in the order of the model's glTF file. A name may be empty or repeated.
#[unsafe(no_mangle)]
pub extern "C" fn rigsmith_solver_material_names(
    solver: Ref<Solver>,
    names: Out<Text>,
    capacity: usize,
    count: Out<usize>,
) -> Status {
    guard(|| names.list(capacity, count, solver.read()?.material_names().map(Text::from)))
}
