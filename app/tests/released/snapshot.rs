//! All that a game reads from a character at some moments, as a table that can be frozen and compared.

use std::collections::BTreeMap;

use glam::{Mat4, Quat, Vec3};
use rigsmith_core::{Instance, Solver, Transform};

/// The promise, in metres.
const PLACE_TOLERANCE: f32 = 0.5e-3;
/// A place is also measured this far along its axes, in metres, so that a wrong turn of a last joint shows.
const LEVER: f32 = 0.05;
/// For a weight or a factor from 0 to 1: half a step of an 8-bit colour.
const VALUE_TOLERANCE: f32 = 0.002;
/// Numbers are frozen to five decimals, a fiftieth of the tolerance of a place.
const ROUNDING: f32 = 1e5;

/// The numbers of each row, by its label: `MOMENT KIND NAME`. A place has a translation, a quaternion and a scale.
#[derive(Default)]
pub struct Snapshots(BTreeMap<String, Vec<f32>>);

/// A row that is off.
pub struct Gap {
    pub label: String,
    /// As a multiple of its tolerance.
    pub size: f32,
}

impl Snapshots {
    /// Adds each bone in model space, and each shape's weight.
    pub fn add_pose(&mut self, moment: &str, solver: &Solver, hero: &Instance) {
        for bone in 0..solver.bone_count() {
            let matrix = Mat4::from_cols_array(&hero.model_matrix(bone).unwrap());
            let (scale, rotation, translation) = matrix.to_scale_rotation_translation();
            let place = Transform { translation: translation.into(), rotation: rotation.into(), scale: scale.into() };
            self.add_place(moment, solver.bone_name(bone).unwrap(), place);
        }
        for ((mesh, shape), &weight) in solver.shape_names().zip(hero.shape_weights()) {
            self.0.insert(format!("{moment} shape {mesh}/{shape}"), vec![weight]);
        }
    }

    /// Adds what a bake does not have: visibility, materials, root motion and where to draw each prop.
    pub fn add_runtime_values(&mut self, moment: &str, solver: &Solver, hero: &Instance) {
        let visible = (0..solver.bone_count()).map(|bone| f32::from(hero.is_visible(bone)));
        self.0.insert(format!("{moment} visible nodes"), visible.collect());
        for (index, name) in solver.material_names().enumerate() {
            let material = hero.material(index).unwrap();
            let factors = [&material.color()[..], &material.emissive(), &[material.metallic(), material.roughness()]];
            self.0.insert(format!("{moment} material {name}"), factors.concat());
        }
        self.add_place(moment, "(root motion)", hero.root_motion());
        for grip in solver.grip_names() {
            self.add_place(moment, &format!("(prop of {grip})"), hero.prop_transform(grip).unwrap());
        }
    }

    fn add_place(&mut self, moment: &str, name: &str, place: Transform) {
        let numbers = [&place.translation[..], &place.rotation, &place.scale].concat();
        self.0.insert(format!("{moment} place {name}"), numbers);
    }

    pub fn parse(text: &str) -> Self {
        let row = |line: &str| {
            let (label, numbers) = line.split_once('\t').unwrap();
            (label.to_owned(), numbers.split(' ').map(|number| number.parse().unwrap()).collect())
        };
        Self(text.lines().map(row).collect())
    }

    pub fn to_text(&self) -> String {
        // Adding 0 makes -0 into 0.
        let rounded = |number: &f32| ((number * ROUNDING).round() / ROUNDING + 0.0).to_string();
        let line = |(label, numbers): (&String, &Vec<f32>)| {
            format!("{label}\t{}\n", numbers.iter().map(rounded).collect::<Vec<_>>().join(" "))
        };
        self.0.iter().map(line).collect()
    }

    /// The row of these that is furthest from the other's. One that the other lacks, or that is not a number, is
    /// infinitely far. Rows that only the other has do not count.
    pub fn widest_gap(&self, other: &Self) -> Gap {
        let gap = |(label, ours): (&String, &Vec<f32>)| {
            let size = match other.0.get(label) {
                Some(theirs) if theirs.len() == ours.len() && theirs.iter().all(|number| number.is_finite()) => {
                    row_gap(label, ours, theirs)
                }
                _ => f32::INFINITY,
            };
            Gap { label: label.clone(), size }
        };
        self.0.iter().map(gap).max_by(|a, b| a.size.total_cmp(&b.size)).expect("there are no rows")
    }

    /// Without the rows that the other lacks.
    pub fn shared_with(mut self, other: &Self) -> Self {
        self.0.retain(|label, _| other.0.contains_key(label));
        self
    }
}

fn row_gap(label: &str, ours: &[f32], theirs: &[f32]) -> f32 {
    if label.split(' ').nth(1) == Some("place") {
        let distances = points(ours).into_iter().zip(points(theirs)).map(|(a, b)| a.distance(b));
        distances.fold(0.0, f32::max) / PLACE_TOLERANCE
    } else {
        ours.iter().zip(theirs).map(|(a, b)| (a - b).abs()).fold(0.0, f32::max) / VALUE_TOLERANCE
    }
}

fn points(place: &[f32]) -> [Vec3; 4] {
    let translation = Vec3::from_slice(place);
    let rotation = Quat::from_slice(&place[3..]).normalize();
    let scale = Vec3::from_slice(&place[7..]);
    [Vec3::ZERO, Vec3::X, Vec3::Y, Vec3::Z].map(|axis| translation + rotation * (LEVER * scale * axis))
}
