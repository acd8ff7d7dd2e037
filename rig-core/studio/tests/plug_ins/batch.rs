use glam::{Mat4, Vec3};
use rigsmith_core::{Batch, Detail, Inputs, Instance, Solver};
use serde_json::json;

use super::{EXPORT, shown};
use crate::motion::{DT, traveller};

const COUNT: usize = 75;

struct Crowd {
    instances: Vec<Instance>,
    inputs: Vec<Inputs>,
}

impl Crowd {
    /// Each looks at a place of its own, and they are at all levels of detail.
    fn of(solver: &Solver) -> Self {
        let character = |index: usize| {
            let (mut instance, mut inputs) = (solver.instance(), Inputs::new());
            assert!((instance.play("go") || instance.play("walk")) && instance.seek(index as f32 / COUNT as f32));
            instance.set_root_motion_applied(true);
            instance.set_detail([Detail::Full, Detail::Medium, Detail::Distant][index % 3]);
            inputs.set_look_at(Some([index as f32 - 30.0, 1.0, 9.0]), 1.0);
            (instance, inputs)
        };
        let (instances, inputs) = (0..COUNT).map(character).unzip();
        Self { instances, inputs }
    }
}

#[test]
fn a_batch_gives_what_single_updates_do_on_any_threads() {
    let travelling = traveller(90.0, json!({"actions": {"go": {"clip": "glide", "rootMotion": true}}}));
    for solver in [EXPORT.load(), travelling.solver] {
        let bones: Vec<usize> = (0..solver.bone_count()).rev().step_by(2).collect();
        let inverse_bind = |&bone: &usize| Mat4::from_rotation_x(bone as f32) * Mat4::from_translation(Vec3::ONE);
        let inverse_binds: Vec<_> = bones.iter().map(|bone| inverse_bind(bone).to_cols_array()).collect();
        let mut batch = Batch::new(&bones, &inverse_binds).unwrap();
        for threads in [1, 3, 0] {
            assert!(batch.set_threads(threads));
            let [mut together, mut singly] = [(); 2].map(|()| Crowd::of(&solver));
            let mut matrices = vec![[0.0; 16]; COUNT * bones.len()];
            for _ in 0..7 {
                assert!(batch.update(&mut together.instances, &together.inputs, DT, &mut matrices));
                singly.instances.iter_mut().zip(&singly.inputs).for_each(|(one, inputs)| one.update(DT, inputs));
            }
            for (index, one) in singly.instances.iter().enumerate() {
                assert_eq!(shown(&together.instances[index]), shown(one));
                for (bone, matrix) in bones.iter().zip(&matrices[index * bones.len()..]) {
                    let wanted = Mat4::from_cols_array(&one.model_matrix(*bone).unwrap()) * inverse_bind(bone);
                    assert!(Mat4::from_cols_array(matrix).abs_diff_eq(wanted, 1e-5));
                }
            }
        }
    }
}

#[test]
fn a_games_own_threads_can_share_a_batch_with_no_skin() {
    let mut crowd = Crowd::of(&EXPORT.load());
    let before = crowd.instances[COUNT - 1].action_progress();
    let batch = Batch::new(&[], &[]).unwrap();
    std::thread::scope(|scope| {
        for (instances, inputs) in crowd.instances.chunks_mut(40).zip(crowd.inputs.chunks(40)) {
            scope.spawn(|| assert!(batch.update(instances, inputs, DT, &mut [])));
        }
    });
    assert!(crowd.instances[COUNT - 1].action_progress() > before);
}

#[test]
fn what_does_not_fit_is_refused_and_changes_nothing() {
    let solver = EXPORT.load();
    let identity = Mat4::IDENTITY.to_cols_array();
    assert!(Batch::new(&[0, 1], &[identity]).is_none() && Batch::new(&[0], &[[f32::NAN; 16]]).is_none());
    let Crowd { mut instances, inputs } = Crowd::of(&solver);
    let before = instances[0].save_state();
    let mut matrices = [[0.0; 16]; COUNT];
    let [batch, past_the_end] = [0, solver.bone_count()].map(|bone| Batch::new(&[bone], &[identity]).unwrap());
    assert!(!batch.update(&mut instances, &inputs[1..], DT, &mut matrices));
    assert!(!batch.update(&mut instances, &inputs, DT, &mut matrices[1..]));
    assert!(!past_the_end.update(&mut instances, &inputs, DT, &mut matrices));
    assert!(instances[0].save_state() == before && matrices == [[0.0; 16]; COUNT]);
}
