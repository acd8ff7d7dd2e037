use super::playing::{BoundChannel, BoundGesture, GestureSource};
use super::settings::{Gesture, MAX_CHANNELS};
use super::stock::Stock;
use crate::document::ProblemKind;
use crate::features::actions::sound_seconds;
use crate::features::pointing::{Arm, BoundPointing};
use crate::frame::Binder;
use crate::model::{PerSide, Sided};

/// How long a stock gesture takes to come in and to go out.
const STOCK_FADE_SECONDS: f32 = 0.4;

pub struct BoundGestures {
    /// The rig's own, then the stock ones.
    pub all: Vec<BoundGesture>,
}

impl BoundGestures {
    pub fn bind(binder: &mut Binder, pointing: &BoundPointing) -> Self {
        Self { all: binder.gestures(&pointing.arms) }
    }
}

impl Binder<'_> {
    fn gestures(&mut self, arms: &PerSide<Option<Arm>>) -> Vec<BoundGesture> {
        let stored = &self.rig.motion.gestures;
        let mut gestures: Vec<_> = stored.iter().filter_map(|(name, gesture)| self.gesture(name, gesture)).collect();
        for (arm, (name, channels)) in arms.iter().rev().flatten().flat_map(|arm| Stock::ALL.map(|stock| (arm, stock)))
        {
            let name = format!("{name}{}", arm.side.pick("-left", ""));
            let channel =
                |(i, &stock)| BoundChannel { source: GestureSource::Stock(stock, arm.side), weight: f32::from(i == 0) };
            if stored.contains_key(&name) {
                continue;
            }
            gestures.push(BoundGesture {
                name,
                mask: arm.mask.clone(),
                moved: self.skeleton.subtree(arm.upper),
                additive: false,
                fade_seconds: STOCK_FADE_SECONDS,
                channels: channels.iter().enumerate().map(channel).collect(),
            });
        }
        gestures
    }

    fn gesture(&mut self, name: &str, gesture: &Gesture) -> Option<BoundGesture> {
        let path = format!("motion.gestures.{name}");
        if !(1..=MAX_CHANNELS).contains(&gesture.channels.len()) {
            self.error(
                ProblemKind::OutOfRange,
                format!("{path}.channels"),
                format!("A gesture has 1 to {MAX_CHANNELS} channels."),
                None,
            );
        }
        let mut channels = Vec::new();
        for (index, channel) in gesture.channels.iter().take(MAX_CHANNELS).enumerate() {
            let path = format!("{path}.channels.{index}");
            let times = channel.times;
            let clip = self.clip(&format!("{path}.clip"), &channel.clip);
            let is_sound = times.is_sorted() && times[0] >= 0.0 && times[3] > times[0] && times[3].is_finite();
            if !is_sound {
                self.error(
                    ProblemKind::OutOfRange,
                    format!("{path}.times"),
                    "The four times must rise from 0 or more, and span some time.",
                    None,
                );
            }
            let source = if is_sound { clip.map(|clip| GestureSource::Clip { clip, times }) } else { None };
            channels.push(source.map(|source| BoundChannel { source, weight: channel.weight }));
        }
        // A channel that is at fault plays as one that is not, so that the others keep their numbers.
        let sound = *channels.iter().flatten().next()?;
        let mask = self.mask(&format!("{path}.mask"), &gesture.mask);
        Some(BoundGesture {
            name: name.to_owned(),
            moved: self.skeleton.span_of(self.skeleton.joints().filter(|&joint| mask.has(joint))),
            mask,
            additive: gesture.additive,
            fade_seconds: sound_seconds(gesture.fade_seconds),
            channels: channels
                .into_iter()
                .map(|channel| channel.unwrap_or(BoundChannel { weight: 0.0, ..sound }))
                .collect(),
        })
    }
}
