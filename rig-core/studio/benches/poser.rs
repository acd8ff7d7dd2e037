//! Closing the mannequin's hand live, and searching for a grip, on a ball as a primitive and as two meshes,
//! and on three sample props.

#[path = "../tests/poser/shapes.rs"]
#[expect(dead_code, reason = "only the ball is needed here")]
mod shapes;

use std::hint::black_box;
use std::sync::Arc;
use std::time::Instant;

use glam::Affine3A;
use rigsmith_core::Side;
use rigsmith_core::internal::document::MANNEQUIN;
use rigsmith_core::internal::grip::{Capsules, Closing, ColliderShape, HandPose, Moved, Posable, Poses};
use rigsmith_studio::grip_search::{Fitter, FitterParts, HandSkin, Region, Solid, fit_collider};
use rigsmith_studio::project::{Library, Project};

const RADIUS: f32 = 0.036;

/// The median of some runs.
fn milliseconds<T>(runs: usize, job: impl Fn() -> T) -> f64 {
    let run = |_| {
        let start = Instant::now();
        black_box(job());
        start.elapsed().as_secs_f64() * 1e3
    };
    let mut times: Vec<f64> = (0..runs).map(run).collect();
    times.sort_by(f64::total_cmp);
    times[runs / 2]
}

fn main() -> Result<(), rigsmith_core::Error> {
    let (project, _) = Project::import(MANNEQUIN, Library::new(rigsmith_assets::builtin))?;
    let hand = project.hand(Side::Right)?;
    let poser = &project.rig.poser;
    let posable = Posable::default();
    let poses = Poses::stored(&hand, &poser.right);
    let skin = Arc::new(HandSkin::new(project.character(), &hand));
    let closing = Closing::new(&poses, &hand, poser, &posable, HandPose::Power);
    let socket = Affine3A::from_translation((hand.knuckles + hand.palm * (hand.palm_depth + RADIUS + 0.003)).into());

    println!("{:<20}{:>18}{:>12}", "", "live closing, ms", "search, ms");
    let balls = [(ColliderShape::Sphere, 36), (ColliderShape::Mesh, 36), (ColliderShape::Mesh, 114)];
    let mut props = Vec::from(balls.map(|(shape, rings)| (shape, shapes::ball(RADIUS, rings), None)));
    for name in ["mug", "sword", "rifle"] {
        let model = project.library.get(&format!("builtin:{name}"))?;
        props.push((ColliderShape::Mesh, model.triangles().to_vec(), Some(name)));
    }
    for (shape, mesh, name) in props {
        let collider = fit_collider(shape, &mesh);
        let solid = Arc::new(Solid::new(&mesh, std::slice::from_ref(&collider)).expect("it has an area"));
        let live = milliseconds(501, || {
            closing.close(&hand, &Capsules { solid: &Moved::new(&*solid, &socket), thickness: 1.0 })
        });
        // With a new solid and fitter each time, so that nothing is known of its handles or its distances.
        let search = milliseconds(5, || {
            let hand = hand.clone();
            let poses = poses.clone();
            let skin = skin.clone();
            let solid = Arc::new(Solid::new(&mesh, std::slice::from_ref(&collider)).expect("it has an area"));
            let parts = FitterParts { hand, poses, skin, solid, scale: 1.0, obstacles: Vec::new() };
            Fitter::new(parts, poser, &posable, HandPose::Power)
                .map(|fitter| fitter.search(Region::Anywhere, &|_| true))
        });
        let label =
            if shape == ColliderShape::Mesh { format!("{} triangles", mesh.len()) } else { "sphere".to_owned() };
        let label = name.map_or(label, str::to_owned);
        println!("{label:<20}{live:>18.3}{search:>12.0}");
    }
    println!(
        "Targets: 0.3 ms on a primitive, 2 ms on 5,000 triangles, 1,000 ms a search; twice that at ten times the triangles."
    );
    Ok(())
}
