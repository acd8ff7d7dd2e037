//! Binds what the stages play: actions, gaze, pointing, overrides and gestures.

use glam::Vec3A;

use super::bind::{Binder, Bound};
use super::motion::MAX_LEGS;
use crate::document::{Choice, CueKind, Fix, MAX_CHANNELS, Motion, Scene, problem};
use crate::features::actions::{Actions, ClipBank, sound_seconds};
use crate::features::contact::BoundContact;
use crate::features::gaze::{GazeExtent, GazeJob};
use crate::features::grip::BoundGrips;
use crate::features::pointing::Arm;
use crate::features::reach::BoundReach;
use crate::model::math::{across, weight};
use crate::model::{SIDES, Sided};
use crate::motion::{BoundGesture, BoundOverride, GestureSource, JointOverride, Stock};

/// How long a stock gesture takes to come in and to go out.
const STOCK_FADE_SECONDS: f32 = 0.4;

pub struct BoundMotion {
    /// What an instance starts from, and the numbers that frames read as they are.
    pub settings: Motion,
    pub actions: Actions,
    pub gaze: GazeJob,
    /// Left, then right.
    pub arms: [Option<Arm>; 2],
    /// The limbs that the body stands on, a left and a right one first.
    pub legs: Vec<usize>,
    /// On the floor, between the feet at rest.
    pub pivot: Vec3A,
    pub overrides: Vec<BoundOverride>,
    pub gestures: Vec<BoundGesture>,
}

impl Binder<'_> {
    pub fn motion(
        &mut self,
        contact: &BoundContact,
        reach: &BoundReach,
        grips: &BoundGrips,
        has_look_shapes: bool,
    ) -> BoundMotion {
        let (motion, subject) = (&self.rig.motion, self.subject);
        let legs: Vec<usize> = contact.limbs.iter().flatten().filter(|limb| limb.is_leg).map(|leg| leg.limb).collect();
        let feet: Vec<usize> = legs.iter().map(|&leg| self.limbs[leg].end).collect();
        let middle = feet.iter().map(|&foot| self.skeleton.position(foot)).sum::<Vec3A>() / feet.len().max(1) as f32;
        let hips = reach.body.as_ref().map(|body| body.hips);
        if legs.len() > MAX_LEGS && motion.gaze.extent == GazeExtent::Body {
            let message = format!(
                "A look that turns the hips leaves {MAX_LEGS} feet in place, and the other {} slide. Choose Torso.",
                legs.len() - MAX_LEGS
            );
            self.warning("motion.gaze.extent", message, None);
        }
        let bank = ClipBank::new(
            subject.skeleton.clone(),
            subject.shapes.iter().map(|shape| shape.weight).collect(),
            &self.humanoid,
            (hips, feet),
            subject.clips.iter().map(|playable| playable.clip.clone()),
        );
        let arms = SIDES.map(|side| self.arm(side, grips));
        let (actions, overrides, gestures) = Default::default();
        BoundMotion {
            settings: Motion { actions, overrides, gestures, ..motion.clone() },
            pivot: across(middle, bank.up),
            actions: self.actions(bank),
            gaze: GazeJob::new(&motion.gaze, (self.skeleton, &self.torso), hips, has_look_shapes),
            overrides: motion.overrides.iter().map(|(name, own)| self.pose_override(name, own)).collect(),
            gestures: self.gestures(&arms),
            arms,
            legs,
        }
    }

    fn pose_override(&mut self, name: &str, own: &crate::document::Override) -> BoundOverride {
        let mut joints = Vec::new();
        for (key, bone) in &own.bones {
            let path = format!("motion.overrides.{name}.bones");
            let Some(joint) = self.joint(&path, key) else { continue };
            let bound = JointOverride::of(joint, bone);
            if bound.is_sound() {
                joints.push(bound);
            } else {
                self.error(
                    path,
                    format!("The values of \"{key}\" are too large. Remove the bone, and pose it again."),
                    None,
                );
            }
        }
        BoundOverride { name: name.to_owned(), weight: weight(own.weight), joints }
    }

    fn gestures(&mut self, arms: &[Option<Arm>; 2]) -> Vec<BoundGesture> {
        let own = &self.rig.motion.gestures;
        let mut gestures: Vec<_> = own.iter().filter_map(|(name, gesture)| self.gesture(name, gesture)).collect();
        for (arm, (name, channels)) in arms.iter().rev().flatten().flat_map(|arm| Stock::ALL.map(|stock| (arm, stock)))
        {
            let name = format!("{name}{}", arm.side.pick("-left", ""));
            let channel = |(i, &stock)| (GestureSource::Stock(stock, arm.side.index()), f32::from(i == 0));
            gestures.extend((!own.contains_key(&name)).then(|| BoundGesture {
                name,
                mask: arm.mask.clone(),
                additive: false,
                fade_seconds: STOCK_FADE_SECONDS,
                channels: channels.iter().enumerate().map(channel).collect(),
            }));
        }
        gestures
    }

    fn gesture(&mut self, name: &str, gesture: &crate::document::Gesture) -> Option<BoundGesture> {
        let path = format!("motion.gestures.{name}");
        if !(1..=MAX_CHANNELS).contains(&gesture.channels.len()) {
            self.error(format!("{path}.channels"), format!("A gesture has 1 to {MAX_CHANNELS} channels."), None);
        }
        let mut channels = Vec::new();
        for (index, channel) in gesture.channels.iter().take(MAX_CHANNELS).enumerate() {
            let (path, times) = (format!("{path}.channels.{index}"), channel.times);
            let clip = self.clip(&format!("{path}.clip"), &channel.clip);
            let is_sound = times.is_sorted() && times[0] >= 0.0 && times[3] > times[0] && times[3].is_finite();
            if !is_sound {
                self.error(
                    format!("{path}.times"),
                    "The four times must rise from 0 or more, and span some time.",
                    None,
                );
            }
            channels.push(clip.filter(|_| is_sound).map(|clip| (GestureSource::Clip(clip, times), channel.weight)));
        }
        // A channel that is at fault plays as one that is not, so that the others keep their numbers.
        let sound = *channels.iter().flatten().next()?;
        Some(BoundGesture {
            name: name.to_owned(),
            mask: self.mask(&format!("{path}.mask"), &gesture.mask),
            additive: gesture.additive,
            fade_seconds: sound_seconds(gesture.fade_seconds),
            channels: channels.into_iter().map(|channel| channel.unwrap_or((sound.0, 0.0))).collect(),
        })
    }
}

impl Bound {
    /// The names that a cue of this kind can have. `None` for a kind that takes none.
    pub fn cue_names(&self, kind: CueKind) -> Option<Vec<String>> {
        let motion = &self.motion;
        Some(match kind {
            CueKind::Look | CueKind::Point | CueKind::Aim | CueKind::Nod | CueKind::Shake => return None,
            CueKind::Gesture => motion.gestures.iter().map(|own| own.name.clone()).collect(),
            CueKind::Grip => self.grips.grips.iter().map(|own| own.name.clone()).collect(),
            CueKind::Action => motion.actions.trees.iter().map(|own| own.name.clone()).collect(),
            CueKind::Parameter => motion.actions.parameters.iter().map(|own| own.name.clone()).collect(),
            CueKind::Override => motion.overrides.iter().map(|own| own.name.clone()).collect(),
            CueKind::HoldWeight => {
                let additional = (1..self.hold.effectors.len() - 1).map(|number| number.to_string());
                SIDES.into_iter().map(|side| side.name().to_owned()).chain(additional).collect()
            }
        })
    }

    /// Warns of each name in the scene that the rig lacks.
    pub fn check_scene(&mut self, scene: &Scene) {
        let actions = &self.motion.actions;
        let exists =
            |name: &str| actions.find(name).is_some() || name.parse().is_ok_and(|i: usize| i < actions.trees.len());
        if let Some(name) = scene.clip.as_ref().filter(|name| !exists(name)) {
            let message = format!("There is no action or clip \"{name}\". Pick another.");
            self.problems.push(problem(false, "scene.clip", message, Some(Fix::Reset)));
        }
        for name in scene.grips.iter().filter(|&name| self.grips.grips.iter().all(|grip| grip.name != *name)) {
            let message = format!("There is no grip \"{name}\" that works, so it cannot be shown.");
            self.problems.push(problem(false, "scene.grips", message, Some(Fix::HideGrip(name.clone()))));
        }
        for (index, cue) in scene.cues.iter().enumerate() {
            if self.cue_names(cue.kind).is_some_and(|names| !names.contains(&cue.name)) {
                let (kind, name) = (cue.kind.label().to_lowercase(), &cue.name);
                let message = format!("There is no {kind} \"{name}\", so this cue does nothing. Pick another.");
                self.problems.push(problem(false, format!("scene.cues.{index}.name"), message, None));
            }
        }
    }
}
