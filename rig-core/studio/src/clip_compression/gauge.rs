//! Measures how far one clip is from another, in model space and through the runtime's own sampler.

use glam::{Affine3A, Mat3A, Vec3A};
use rayon::prelude::*;
use rigsmith_core::internal::model::{Clip, JointId, Pose};

use super::Compressor;
use super::probes::probe_times;

/// The error is that of the worst point this far from a joint, in metres. It stands for the skin.
pub const SHELL: f32 = 0.03;
/// A shape is taken to move a vertex this far at full weight, in metres.
pub const SHAPE_REACH: f32 = 1.0;
/// The shell grows with a joint that is scaled up. It stays as it is round one that shrinks, down to this scale.
const SMALLEST_SCALE: f32 = 0.1;
/// Probes that one thread takes at a time.
const BATCH: usize = 512;

/// The worst of each joint and of each shape, in metres.
pub struct Errors {
    pub joints: Vec<f32>,
    pub shapes: Vec<f32>,
}

impl Errors {
    pub fn worst(&self) -> f32 {
        self.joints.iter().chain(&self.shapes).copied().fold(0.0, f32::max)
    }

    fn or_worse(mut self, other: Self) -> Self {
        let ours = self.joints.iter_mut().chain(&mut self.shapes);
        ours.zip(other.joints.iter().chain(&other.shapes)).for_each(|(worst, &error)| raise(worst, error));
        self
    }
}

/// An error that is no number counts as endless.
fn raise(worst: &mut f32, error: f32) {
    *worst = if error.is_nan() { f32::INFINITY } else { worst.max(error) };
}

/// A clip at one time.
pub struct Sample<'a> {
    compressor: &'a Compressor<'a>,
    pub local: Pose,
    pub model: Vec<Affine3A>,
    weights: Vec<f32>,
}

impl<'a> Sample<'a> {
    pub fn at_rest(compressor: &'a Compressor) -> Self {
        let (local, model) = (compressor.skeleton.rest().clone(), compressor.skeleton.rest_model().to_vec());
        Self { compressor, local, model, weights: compressor.rest_weights.clone() }
    }

    pub fn take(&mut self, clip: &Clip, time: f32) {
        let Compressor { skeleton, rest_weights, .. } = self.compressor;
        clip.compiled(skeleton.rest(), rest_weights).sample(time, &mut self.local, &mut self.weights);
        self.local.to_model(skeleton.parents(), skeleton.joints(), &mut self.model);
    }
}

pub struct Gauge<'a> {
    compressor: &'a Compressor<'a>,
    source: &'a Clip,
    pub times: Vec<f32>,
}

impl<'a> Gauge<'a> {
    pub fn new(compressor: &'a Compressor, source: &'a Clip) -> Self {
        Self { compressor, source, times: probe_times(source) }
    }

    pub fn measure(&self, clip: &Clip) -> Errors {
        let batches = self.times.par_chunks(BATCH).map(|times| self.measure_at(clip, times));
        batches.reduce(|| self.no_errors(), Errors::or_worse)
    }

    fn no_errors(&self) -> Errors {
        let Compressor { skeleton, rest_weights, .. } = self.compressor;
        Errors { joints: vec![0.0; skeleton.len()], shapes: vec![0.0; rest_weights.len()] }
    }

    fn measure_at(&self, clip: &Clip, times: &[f32]) -> Errors {
        let mut errors = self.no_errors();
        let (mut wanted, mut found) = (Sample::at_rest(self.compressor), Sample::at_rest(self.compressor));
        for &time in times {
            wanted.take(self.source, time);
            found.take(clip, time);
            for joint in self.compressor.skeleton.joints() {
                raise(&mut errors.joints[joint], self.joint_error(joint, &wanted.model[joint], &found.model[joint]));
            }
            for (worst, (wanted, found)) in errors.shapes.iter_mut().zip(wanted.weights.iter().zip(&found.weights)) {
                raise(worst, (found - wanted).abs() * SHAPE_REACH);
            }
        }
        errors
    }

    /// No point of the joint's shell is further off than this.
    fn joint_error(&self, joint: JointId, wanted: &Affine3A, found: &Affine3A) -> f32 {
        let at_rest = axis_lengths(&self.compressor.skeleton.rest_model()[joint].matrix3);
        let now = axis_lengths(&wanted.matrix3);
        // A joint that is hidden at rest has only its present size to go by.
        let sizes = Vec3A::select(at_rest.cmpgt(Vec3A::ZERO), now.min(at_rest).max(at_rest * SMALLEST_SCALE), now);
        let per_unit = Vec3A::select(sizes.cmpgt(Vec3A::ZERO), sizes.recip(), Vec3A::ONE);
        let stretch = greatest_stretch((found.matrix3 - wanted.matrix3) * Mat3A::from_diagonal(per_unit.into()));
        found.translation.distance(wanted.translation) * self.compressor.metres_per_unit + stretch * SHELL
    }
}

pub fn axis_lengths(matrix: &Mat3A) -> Vec3A {
    Vec3A::new(matrix.x_axis.length(), matrix.y_axis.length(), matrix.z_axis.length())
}

/// An upper bound on the largest singular value, from the mean and the variance of the three squared ones.
fn greatest_stretch(matrix: Mat3A) -> f32 {
    let gram = matrix.transpose() * matrix;
    let mean = (gram.x_axis.x + gram.y_axis.y + gram.z_axis.z) / 3.0;
    let mean_square =
        (gram.x_axis.length_squared() + gram.y_axis.length_squared() + gram.z_axis.length_squared()) / 3.0;
    (mean + (2.0 * (mean_square - mean * mean).max(0.0)).sqrt()).sqrt()
}
