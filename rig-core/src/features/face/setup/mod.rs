//! Finds the face's expressions: from a VRM file's own table, then from the shapes' names, then from bones.

mod bones;
mod declared;
mod lookup;
mod motion;
mod names;
mod recipes;
mod regions;

pub use self::lookup::expression_named;
use self::names::Names;
use super::settings::{ExpressionKind, Face};
use super::slots::{BLINK, EYES, FIRST_LOOK};
use crate::document::{same_value, to_value};
use crate::model::{Humanoid, Role, SIDES};
use crate::setup::Filler;

impl Filler<'_> {
    pub fn face(&mut self, roles: &Humanoid) {
        let character = self.character;
        let names = Names::new(&character.shapes);
        let mut face = Face::default();
        declared::fill(&mut face, character, &names);
        recipes::fill(&mut face, &names);
        self.face_bones(&mut face, roles, &names);
        for kind in ExpressionKind::ALL {
            face.table(kind).iter().for_each(|(name, expression)| self.set(kind.path(name), expression));
        }
        let has_looks = EYES[FIRST_LOOK - BLINK..].iter().any(|look| face.eyes.contains_key(*look));
        let has_eye_bones = !roles.present(SIDES.map(Role::Eye)).is_empty();
        if has_looks && (character.declared.looks_with_shapes || !has_eye_bones) {
            self.set("face.lookWithShapes".to_owned(), &true);
        }
        if has_looks && character.declared.looks_with_shapes {
            self.set("face.lookWhileOff".to_owned(), &true);
        }
        if ExpressionKind::ALL.into_iter().any(|kind| !face.table(kind).is_empty()) {
            self.set("face.strictBinary".to_owned(), &true);
        }

        // The shapes are measured against the blink and the visemes as the artist has them.
        for kind in [ExpressionKind::Viseme, ExpressionKind::Eyes] {
            for (name, current) in self.rig.face.table(kind) {
                if self.rig.auto.get(&kind.path(name)).is_none_or(|last| !same_value(last, &to_value(current))) {
                    face.table_mut(kind).insert(name.clone(), current.clone());
                }
            }
        }
        for (key, shape) in regions::measure(character, roles, &face, &names) {
            self.set(format!("face.shapes.{key}"), &shape);
        }
    }
}
