//! The character that a borrowed clip was made for, playing beside the rig's.

use glam::{Affine3A, Vec3A};
use rigsmith_core::internal::model::Posed;
use rigsmith_studio::clip_tools::{Span, speed_of};

use crate::editor::session::Session;
use crate::editor::view::Companion;

/// How far to the character's right it stands, as a part of the body's size.
const ASIDE: f32 = 0.8;

#[derive(Default)]
pub struct SourceView {
    pub is_shown: bool,
}

fn offset(session: &Session) -> Vec3A {
    let torso = &session.player.preview.bound().torso;
    torso.frame * Vec3A::NEG_X * ASIDE * torso.height
}

impl SourceView {
    pub fn companion(&self, session: &Session) -> Option<Companion> {
        if !self.is_shown {
            return None;
        }
        let (project, preview) = (&session.document.project, &session.player.preview);
        let name = session.player.scene.clip.as_deref()?;
        let source = project.rig.clips.get(name).filter(|source| !source.in_model)?;
        let (model, take) = project.take_of(source).ok()?;
        let skeleton = &*model.character.skeleton;
        let (mut pose, mut weights) = (Posed::at_rest(skeleton), model.character.rest_weights());
        let time = Span::of(&take, &source.edit).start + preview.time as f32 * speed_of(&source.edit);
        take.compiled(skeleton.rest(), &weights).sample(time, &mut pose.local, &mut weights);
        pose.refresh_all(skeleton);
        let placement = project.fitted(name)?.placement.unwrap_or_default();
        let world_from_model =
            preview.world_from_model() * Affine3A::from_translation(offset(session).into()) * placement;
        Some(Companion { model, world_from_model, pose, weights, paint: None })
    }

    /// A point that the camera must take in to show it.
    pub fn place(&self, session: &Session) -> Option<Vec3A> {
        self.is_shown.then(|| Some(session.shot().bounds(None)?.centre() + 1.2 * offset(session)))?
    }
}
