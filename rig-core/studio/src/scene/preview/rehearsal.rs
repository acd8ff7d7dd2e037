//! A path, walked once. Stairs slow the character down, so only that tells how long its scene is.

use glam::Vec3A;
use rigsmith_core::internal::solve::Eased;

use super::walker::{Stand, Walker};
use super::{MAX_SECONDS, Preview, STEP};

/// A walk is over when it has not moved for this many seconds, and no cue is to come.
const STALL_SECONDS: f64 = 1.0;

pub struct Rehearsal {
    /// At each [`STEP`], from the start. There is at least one.
    stands: Vec<Stand>,
    /// A sentence for each thing that the artist should mend.
    pub warnings: Vec<String>,
}

impl Rehearsal {
    /// `preview` is at its start, and has a walker. One that goes nowhere is played for its length.
    pub fn of(mut preview: Preview, metres_per_unit: f32) -> Self {
        // The hands' rays cost most of a frame, and do not change the way.
        preview.slots.clear();
        let last_cue = preview.cues().last().map_or(0.0, |cue| f64::from(cue.time));
        let mut rehearsal = Self { stands: Vec::new(), warnings: Vec::new() };
        let (mut over_nothing, mut through_wall) = (None, None);
        let (mut furthest, mut moved_at) = (0.0, last_cue);
        while let Some(walker) = &preview.walker {
            let (along, length) = walker.progress().unwrap_or_default();
            if !walker.is_on_ground && walker.build.ground_under(&preview.terrain, walker.stand.position).is_none() {
                over_nothing.get_or_insert(along);
            }
            if rehearsal.stands.last().is_some_and(|last| has_crossed_wall(&preview, walker, last.position)) {
                through_wall.get_or_insert(along);
            }
            rehearsal.stands.push(walker.stand);
            if along > furthest {
                (furthest, moved_at) = (along, preview.time.max(last_cue));
            }
            let has_stalled = preview.time > moved_at + STALL_SECONDS && preview.time >= f64::from(preview.seconds);
            let is_cut_short = preview.time >= f64::from(MAX_SECONDS);
            if length > 0.0 && along >= length || length == 0.0 && preview.time >= f64::from(preview.seconds) {
                break;
            }
            if has_stalled || is_cut_short {
                let (reached, whole) = (along * metres_per_unit, length * metres_per_unit);
                rehearsal.warnings.push(if is_cut_short {
                    format!("A walk lasts {MAX_SECONDS} s at most, so this one stops after {reached:.1} of its {whole:.1} m. Shorten it.")
                } else {
                    format!("The character stops after {reached:.1} of the path's {whole:.1} m. Play a walk or a run that loops, on the spot or with Root Motion.")
                });
                break;
            }
            preview.advance_to(rehearsal.stands.len() as f64 * STEP, STEP as f32);
        }
        if let Some(along) = over_nothing.filter(|_| !preview.terrain.is_empty()) {
            rehearsal.warnings.push(format!(
                "{:.1} m along the path there is no ground below, so the character keeps its height. Move the path, or scale the level.",
                along * metres_per_unit
            ));
        }
        if let Some(along) = through_wall {
            rehearsal.warnings.push(format!(
                "{:.1} m along, the path goes through something higher than a step. Move the path, or scale the level.",
                along * metres_per_unit
            ));
        }
        rehearsal
    }

    pub fn seconds(&self) -> f32 {
        ((self.stands.len() - 1) as f64 * STEP) as f32
    }

    pub fn positions(&self) -> impl ExactSizeIterator<Item = Vec3A> {
        self.stands.iter().map(|stand| stand.position)
    }

    pub fn stand_at(&self, time: f64) -> Stand {
        let at = (time / STEP).max(0.0);
        let [from, to] = [at as usize, at as usize + 1].map(|step| self.stands[step.min(self.stands.len() - 1)]);
        let mix = |from: f32, to: f32| from + (to - from) * at.fract() as f32;
        Stand {
            position: from.position.lerp(to.position, at.fract() as f32),
            yaw: mix(from.yaw, to.yaw),
            eased_height: Eased::at(mix(from.eased_height.value, to.eased_height.value)),
        }
    }
}

fn has_crossed_wall(preview: &Preview, walker: &Walker, from: Vec3A) -> bool {
    let way = walker.stand.position - from;
    let origin = from + walker.build.up * walker.build.step;
    way.try_normalize().is_some_and(|direction| preview.terrain.ray(origin, direction, way.length()).is_some())
}
