//! The options that say what `bake` and `render` show. What they leave out comes from the rig's scene.

use std::path::Path;

use glam::Vec3A;
use rigsmith_core::internal::document::{Ground, Scene};
use rigsmith_core::internal::error::InFile;
use rigsmith_core::internal::grip::Place;
use rigsmith_core::internal::math::rotation_arc;
use rigsmith_studio::project::{Project, find_clip};
use rigsmith_studio::scene::Preview;

#[derive(clap::Args)]
#[group(skip)]
pub struct Arguments {
    /// The action or clip to play, by name or index. Otherwise the scene's, or else the rest pose
    #[arg(long, value_name = "NAME")]
    clip: Option<String>,
    /// The clip is in this glTF, FBX, BVH or VRMA file, or in a folder of them, and may be another character's
    #[arg(long, value_name = "FILE")]
    from: Option<String>,
    /// With --from: keeps feet planted, the body on the floor and hands together, as the source has them
    #[arg(long, requires = "from")]
    keep_contacts: bool,
    /// Turns gaze on, already settled at the first frame
    #[arg(long, value_name = "X,Y,Z", value_parser = super::numbers::<3>, allow_hyphen_values = true)]
    look_at: Option<[f32; 3]>,
    /// A point and a normal, for every limb that has contact enabled
    #[arg(long, value_name = "X,Y,Z,NX,NY,NZ", value_parser = super::plane, allow_hyphen_values = true)]
    floor: Option<(Vec3A, Vec3A)>,
    /// A glTF or FBX level to stand on, in place of the scene's surfaces. Switches on foot contact and placement
    #[arg(long, value_name = "FILE")]
    level: Option<String>,
    /// What the level's lengths are multiplied by. Otherwise its unit is taken for a metre
    #[arg(long, value_name = "S", requires = "level", value_parser = scale)]
    level_scale: Option<f32>,
    /// Walks through these points at the clip's pace, on the ground. Switches on foot contact and placement
    #[arg(long, value_name = "X,Y,Z,...", value_parser = path, allow_hyphen_values = true)]
    path: Option<Points>,
    /// Closes a stored grip. May be given once for each hand
    #[arg(long, value_name = "NAME")]
    grip: Vec<String>,
}

#[derive(Clone)]
struct Points(Vec<[f32; 3]>);

fn path(text: &str) -> Result<Points, String> {
    let numbers: Option<Vec<f32>> =
        text.split(',').map(|part| part.trim().parse().ok().filter(|number: &f32| number.abs() < 1e8)).collect();
    match numbers.as_deref().map(<[f32]>::as_chunks) {
        Some((points, [])) => Ok(Points(points.to_vec())),
        _ => Err("give three finite numbers for each point, with commas between them, as in 0,0,0,0,0,5".to_owned()),
    }
}

fn scale(text: &str) -> Result<f32, String> {
    let scale = text.parse().ok().filter(|scale| (1e-6..=1e6).contains(scale));
    scale.ok_or_else(|| "give a number from 0.000001 to 1000000".to_owned())
}

impl Arguments {
    pub fn scene(&self, project: &mut Project) -> anyhow::Result<Scene> {
        let known = project.problems(&project.solver());
        let mut scene = project.rig.scene.clone();
        scene.clip = match &self.from {
            Some(file) => {
                let name = borrow(project, file, self.clip.as_deref().unwrap_or("0"))?;
                project.rig.clips.entry(name.clone()).and_modify(|source| source.keep_contacts |= self.keep_contacts);
                Some(name)
            }
            None => self.clip.clone().or(scene.clip),
        };
        scene.look_at = self.look_at.or(scene.look_at);
        if let Some((point, normal)) = self.floor {
            scene.surfaces =
                vec![Ground { place: Place::new(point, rotation_arc(Vec3A::Y, normal)), ..Ground::default() }];
            scene.travel = 0.0;
            scene.path.clear();
            let walks = self.level.is_some() || self.path.is_some();
            if !walks && !project.rig.contact.feet.enabled && !project.rig.contact.hands.enabled {
                eprintln!("warning: --floor does nothing until contact.feet.enabled or contact.hands.enabled is true");
            }
        }
        self.set_out_walk(project, &mut scene)?;
        if !self.grip.is_empty() {
            scene.grips.clone_from(&self.grip);
        }
        for problem in project.problems_in(&scene).iter().filter(|problem| !known.contains(problem)) {
            eprintln!("warning: with these options, {problem}");
        }
        if !scene.path.is_empty() {
            let preview = Preview::new(project, &project.solver(), &scene)?;
            preview.path_warnings().iter().for_each(|warning| eprintln!("warning: {warning}"));
        }
        Ok(scene)
    }

    /// `--level` and `--path`.
    fn set_out_walk(&self, project: &mut Project, scene: &mut Scene) -> anyhow::Result<()> {
        if self.level.is_none() && self.path.is_none() {
            return Ok(());
        }
        project.switch_on_placement();
        if let Some(file) = &self.level {
            if self.floor.is_none() {
                scene.surfaces.clear();
            }
            scene.surfaces.push(project.level(file, self.level_scale)?);
            // The rig now uses it, so nothing is written over it.
            project.rig.scene.surfaces.extend(scene.surfaces.last().cloned());
        }
        match &self.path {
            Some(Points(points)) => scene.path.clone_from(points),
            None if scene.path.is_empty() && scene.travel <= 0.0 => scene.path = vec![[0.0; 3]],
            None => {}
        }
        if let Some(clip) = &scene.clip {
            project.root_travel_of(clip);
        }
        Ok(())
    }
}

/// Adds a clip of a file, or of a folder, where its clips are named as a drop in the editor names them.
fn borrow(project: &mut Project, source: &str, clip: &str) -> anyhow::Result<String> {
    if !Path::new(source).is_dir() {
        return Ok(project.add_clip(source, clip)?);
    }
    let (names, errors) = project.add_clip_files(&[source.to_owned()]);
    errors.iter().for_each(|error| eprintln!("warning: {error}"));
    Ok(find_clip(&names, clip, |name| name).in_file(source)?.clone())
}
