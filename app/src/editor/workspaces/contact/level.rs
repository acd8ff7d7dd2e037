//! Levels: files that are walked on where their authors put them.

use std::path::PathBuf;

use glam::Vec3A;
use rigsmith_core::internal::document::GroundKind;
use rigsmith_core::internal::math::Bounds;
use rigsmith_studio::project::Project;
use rigsmith_studio::scene::Terrain;

use super::State;
use super::viewport::Part;
use crate::editor::session::staging::{Body, first_clip};
use crate::editor::session::{FileFilter, FileKind, FileQuestion, Handle, Session};

const ADD_LEVEL: FileQuestion = FileQuestion {
    title: "Add a level",
    explanation: "A glTF or FBX file to walk on. It keeps its origin.",
    verb: "Add",
    kind: FileKind::OneFile(FileFilter::MODELS),
};

pub const TIP: &str = "A glTF or FBX file to walk on, at its own origin. Or drop one here.";

/// Ground is too steep to start on when its normal is less upright than this.
const LEAST_UPRIGHT: f32 = 0.8;
/// The room over a place to start, in lengths of the leg.
const HEADROOM: f32 = 2.2;
/// A place to start is sought on a grid with this many lines each way, through this many storeys.
const GRID_LINES: u8 = 15;
const MAX_STOREYS: usize = 12;

pub fn ask_for_level(session: &mut Session) {
    session.ask_for_file(&ADD_LEVEL, |session, path| add_levels(session, vec![path]));
}

pub fn add_levels(session: &mut Session, paths: Vec<PathBuf>) {
    session.work_then_with_state(
        "Reading the level",
        move |project, _| add(project, &paths),
        |_: &mut State, session, notice| {
            session.handle =
                session.document.rig().scene.surfaces.len().checked_sub(1).map(Part::Surface).map(Handle::new);
            session.sync();
            session.player.seek(0.0);
            // The keys drive only while it plays.
            session.player.is_playing = true;
            session.notify(notice);
            session.frame_subject();
        },
    );
}

/// The first level takes the place of the staged ground. Later ones join it.
fn add(project: &mut Project, paths: &[PathBuf]) -> anyhow::Result<String> {
    let levels: Result<Vec<_>, _> = paths.iter().map(|path| project.level(&path.to_string_lossy(), None)).collect();
    let scene = &mut project.rig.scene;
    let is_first = scene.path.is_empty() || scene.surfaces.iter().all(|surface| surface.kind != GroundKind::Mesh);
    scene.surfaces.retain(|surface| !is_first || surface.kind == GroundKind::Mesh);
    scene.surfaces.extend(levels?);
    if is_first {
        let start = place_to_start(&Terrain::new(&project.rig.scene.surfaces, &project.library), &Body::of(project));
        project.rig.scene.clip = first_clip(project);
        project.rig.scene.travel = 0.0;
        project.rig.scene.path = vec![start.to_array()];
    }
    project.switch_on_placement();
    let name = project.rig.scene.surface_name(project.rig.scene.surfaces.len() - 1);
    Ok(format!("Added {name}. Check its scale, then draw a path or drive with W, A, S and D."))
}

/// The open, level ground that is nearest to the character's own place.
fn place_to_start(terrain: &Terrain, body: &Body) -> Vec3A {
    let Some(bounds) = Bounds::of(terrain.meshes.iter().flat_map(|mesh| mesh.triangles()).flatten()) else {
        return body.origin;
    };
    let gap = 1e-3 * body.leg + 1e-5 * bounds.size().max_element();
    let storeys = |over: Vec3A| {
        let below = move |point: Vec3A| terrain.ray(point, Vec3A::NEG_Y, f32::MAX);
        let top = below(over.with_y(bounds.max.y + body.leg));
        std::iter::successors(top, move |hit| below(hit.point - Vec3A::Y * gap)).take(MAX_STOREYS)
    };
    let share = |line: u8| (f32::from(line) + 0.5) / f32::from(GRID_LINES);
    let grid = (0..GRID_LINES).flat_map(|x| (0..GRID_LINES).map(move |z| Vec3A::new(share(x), 0.0, share(z))));
    let hits = std::iter::once(body.origin).chain(grid.map(|part| bounds.min + bounds.size() * part)).flat_map(storeys);
    let open = hits.filter(|hit| {
        // The bottom of a solid is met from inside it, where nothing is drawn.
        let is_drawn = terrain.cast(hit.point + Vec3A::Y * gap, Vec3A::NEG_Y, 2.0 * gap).is_some();
        let is_covered = terrain.ray(hit.point + Vec3A::Y * gap, Vec3A::Y, HEADROOM * body.leg).is_some();
        hit.normal.y > LEAST_UPRIGHT && is_drawn && !is_covered
    });
    let nearest = open.map(|hit| hit.point).min_by(|a, b| a.distance(body.origin).total_cmp(&b.distance(body.origin)));
    nearest.unwrap_or(body.origin)
}
