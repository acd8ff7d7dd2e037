//! The twist bones and their shares.

use eframe::egui::{self, Ui};
use rigsmith_core::internal::model::{JointId, Role};

use crate::editor::session::form::{Field, Form};
use crate::editor::session::{BoneTarget, Session};
use crate::editor::widgets::fields::hint_ui;
use crate::editor::widgets::icons::Icon;
use crate::editor::widgets::theme;

/// The width beside a share's slider, for its number and its button.
const BESIDE_SLIDER: f32 = 74.0;
/// The letters that fit in a label.
const LABEL_LETTERS: usize = 16;

#[derive(Clone, Copy, PartialEq, Eq)]
struct NewTwistBone;

impl BoneTarget for NewTwistBone {
    fn label(&self) -> String {
        "a twist bone".to_owned()
    }

    fn placeholder(&self) -> &'static str {
        "Choose…"
    }

    fn assign(&self, session: &mut Session, joint: Option<JointId>) {
        let Some(joint) = joint else { return };
        session.work("Adding the twist bone", move |project, _| {
            let (model, roles, key) = (project.model.clone(), project.roles(), project.key_for(joint));
            let Some(name) = project.rig.twist.add(&model.character.skeleton, &roles, joint, &key) else {
                anyhow::bail!(
                    "\"{key}\" lies along no arm or leg. Pick another bone, or give the limb its roles first."
                );
            };
            // One that Auto Setup had found gets back the share that was measured on its skin.
            let path = format!("twist.bones.{name}");
            if project.rig.auto.contains_key(&path) {
                project.rig.reset(&path)?;
            }
            Ok(String::new())
        });
    }
}

/// Twist bones of one limb differ in how their names end, so a long name loses its start.
fn end_of(name: &str) -> String {
    let extra = name.chars().count().saturating_sub(LABEL_LETTERS);
    if extra == 0 { name.to_owned() } else { format!("…{}", name.chars().skip(extra + 1).collect::<String>()) }
}

pub fn twist_ui(session: &mut Session, form: &mut Form, ui: &mut Ui) {
    let twist = &mut session.document.rig().twist;
    form.within("twist", twist);
    let tip = "Each twist bone takes its share of its limb's twist, whatever the clip or IK did.";
    form.toggle(ui, Field::new("Share the Twist", tip).key("enabled"), &mut twist.enabled);
    if twist.bones.is_empty() {
        hint_ui(ui, theme::FAINT, "Auto Setup found no twist bones on the arms and legs.");
    }
    form.within("twist.bones", &());
    let mut entries: Vec<_> = twist.bones.iter_mut().collect();
    entries.sort_by(|(_, a), (_, b)| Role::from_name(&a.segment).cmp(&Role::from_name(&b.segment)));
    let mut removed = None;
    let mut heading = None;
    for (name, entry) in entries {
        if heading.as_ref() != Some(&entry.segment) {
            ui.weak(format!("On the {}", Role::from_name(&entry.segment).map_or(entry.segment.clone(), Role::label)));
            heading = Some(entry.segment.clone());
        }
        let bone = entry.bone.clone();
        let tip =
            format!("The share of {bone}: from 0, it stays with the end nearer the body, to 1, with the far end.");
        form.field(ui, Field::new(&end_of(&bone), &tip).key(name), entry, |ui, entry| {
            ui.spacing_mut().slider_width = ui.available_width() - BESIDE_SLIDER;
            let slider = egui::Slider::new(&mut entry.share, 0.0..=1.0).clamping(egui::SliderClamping::Edits);
            let response = ui.add(slider.max_decimals(2));
            if Icon::Remove.button(ui, &format!("Remove {bone}")).on_hover_text("It is no twist bone").clicked() {
                removed = Some(name.clone());
            }
            response
        });
    }
    if let Some(name) = removed {
        twist.bones.remove(&name);
    }
    form.bone(
        ui,
        Field::new("Add a Bone", "A twist bone that Auto Setup missed. It joins the nearest limb."),
        None,
        NewTwistBone,
    );
}
