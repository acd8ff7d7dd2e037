//! One frame of a drag near the end of a clip of ten seconds and of ten minutes, and the bake that follows the drag.

use std::time::Instant;

use glam::Vec3A;
use rigsmith_core::Side;
use rigsmith_core::internal::document::{MANNEQUIN, Scene};
use rigsmith_core::internal::model::{Clip, Track};
use rigsmith_studio::corrections::{Adjustment, BodyLimb, Target};
use rigsmith_studio::glb::Writer;
use rigsmith_studio::project::{Library, Project};
use rigsmith_studio::scene::{PosePatch, Preview};

const MOVES: u32 = 500;

/// The mannequin with its walk played over and over, as the clip `take`.
fn with_take(seconds: f32, folder: &std::path::Path) -> Project {
    let open = |file: &str| Project::import(file, Library::new(rigsmith_assets::builtin)).expect("it opens").0;
    let mannequin = open(MANNEQUIN);
    let walk = mannequin.corrected_clip("walk").expect("the mannequin walks").base;
    let times = rigsmith_core::internal::model::frame_times(seconds, 30.0);
    let repeated = |track: &Track| Track {
        times: times.clone(),
        values: times.iter().map(|time| track.at(time % walk.duration)).collect(),
        ..track.clone()
    };
    let take = Clip::new("take", walk.tracks().iter().map(repeated).collect());
    let mut writer = Writer::new(&mannequin.model.document).expect("it is sound");
    writer.add_clip(mannequin.skeleton(), &take, &times, &[]).expect("it is finite");
    let file = folder.join(format!("{seconds}.glb"));
    std::fs::write(&file, writer.finish()).expect("the folder is new");
    open(&file.to_string_lossy())
}

fn main() {
    let folder = tempfile::tempdir().expect("there is a temporary folder");
    for seconds in [10.0, 600.0] {
        let mut project = with_take(seconds, folder.path());
        project.rig.scene = Scene { clip: Some("take".to_owned()), ..Scene::default() };
        let time = seconds - 1.0;
        let mut preview = Preview::new(&project, &project.solver(), &project.rig.scene).expect("it plays");
        preview.settle_at(f64::from(time));
        let stored = project.corrected_clip("take").expect("it is there");
        let unchanged = stored.new_key(Target::End(BodyLimb::Arm(Side::Right)).lane(), time);
        let mut key = unchanged.clone();

        let start = Instant::now();
        for step in 0..MOVES {
            key = unchanged.clone();
            let shift = Vec3A::new(0.0, 0.4, 0.7) * step as f32 / MOVES as f32;
            stored.adjust(&mut key, time, Adjustment { shift, ..Adjustment::default() });
            let draft = stored.with_keys(vec![key.clone()]);
            preview.patch = Some(PosePatch::new(stored.pose(time).local, &draft, time, preview.bound()));
            preview.advance_to(preview.time, 0.0);
        }
        let frame = start.elapsed() / MOVES;

        let start = Instant::now();
        project.set_correction_keys("take", vec![key]);
        project.prepare_clips();
        let baking = start.elapsed();

        let start = Instant::now();
        let solver = project.solver();
        std::hint::black_box(project.problems(&solver));
        Preview::new(&project, &solver, &project.rig.scene).expect("it plays").continue_from(&preview);
        println!(
            "{seconds} s: a frame of the drag {frame:.2?}, the bake {baking:.2?}, binding again {:.2?}",
            start.elapsed()
        );
    }
}
