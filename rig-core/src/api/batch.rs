//! Many characters in one call, with their skinning matrices.

use std::borrow::{Borrow, BorrowMut};

use glam::{Affine3A, Mat4};

use super::inputs::Inputs;
use super::instance::Instance;

/// One joint of a skin.
#[derive(Clone, Copy, Debug)]
struct SkinJoint {
    bone: usize,
    inverse_bind: Affine3A,
}

/// Updates a crowd that shares a skin, and writes its skinning matrices into the game's buffer.
///
/// ```
/// use rigsmith_core::{Batch, Inputs, Solver};
///
/// # let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../released/0.1.0/export/stranger.rig.json");
/// let solver = Solver::load(path)?;
/// let mut crowd = vec![solver.instance(); 100];
/// let inputs = vec![Inputs::new(); crowd.len()];
///
/// // A game takes these two from its mesh's skin.
/// let bones = [solver.role_bone("head").unwrap()];
/// let inverse_binds = [[1.0, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 0.0, 1.0]];
/// let batch = Batch::new(&bones, &inverse_binds).unwrap();
///
/// let mut matrices = vec![[0.0; 16]; crowd.len() * bones.len()];
/// assert!(batch.update(&mut crowd, &inputs, 1.0 / 60.0, &mut matrices));
/// assert_eq!(Some(matrices[99]), crowd[99].model_matrix(bones[0]));
/// # Ok::<(), rigsmith_core::Error>(())
/// ```
#[derive(Debug)]
pub struct Batch {
    skin: Vec<SkinJoint>,
    last_bone: Option<usize>,
    #[cfg(feature = "threads")]
    pool: Option<rayon::ThreadPool>,
}

impl Batch {
    /// For a skin: the bone of each of its joints, and that joint's inverse bind matrix by columns, as in glTF. With both
    /// empty it only updates. `None` if their lengths differ or a number is not finite.
    pub fn new(bones: &[usize], inverse_binds: &[[f32; 16]]) -> Option<Self> {
        if bones.len() != inverse_binds.len() || !inverse_binds.as_flattened().iter().all(|number| number.is_finite()) {
            return None;
        }
        let joint =
            |(&bone, matrix)| SkinJoint { bone, inverse_bind: Affine3A::from_mat4(Mat4::from_cols_array(matrix)) };
        Some(Self {
            skin: bones.iter().zip(inverse_binds).map(joint).collect(),
            last_bone: bones.iter().copied().max(),
            #[cfg(feature = "threads")]
            pool: None,
        })
    }

    /// Has each update shared among this many threads of its own, or with 0 among one for each core. With 1, as at first,
    /// the caller's thread does the work, and a game's own threads can each update a part of the crowd.
    ///
    /// False, with nothing changed, if they cannot be started: in WebAssembly, or without the Cargo feature `threads`.
    pub fn set_threads(&mut self, threads: usize) -> bool {
        #[cfg(feature = "threads")]
        {
            /// More than any machine can use. It bounds what a wrong number can start.
            const MAX_THREADS: usize = 256;
            let builder = rayon::ThreadPoolBuilder::new().thread_name(|index| format!("rigsmith {index}"));
            let pool = (threads != 1).then(|| builder.num_threads(threads.min(MAX_THREADS)).build());
            pool.transpose().map(|pool| self.pool = pool).is_ok()
        }
        #[cfg(not(feature = "threads"))]
        {
            threads == 1
        }
    }

    /// [Updates](Instance::update) each instance with the inputs at the same index. `matrices` gets, for each instance
    /// in turn and each joint of the skin, the bone's [model matrix](Instance::model_matrix) times its inverse bind matrix.
    ///
    /// False, with nothing changed, if a length is wrong or an instance lacks a bone of the skin.
    #[must_use = "false means that nothing was updated"]
    pub fn update(
        &self,
        instances: &mut [impl BorrowMut<Instance> + Send],
        inputs: &[impl Borrow<Inputs> + Sync],
        dt: f32,
        matrices: &mut [[f32; 16]],
    ) -> bool {
        let has_bones = |instance: &Instance| self.last_bone.is_none_or(|last| last < instance.solver.bone_count());
        let fits = inputs.len() == instances.len()
            && instances.len().checked_mul(self.skin.len()) == Some(matrices.len())
            && instances.iter().all(|instance| has_bones(instance.borrow()));
        if !fits {
            return false;
        }
        #[cfg(feature = "threads")]
        if let Some(pool) = &self.pool {
            pool.install(|| self.share_out(instances, inputs, dt, matrices));
            return true;
        }
        self.update_in_turn(instances, inputs, dt, matrices);
        true
    }

    /// Halves the crowd until the parts are small, so that a thread with cheap characters takes over some of another's.
    #[cfg(feature = "threads")]
    fn share_out(
        &self,
        instances: &mut [impl BorrowMut<Instance> + Send],
        inputs: &[impl Borrow<Inputs> + Sync],
        dt: f32,
        matrices: &mut [[f32; 16]],
    ) {
        const SMALL_PART: usize = 16;
        if instances.len() <= SMALL_PART {
            return self.update_in_turn(instances, inputs, dt, matrices);
        }
        let half = instances.len() / 2;
        let (instances, other_instances) = instances.split_at_mut(half);
        let (inputs, other_inputs) = inputs.split_at(half);
        let (matrices, other_matrices) = matrices.split_at_mut(half * self.skin.len());
        rayon::join(
            || self.share_out(instances, inputs, dt, matrices),
            || self.share_out(other_instances, other_inputs, dt, other_matrices),
        );
    }

    fn update_in_turn(
        &self,
        instances: &mut [impl BorrowMut<Instance>],
        inputs: &[impl Borrow<Inputs>],
        dt: f32,
        matrices: &mut [[f32; 16]],
    ) {
        for (index, (instance, inputs)) in instances.iter_mut().zip(inputs).enumerate() {
            let instance = instance.borrow_mut();
            instance.update(dt, inputs.borrow());
            self.write_skin(instance, &mut matrices[index * self.skin.len()..]);
        }
    }

    fn write_skin(&self, Instance { solver, state }: &Instance, matrices: &mut [[f32; 16]]) {
        let bound = &*solver.0;
        let root_from_model = bound.carrier(state.actions.applied_root_motion());
        for (SkinJoint { bone, inverse_bind }, matrix) in self.skin.iter().zip(matrices) {
            let Some(joint) = bound.joint_of_bone(*bone) else { continue };
            let skinning = state.pose.model[joint] * *inverse_bind;
            *matrix = Mat4::from(root_from_model.map_or(skinning, |root| root * skinning)).to_cols_array();
        }
    }
}
