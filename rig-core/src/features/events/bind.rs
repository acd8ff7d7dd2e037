use super::settings::ClipMarker;
use crate::document::{Fix, ProblemKind};
use crate::features::gait::BoundGait;
use crate::frame::Binder;

/// A marker this far outside its clip, in seconds, is at the clip's edge. Trims and speeds round.
const EDGE_SECONDS: f32 = 1e-3;

pub struct BoundEvents {
    /// Whether footfalls are reported.
    pub feet: bool,
    /// How many legs the gait has.
    pub legs: usize,
    /// Each name that a marker has, once.
    pub names: Vec<String>,
    /// For each clip, in the order of their times.
    pub markers: Vec<Vec<BoundMarker>>,
}

#[derive(Clone, Copy, Debug)]
pub struct BoundMarker {
    /// In [`BoundEvents::names`].
    pub name: usize,
    /// From 0 to 1 over the clip.
    pub part: f64,
    /// To the nearest marker of the same name, as a part of the clip, which is taken to loop.
    pub spacing: f64,
}

impl BoundEvents {
    pub fn bind(binder: &mut Binder, gait: &BoundGait) -> Self {
        let (settings, clips) = (&binder.rig.events, binder.subject.clips);
        let mut events = Self {
            feet: settings.feet,
            legs: gait.legs.len(),
            names: Vec::new(),
            markers: vec![Vec::new(); clips.len()],
        };
        for (name, markers) in &settings.markers {
            let path = format!("events.markers.{name}");
            let Some(clip) = clips.iter().position(|playable| playable.clip.name == *name) else {
                let message =
                    format!("There is no clip \"{name}\", so its markers do nothing. Add it, or remove them.");
                binder.warning(ProblemKind::Missing, path, message, Some(Fix::Reset));
                continue;
            };
            for (index, marker) in markers.iter().enumerate() {
                if let Err(message) = events.add(clip, clips[clip].clip.duration, marker) {
                    binder.warning(ProblemKind::NoEffect, format!("{path}.{index}"), message, None);
                }
            }
            events.markers[clip].sort_by(|a, b| a.part.total_cmp(&b.part));
            measure_spacing(&mut events.markers[clip]);
        }
        events
    }

    fn add(&mut self, clip: usize, seconds: f32, ClipMarker { name, time, .. }: &ClipMarker) -> Result<(), String> {
        if name.is_empty() {
            return Err(format!("The marker at {time:.2} s has no name, so it does nothing. Give it one."));
        }
        if !(-EDGE_SECONDS..=seconds + EDGE_SECONDS).contains(time) {
            return Err(format!(
                "The marker \"{name}\" at {time:.2} s is outside the clip's {seconds:.2} s, so it does nothing. \
                 Move it, or delete it."
            ));
        }
        let name = self.names.iter().position(|known| known == name).unwrap_or_else(|| {
            self.names.push(name.clone());
            self.names.len() - 1
        });
        let part = if seconds > 0.0 { (time / seconds).clamp(0.0, 1.0) } else { 0.0 };
        self.markers[clip].push(BoundMarker { name, part: f64::from(part), spacing: 1.0 });
        Ok(())
    }
}

fn measure_spacing(markers: &mut [BoundMarker]) {
    for later in 0..markers.len() {
        for earlier in 0..later {
            if markers[earlier].name == markers[later].name {
                let apart = markers[later].part - markers[earlier].part;
                for index in [earlier, later] {
                    markers[index].spacing = markers[index].spacing.min(apart).min(1.0 - apart);
                }
            }
        }
    }
}
