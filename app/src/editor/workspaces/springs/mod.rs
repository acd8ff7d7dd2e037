//! The Springs workspace.

mod chain;
mod collider;
mod panel;
mod viewport;

use eframe::egui::{self, Ui};
use glam::{Affine3A, Vec3A};
use rigsmith_core::internal::model::JointId;
use rigsmith_core::internal::springs::{Springs, add_spring_chain, spring_collider_on};

use crate::editor::session::form::{Field, Form};
use crate::editor::session::{BoneTarget, Handle, Session};
use crate::editor::view::{Overlay, Spot};
use crate::editor::workspaces::workspace::{Tab, Workspace, is_under};

pub const TAB: Tab = Tab::new::<State>("Springs", "Make hair, tails and cloth swing");

#[derive(Default)]
pub struct State {
    /// The names of what is selected. The first of each is, while there is none of that name.
    chain: String,
    collider: String,
    /// The names that the rig had in the last frame. One that is new has just been added, and is selected.
    known_chains: Vec<String>,
    known_colliders: Vec<String>,
    /// Whether the Colliders section is open, which is when they can be dragged.
    edits_colliders: bool,
}

impl State {
    fn settle_selection(&mut self, springs: &Springs) {
        follow(&mut self.chain, &mut self.known_chains, springs.chains.keys().cloned().collect());
        follow(&mut self.collider, &mut self.known_colliders, springs.colliders.keys().cloned().collect());
    }
}

fn follow(selected: &mut String, known: &mut Vec<String>, names: Vec<String>) {
    if names.len() == known.len() + 1 {
        *selected = names.iter().find(|name| !known.contains(name)).cloned().unwrap_or_default();
    } else if !names.contains(selected) {
        *selected = names.first().cloned().unwrap_or_default();
    }
    *known = names;
}

impl Workspace for State {
    fn panel_ui(&mut self, session: &mut Session, ui: &mut Ui) {
        panel::panel_ui(self, session, ui);
    }

    fn leave(&mut self, session: &mut Session) {
        session.player.shake.held_at = None;
    }

    fn reveal(&mut self, session: &mut Session, path: &str) -> bool {
        self.settle_selection(&session.document.project.rig.springs);
        let name_in = |section: &str| Some(path.strip_prefix(section)?.split('.').next()?.to_owned());
        if let Some(name) = name_in("springs.chains.") {
            self.chain = name;
        }
        if let Some(name) = name_in("springs.colliders.") {
            self.collider = name;
        }
        is_under(path, "springs") || path == "scene.wind"
    }

    fn overlay(&mut self, session: &mut Session, overlay: &mut Overlay, can_edit: bool) {
        // The dots would take the click that is meant for a bone.
        let can_edit = can_edit && session.picking.is_none();
        viewport::overlay(self, session, overlay, can_edit);
    }

    fn status(&self, session: &Session) -> String {
        viewport::status(session)
    }

    fn handles(&self, session: &Session) -> Vec<Spot> {
        if self.edits_colliders { collider::handles(session, &self.collider) } else { Vec::new() }
    }

    fn move_handle(&mut self, session: &mut Session, handle: &Handle, world: &Affine3A) {
        if let Some(part) = handle.part() {
            collider::move_part(session, &self.collider, part, world);
        }
    }

    fn takes_click(&mut self, session: &mut Session, eye: Vec3A, direction: Vec3A) -> bool {
        viewport::chain_on_ray(session, eye, direction).map(|name| self.chain = name).is_some()
    }
}

/// A list that selects one of these names.
fn selection_ui(form: &mut Form, ui: &mut Ui, field: Field, names: &[String], selected: &mut String) {
    form.field(ui, field, selected, |ui, selected| {
        let list = egui::ComboBox::from_id_salt("selection").width(ui.available_width()).height(420.0).truncate();
        let list = list.selected_text(selected.as_str()).show_ui(ui, |ui| {
            names.iter().for_each(|name| _ = ui.selectable_value(selected, name.clone(), name));
        });
        list.response
    });
}

/// A field of this workspace that holds a bone.
#[derive(Clone, PartialEq, Eq)]
enum BoneField {
    NewChain,
    /// Of the chain with this name.
    Centre(String),
    /// A new collider, which the chain with this name is to meet.
    NewCollider(String),
    /// What the collider with this name is on.
    Collider(String),
}

impl BoneTarget for BoneField {
    fn label(&self) -> String {
        match self {
            Self::NewChain => "the top of a chain",
            Self::Centre(_) => "the chain's centre",
            Self::NewCollider(_) | Self::Collider(_) => "the collider",
        }
        .to_owned()
    }

    fn placeholder(&self) -> &'static str {
        if matches!(self, Self::Centre(_)) { "The root" } else { "Choose…" }
    }

    fn assign(&self, session: &mut Session, joint: Option<JointId>) {
        let key = session.key_for(joint);
        let size = session.document.project.body_size();
        let rig = session.document.rig();
        match (self, key) {
            (Self::Centre(name), key) => {
                let Some(chain) = rig.springs.chains.get_mut(name) else { return };
                if key.is_some() && chain.carried == 0.0 {
                    chain.carried = 1.0;
                }
                chain.centre = key;
            }
            (Self::NewCollider(chain), Some(key)) => {
                let name = spring_collider_on(rig, &key, size);
                rig.springs.chains.entry(chain.clone()).and_modify(|chain| chain.colliders.push(name));
            }
            (Self::Collider(name), Some(key)) => {
                rig.springs.colliders.entry(name.clone()).and_modify(|collider| collider.bone = key);
            }
            (Self::NewChain, _) => joint.into_iter().for_each(|top| add_chain(session, top)),
            (_, None) => {}
        }
    }
}

fn add_chain(session: &mut Session, top: JointId) {
    session.work("Adding the chain", move |project, _| {
        let key = project.key_for(top);
        let chains = &project.rig.springs.chains;
        if let Some((name, _)) = chains.iter().find(|(_, chain)| chain.bones[..chain.link_count()].contains(&key)) {
            anyhow::bail!("\"{key}\" is in the chain \"{name}\" already. Remove that chain first.");
        }
        let is_first = chains.is_empty();
        if add_spring_chain(&project.model.character, &mut project.rig, &mut project.keys, top).is_none() {
            anyhow::bail!("\"{key}\" has no bone under it and moves no skin, so it points nowhere. Pick its parent.");
        }
        project.rig.springs.enabled |= is_first;
        Ok(String::new())
    });
}
