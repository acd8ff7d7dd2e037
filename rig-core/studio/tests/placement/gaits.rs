//! Which clips are walks, and walks whose feet skate, hover or pause.

use std::sync::Arc;

use glam::Vec3A;
use rigsmith_core::internal::api::{bind, bound};
use rigsmith_core::internal::frame::{self, Playable};
use rigsmith_core::internal::model::{Channel, Clip, Track};
use rigsmith_core::{Inputs, Solver};

use super::MM;
use super::game::Game;
use super::gauge::Gauge;
use super::level::Level;
use super::subject::{mannequin, of_corpus};
use crate::support;

fn velocity_of(solver: &Solver, clip: &str) -> Vec3A {
    let mut hero = solver.instance();
    assert!(hero.play(clip));
    hero.settle(&Inputs::new());
    hero.clip_velocity().into()
}

fn walks_of(solver: &Solver) -> Vec<&str> {
    let mut walks: Vec<&str> = solver.clip_names().filter(|clip| velocity_of(solver, clip) != Vec3A::ZERO).collect();
    walks.sort_unstable();
    walks
}

/// Of the mannequin's walk, once `edit` has had each of its tracks, and whether that is the hips' translation.
fn edited_velocity(edit: impl Fn(&mut Track, bool)) -> Vec3A {
    let mut project = support::mannequin();
    project.switch_on_placement();
    let (character, hips) = (project.character(), Channel::Translation(project.joint("hips").unwrap()));
    let mut tracks = character.clips.iter().find(|clip| clip.name == "walk").unwrap().tracks().to_vec();
    for track in &mut tracks {
        let is_hips = track.channel == hips;
        edit(track, is_hips);
    }
    let clips = [Playable { clip: Arc::new(Clip::new("walk", tracks)), looping: true }];
    let body = frame::Subject {
        skeleton: &character.skeleton,
        keys: &project.keys,
        shapes: &[],
        materials: &[],
        clips: &clips,
    };
    velocity_of(&bind(&project.rig, &body), "walk")
}

#[test]
fn of_the_mannequin_s_clips_only_the_walk_and_the_run_walk() {
    assert_eq!(walks_of(&mannequin().solver), ["run", "walk"]);
}

#[test]
fn a_walk_that_hovers_is_one_but_not_one_that_treads_air() {
    let raised = |height: f32| {
        edited_velocity(|track, is_hips| {
            track.values.iter_mut().filter(|_| is_hips).for_each(|place| place.y += height)
        })
    };
    assert!(raised(0.15).distance(Vec3A::Z * 1.2) < 0.15, "{}", raised(0.15));
    assert_eq!(raised(0.5), Vec3A::ZERO);
}

#[test]
fn a_walk_that_pauses_goes_at_the_mean_speed_of_its_stances() {
    let velocity = edited_velocity(|track, is_hips| {
        if is_hips {
            track.times.push(2.5 * track.times[track.times.len() - 1]);
            track.values.push(track.values[track.values.len() - 1]);
        }
    });
    assert!(velocity.x == 0.0 && (0.25..0.5).contains(&velocity.z), "{velocity}");
}

#[test]
fn no_idle_dance_swim_blow_or_fall_of_the_corpus_is_a_walk() {
    let library = "humanoids/quaternius_ual/AnimationLibrary_Godot_Standard.gltf";
    let of_library = ["Crouch_Fwd_Loop", "Jog_Fwd_Loop", "Push_Loop", "Sprint_Loop", "Walk_Formal_Loop", "Walk_Loop"];
    let cases: [(&str, &[&str]); 9] = [
        ("creatures/m2m_spider.glb", &["Walk"]),
        ("creatures/m2m_dragon.glb", &["Walk"]),
        ("creatures/m2m_bird.glb", &["Walk"]),
        // The other walk has its travel in the pose.
        ("creatures/m2m_kaiju.glb", &["Walk"]),
        ("creatures/quaternius_velociraptor.glb", &["Armature|Velociraptor_Run", "Armature|Velociraptor_Walk"]),
        ("humanoids/m2m_mannequin_addon_clips.glb", &["Run Anime"]),
        ("humanoids/robot_expressive.glb", &["Running", "Walking"]),
        ("humanoids/gdquest_mannequiny.glb", &["run_root.001"]),
        (library, &of_library),
    ];
    for (file, walks) in cases {
        let Some(subject) = of_corpus(file, file, &[], |_| {}) else { return };
        assert_eq!(walks_of(&subject.solver), walks, "{file}");
    }
}

#[test]
fn feet_that_skate_hover_or_pause_in_the_clip_are_planted() {
    for (file, clip) in [
        ("creatures/m2m_spider.glb", "Walk"),
        ("creatures/m2m_dragon.glb", "Walk"),
        ("creatures/quaternius_velociraptor.glb", "Armature|Velociraptor_Walk"),
        ("creatures/m2m_horse.glb", "Run"),
    ] {
        let Some(subject) = of_corpus(file, file, &[], |_| {}) else { return };
        let flat = Level::flat();
        let mut game = Game::new(&subject.solver, clip, &flat);
        // As large as a person, to fit the level and its millimetres.
        game.scale = 0.85 / bound(&subject.solver).gait.size();
        let velocity = Vec3A::Z * game.clip_speed();
        game.position.z = -14.0;
        game.run_for(2.5_f32.min(8.0 / velocity.z), velocity);
        let gauge = Gauge::over(&subject.legs, &mut game, 5.0_f32.min(25.0 / velocity.z), |_| velocity);
        let case = format!("{file}: {velocity} {:?} {:?} {:?}", gauge.slide, gauge.sink, gauge.hover);
        assert!(gauge.footfalls.len() >= 2 * subject.legs.count(), "{case}");
        assert!(gauge.slide.value < 5.0 * MM && gauge.sink.value < 5.0 * MM, "{case}");
        // The dragon's hind legs end at the tips of their toes, whose outline holds the skin 93 mm up.
        assert!(gauge.hover.value < 5.0 * MM || file.contains("dragon"), "{case}");
    }
}
