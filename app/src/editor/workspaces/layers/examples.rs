//! Entries made from what a model has, so that layers can be seen working on it.

use std::collections::BTreeMap;

use glam::Vec3A;
use rigsmith_core::internal::layers::{
    EntryKind, EntrySource, EntryTouch, LayerEntry, LayerTarget, LayerValue, MaterialProperty, TouchMode,
};
use rigsmith_core::internal::math::Bounds;
use rigsmith_core::internal::model::{Character, JointId, Role, SIDES, Sided, material_key, shape_key};
use rigsmith_studio::project::Project;

use super::targets::TINT;
use crate::editor::session::Session;

/// The names that an expression's shapes go by, the likeliest first.
const EXPRESSIONS: [(&str, &[&str]); 3] = [
    ("Smile", &["smile", "joy", "happy", "fun"]),
    ("Frown", &["frown", "sorrow", "sad", "angry"]),
    ("Surprise", &["surprise"]),
];
const EYES_SHUT: &[&str] = &["blink", "eyeclose", "eye_close"];
const CHEEKS: &[&str] = &["cheeksquint", "squint"];
/// Rigid parts beyond this many are the body of a robot, not things that it wears.
const MAX_WORN: usize = 4;
/// The largest radius of a new touch ball, as a fraction of the skeleton's size: it must fit in the view.
const MAX_BALL: f32 = 0.4;
const GLOW: [f32; 3] = [0.9, 0.25, 0.08];

fn entry(name: &str, kind: EntryKind, targets: Vec<LayerTarget>) -> LayerEntry {
    LayerEntry { name: name.to_owned(), kind, targets, ..LayerEntry::default() }
}

/// Adds the examples that the rig does not have yet, and returns a line for the status bar.
pub fn stage(session: &mut Session) -> String {
    let model = session.document.project.model.clone();
    let mut entries = [objects(&mut session.document.project), faces(&model.character)].concat();
    entries.extend(materials(session, &model.character));
    let last_members = entries.iter().filter_map(|entry| Some((entry.group.as_ref()?, &entry.name)));
    let mut sets: BTreeMap<String, f32> =
        last_members.collect::<BTreeMap<_, _>>().into_values().map(|name| (name.clone(), 1.0)).collect();
    sets.extend(entries.iter().filter(|entry| entry.kind == EntryKind::Radial).map(|entry| (entry.name.clone(), 1.0)));
    if entries.is_empty() {
        return "This model has no objects, shapes or materials for a layer to set.".to_owned();
    }
    entries.push(LayerEntry { sets, ..entry("Other Look", EntryKind::Preset, Vec::new()) });

    let rig = session.document.rig();
    entries.retain(|entry| !rig.layers.has_name(&entry.name));
    // A group of objects starts with one in hand. Without one, something else is switched on to be seen.
    let shown = entries.iter().find(|entry| matches!(entry.kind, EntryKind::Toggle | EntryKind::Radial));
    rig.scene.layers.values.extend(shown.filter(|entry| entry.default == 0.0).map(|entry| (entry.name.clone(), 1.0)));
    rig.layers.entries.append(&mut entries);
    "Flip the entries in the list, and click a name for its settings.".to_owned()
}

/// An exclusive group for each hand that carries several rigid meshes, and a toggle for each thing that is worn.
fn objects(project: &mut Project) -> Vec<LayerEntry> {
    let model = project.model.clone();
    let roles = project.roles();
    let skeleton = &model.character.skeleton;
    let mut rigid: Vec<JointId> =
        model.character.meshes.iter().filter(|mesh| mesh.skin.is_none()).map(|mesh| mesh.joint).collect();
    let mut toggle = |joint: JointId, group: Option<&String>, is_on: bool| {
        let object = Some(project.key_for(joint));
        let value = LayerValue::Flag(true);
        let off = Some(LayerValue::Flag(false));
        let targets = vec![LayerTarget { object, value, off, ..LayerTarget::default() }];
        let name = targets[0].object.clone().unwrap_or_default().replace('_', " ");
        LayerEntry { group: group.cloned(), default: f32::from(is_on), ..entry(&name, EntryKind::Toggle, targets) }
    };
    let mut entries = Vec::new();
    for side in SIDES.into_iter().rev() {
        let is_held =
            |joint: &mut JointId| roles.get(Role::Hand(side)).is_some_and(|hand| skeleton.carries(hand, *joint));
        let held = rigid.extract_if(.., is_held).collect::<Vec<_>>();
        let name = format!("{} Hand", side.title());
        let group = (held.len() > 1).then_some(&name);
        entries.extend(group.map(|name| entry(name, EntryKind::Group, Vec::new())));
        entries.extend(held.iter().map(|&joint| toggle(joint, group, joint == held[0])));
    }
    if rigid.len() <= MAX_WORN {
        entries.extend(rigid.into_iter().map(|joint| toggle(joint, None, true)));
    }
    entries
}

/// Rows for the shapes whose names have the first of these words that any has: two at most, for a left and a right.
fn shapes_like(character: &Character, words: &[&str], pin: bool) -> Vec<LayerTarget> {
    let shapes = &character.shapes;
    let named =
        |word: &'_ str| (0..shapes.len()).filter(|&shape| shapes[shape].name.to_lowercase().contains(word)).collect();
    let found: Vec<usize> =
        words.iter().map(|word| named(word)).find(|found: &Vec<usize>| !found.is_empty()).unwrap_or_default();
    // A right and a left are spelt alike and stand together, so others are passed over.
    let is_pair =
        |other: usize| other == found[0] || shapes[other].name.len().abs_diff(shapes[found[0]].name.len()) <= 1;
    found
        .iter()
        .copied()
        .filter(|&shape| is_pair(shape))
        .take(2)
        .map(|shape| shape_row(character, shape, pin))
        .collect()
}

fn shape_row(character: &Character, shape: usize, pin: bool) -> LayerTarget {
    let mesh = Some(character.shapes[shape].mesh.clone());
    LayerTarget { shape: Some(shape_key(&character.shapes, shape)), mesh, pin, ..LayerTarget::default() }
}

fn faces(character: &Character) -> Vec<LayerEntry> {
    let mut members =
        EXPRESSIONS.map(|(name, words)| entry(name, EntryKind::Toggle, shapes_like(character, words, true))).to_vec();
    members.retain(|member| !member.targets.is_empty());
    let lids = shapes_like(character, EYES_SHUT, true);
    if members.is_empty() && lids.is_empty() {
        let first = |shape: usize| {
            entry(&format!("Shape {}", shape + 1), EntryKind::Toggle, vec![shape_row(character, shape, true)])
        };
        members.extend((0..character.shapes.len().min(EXPRESSIONS.len())).map(first));
    }
    let group = (members.len() > 1).then(|| "Expression".to_owned());
    let mut entries: Vec<LayerEntry> = group.iter().map(|name| entry(name, EntryKind::Group, Vec::new())).collect();
    entries.extend(members.iter().map(|member| LayerEntry { group: group.clone(), ..member.clone() }));
    if !lids.is_empty() {
        entries.push(LayerEntry { pause_blink: true, ..entry("Eyes Shut", EntryKind::Toggle, lids) });
    }
    let mut cheeks = shapes_like(character, CHEEKS, false);
    // A whole squint shuts the eyes of some faces.
    cheeks.iter_mut().for_each(|row| row.value = LayerValue::Number(0.4));
    if let Some(LayerTarget { shape: Some(shape), mesh, .. }) = members.first().map(|member| member.targets[0].clone())
        && !cheeks.is_empty()
    {
        let source = EntrySource { shape, mesh, from: 0.3, ..EntrySource::default() };
        entries.push(LayerEntry { source, ..entry("Cheeks", EntryKind::Shape, cheeks) });
    }
    entries
}

/// A radial and a touch trigger on the material with the most triangles.
fn materials(session: &mut Session, character: &Character) -> Vec<LayerEntry> {
    let triangles = |index: &usize| -> usize {
        character.parts().filter(|(_, part)| part.material == Some(*index)).map(|(_, part)| part.triangles.len()).sum()
    };
    let Some(largest) = (0..character.materials.len()).max_by_key(triangles) else { return Vec::new() };
    let material = Some(material_key(&character.material_values(), largest));
    let row = |property: MaterialProperty, color: [f32; 3]| {
        vec![LayerTarget {
            material: material.clone(),
            property,
            value: LayerValue::Color(color),
            ..Default::default()
        }]
    };
    let touch = EntryTouch { mode: TouchMode::Fade, ..touch_on(session, None) };
    vec![
        entry("Tint", EntryKind::Radial, row(MaterialProperty::Color, TINT)),
        LayerEntry { touch, ..entry("Glow", EntryKind::Touch, row(MaterialProperty::Emissive, GLOW)) },
    ]
}

/// A ball round the skin of a joint, or else of the head, or else of the whole model.
pub fn touch_on(session: &mut Session, joint: Option<JointId>) -> EntryTouch {
    let project = &mut session.document.project;
    let Some(joint) = joint.or(project.roles().get(Role::Head)).or(project.skeleton().joints().next()) else {
        return EntryTouch::default();
    };
    let skeleton = project.skeleton();
    let skin = Bounds::of(project.character().rest_surface().points_of(|owner| skeleton.carries(joint, owner)));
    let offset = skin.map_or(Vec3A::ZERO, |skin| skin.centre() - skeleton.position(joint)).to_array();
    let radius =
        skin.map_or(0.1 * skeleton.size(), |skin| 0.7 * skin.size().max_element()).min(MAX_BALL * skeleton.size());
    EntryTouch { bone: Some(project.key_for(joint)), offset, radius, inner_radius: 0.3 * radius, ..Default::default() }
}
