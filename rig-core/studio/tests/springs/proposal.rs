//! What Auto Setup proposes on a model that declares no springs.

use glam::{Quat, Vec3A};
use rigsmith_core::internal::api::state;
use rigsmith_core::internal::math::along_segment;
use rigsmith_core::internal::model::{Posed, Role, SIDES};
use rigsmith_core::internal::springs::{SpringKind, add_spring_chain};
use rigsmith_studio::project::Project;

use super::wardrobe::{KNEE_LENGTH, Skirt, outfit};
use super::{DT, Player, below, dressed};
use crate::files::corpus::entries;
use crate::files::folder::Folder;
use crate::files::peers::say;
use crate::support::{library, mannequin};

fn count(project: &Project, kind: SpringKind) -> usize {
    project.rig.springs.chains.values().filter(|chain| chain.kind == kind && chain.enabled).count()
}

#[test]
fn hair_a_tail_and_a_skirt_are_found_with_or_without_names_and_start_off() {
    assert_eq!(mannequin().rig.springs, Default::default());
    for has_names in [true, false] {
        let mut project = Folder::new().project(&outfit(KNEE_LENGTH, has_names));
        let kinds = [SpringKind::Hair, SpringKind::Tail, SpringKind::Skirt].map(|kind| count(&project, kind));
        let springs = &project.rig.springs;
        assert_eq!((kinds, springs.chains.len(), springs.enabled), ([1, 1, 8], 10, false));
        for chain in springs.chains.values() {
            let meets = |name: &str| chain.colliders.iter().any(|collider| collider == name);
            assert_eq!(chain.sewn_to.is_some(), chain.kind == SpringKind::Skirt);
            assert!(meets(if chain.kind == SpringKind::Hair { "head" } else { "leftUpperLeg" }), "{chain:?}");
        }
        project.rig.springs.enabled = true;
        assert_eq!(project.solver().problems(), []);
    }
}

#[test]
fn a_chain_that_a_clip_moves_is_left_off() {
    let mut model = outfit(KNEE_LENGTH, true);
    let node = model.json["nodes"].as_array().unwrap().iter().position(|node| node["name"] == "tail_1").unwrap();
    let keys = [Quat::IDENTITY, Quat::from_rotation_y(0.5)].map(|key| key.to_array()).concat();
    model.clip("wag", "LINEAR", &[0.0, 1.0], &[(node, "rotation", keys)]);
    let project = Folder::new().project(&model);
    assert!(!project.rig.springs.chains["tail_0"].enabled && project.rig.springs.chains["ponytail_0"].enabled);
    // Switched on, it stays near where the animator holds it.
    assert!(project.rig.springs.chains["tail_0"].gravity < 0.2 * dressed().rig.springs.chains["tail_0"].gravity);
}

#[test]
fn the_artists_changes_outlast_auto_setup_and_a_removed_chain_can_be_added_again() {
    let mut project = dressed();
    let tail = project.rig.springs.chains["tail_0"].clone();
    project.rig.springs.remove_chain("tail_0");
    project.rig.springs.chains.get_mut("skirt2_0").unwrap().drag = 0.9;
    project.rig.springs.copy_to_kind("skirt2_0");
    project.rig.springs.remove_collider("head");
    let edited = project.rig.springs.clone();
    project.auto_setup().unwrap();
    assert_eq!(project.rig.springs, edited);
    assert!(edited.chains["skirt5_0"].drag == 0.9 && edited.chains["skirt5_0"].bones[0] == "skirt5_0");

    let top = project.joint("tail_0").unwrap();
    let name = add_spring_chain(&project.model.character, &mut project.rig, &mut project.keys, top).unwrap();
    let added = &project.rig.springs.chains[&name];
    assert_eq!((&added.bones, added.kind, &added.colliders), (&tail.bones, tail.kind, &tail.colliders));
    assert_eq!(project.solver().problems(), []);
}

/// Where a segment goes through a triangle, from 0 to 1.
fn crossing(start: Vec3A, end: Vec3A, [a, b, c]: [Vec3A; 3]) -> Option<f32> {
    let normal = (b - a).cross(c - a);
    let along = (a - start).dot(normal) / (end - start).dot(normal);
    let point = start.lerp(end, along);
    let is_within =
        || [(a, b), (b, c), (c, a)].iter().all(|&(from, to)| (to - from).cross(point - from).dot(normal) >= 0.0);
    ((0.0..=1.0).contains(&along) && is_within()).then_some(along)
}

/// How far the skin of a leg sticks out through the skirt's own triangles.
fn poke(project: &Project, pose: &Posed) -> f32 {
    let (surface, roles) = (project.character().surface(&pose.model, &[]), project.roles());
    let is_skirt = |face: &&[u32; 3]| project.skeleton().name(surface.owners[face[0] as usize]).starts_with("skirt");
    let faces = surface.triangles.iter().filter(is_skirt);
    let skirt = Vec::from_iter(faces.map(|face| face.map(|corner| surface.points[corner as usize])));
    let mut deepest = 0.0_f32;
    for bones in SIDES.map(|side| roles.present(Role::leg(side))).iter().flat_map(|leg| leg[..3].windows(2)) {
        let (start, end) = (pose.position(bones[0]), pose.position(bones[1]));
        let skin = surface.points_of(|owner| owner == bones[0]);
        let spokes = skin
            .iter()
            .step_by(skin.len().div_ceil(120))
            .map(|&point| (start.lerp(end, along_segment(start, end, point).0.clamp(0.0, 1.0)), point));
        for (inner, outer) in spokes.chain([(start, end)]) {
            let first = skirt.iter().filter_map(|&face| crossing(inner, outer, face)).fold(1.0, f32::min);
            deepest = deepest.max((1.0 - first) * inner.distance(outer));
        }
    }
    deepest
}

#[test]
fn legs_do_not_pass_through_a_skirt_in_a_walk_or_a_run() {
    let skirts = [
        KNEE_LENGTH,
        Skirt { chains: 6, bones: 2, length: 0.32, flare: 0.05 },
        Skirt { chains: 4, bones: 3, length: 0.55, flare: 0.08 },
        Skirt { chains: 12, bones: 5, length: 0.8, flare: 0.1 },
    ];
    let mut worst = 0.0_f32;
    for skirt in skirts {
        let model = outfit(skirt, true);
        let mut project = Folder::new().project(&model);
        let mut deepest = |is_on: bool, clip: &str, speed: f32| {
            project.rig.springs.enabled = is_on;
            let mut player = Player::new(&project.solver(), Some(clip));
            let mut deepest = 0.0_f32;
            for frame in 0..130 {
                player.step_to(Vec3A::Z * speed * DT * frame as f32, DT);
                if frame % 5 == 0 {
                    deepest = deepest.max(poke(&project, &state(&player.instance).pose));
                }
            }
            1000.0 * deepest
        };
        let [rigid, walk, run] = [deepest(false, "walk", 1.3), deepest(true, "walk", 1.3), deepest(true, "run", 3.5)];
        say(&format!("{skirt:?}: legs show by {rigid:.0} mm rigid, {walk:.0} in a walk and {run:.0} in a run"));
        assert!(rigid > 20.0);
        worst = worst.max(walk).max(run);
    }
    below(worst, 2.0);
}

#[test]
fn no_body_part_of_a_real_character_is_proposed() {
    let mut found = Vec::new();
    for (path, _) in entries(&["humanoid", "creature", "hand"]) {
        let mut project = Project::import(path.to_str().unwrap(), library()).unwrap().0;
        if project.rig.springs.enabled || project.rig.springs.chains.is_empty() {
            continue;
        }
        found.extend(project.rig.springs.chains.keys().map(|name| name.to_lowercase()));
        project.rig.springs.enabled = true;
        project.rig.springs.chains.values_mut().for_each(|chain| chain.enabled = true);
        let solver = project.solver();
        assert!(solver.problems().iter().all(|problem| !problem.path().starts_with("springs")), "{path:?}");
    }
    found.retain(|name| !name.contains("tail") && !name.starts_with("ear"));
    assert_eq!(found, [""; 0]);
}
