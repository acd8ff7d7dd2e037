//! A clip as its file has it, on the character that it was made for.

use std::sync::Arc;

use rigsmith_core::internal::body::BodyShape;
use rigsmith_core::internal::model::{Clip, Posed};

use super::body::{BodyGauges, applies};
use super::finding::{Flaw, Subject};
use super::reading::Reading;
use crate::clip_tools::{Span, speed_of};
use crate::project::{Model, Project};

pub struct Source {
    model: Arc<Model>,
    take: Arc<Clip>,
    pub gauges: Arc<BodyGauges>,
    span: Span,
    speed: f32,
    is_mirrored: bool,
}

impl Source {
    /// `None` for what has no take, such as a saved pose. `own` are the gauges of the project's character.
    pub fn of(project: &Project, clip: &str, own: &Arc<BodyGauges>) -> Option<Self> {
        let settings = project.clip_source(clip)?;
        let (model, take) = project.take_of(&settings).ok()?;
        let gauges = if settings.in_model {
            own.clone()
        } else {
            Arc::new(BodyGauges::new(&model, &BodyShape::default(), model.roles().clone()))
        };
        let edit = &settings.edit;
        Some(Self { span: Span::of(&take, edit), speed: speed_of(edit), is_mirrored: edit.mirror, model, take, gauges })
    }

    pub fn duration(&self) -> f32 {
        (self.span.end - self.span.start) / self.speed
    }

    /// At seconds of the clip that was made from it.
    pub fn pose(&self, time: f32) -> Posed {
        self.model.character.pose_at(&self.take, self.span.start + time * self.speed)
    }

    pub fn read(&self, time: f32) -> Vec<Reading> {
        let mut readings = self.gauges.read_as_source(&self.pose(time));
        for reading in readings.iter_mut().filter(|_| self.is_mirrored) {
            if let Subject::Role(role) = &mut reading.on {
                *role = role.mirrored();
            }
        }
        readings
    }
}

/// Tells each reading what the source has, and drops those of a floor that the source does not stand on.
pub fn compare(readings: &mut Vec<Reading>, source: &[Reading]) {
    let height = source.iter().find(|reading| reading.kind == Flaw::FeetHover).map_or(0.0, Reading::multiple);
    readings.retain(|reading| applies(reading.kind, height));
    for reading in readings {
        reading.in_source = source.iter().find(|other| other.is_same_gauge(reading)).map_or(0.0, Reading::multiple);
    }
}
