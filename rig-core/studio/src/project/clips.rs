//! The clips that a rig can play: its model's own, and those that it borrows.

use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};

use rigsmith_core::internal::body::BodyShape;
use rigsmith_core::internal::document::{ClipSource, rig_error, unique_name};
use rigsmith_core::internal::error::{InFile, Result, fault};
use rigsmith_core::internal::frame::Playable;
use rigsmith_core::internal::model::{Clip, Humanoid};
use rigsmith_core::{Error, ErrorKind, Problem, ProblemKind};

use super::library::{MODEL_ENDINGS, Model, resolve};
use super::open::Project;
use crate::disk::{is_same_file, walk};
use crate::import::is_default_clip_name;
use crate::retarget::{
    FaceRetarget, FaceSettings, FaceTracks, Figure, STANDING, arm_space_needed, borrow_clip, overlaid, standing_clip,
};

/// A made clip, and what it was made from.
struct Made {
    name: String,
    /// `None` for the standing pose.
    from: Option<Arc<Clip>>,
    settings: Settings,
    clip: Option<Arc<Clip>>,
}

/// What of the rig, beside its roles, a made clip depends on.
#[derive(Default, PartialEq)]
struct Settings {
    arm_space: f32,
    /// Only for a clip that keeps its contacts.
    shape: Option<BodyShape>,
    /// Only for a clip with face tracks.
    face: Option<FaceSettings>,
}

/// Retargeted clips, which stay good until the model or its roles change.
#[derive(Clone, Default)]
pub struct ClipCache(Arc<Mutex<Cached>>);

#[derive(Default)]
struct Cached {
    /// The model and the roles that the clips were made for.
    owner: Option<(Arc<Model>, Humanoid)>,
    made: Vec<Made>,
}

impl Project {
    fn made(
        &self,
        roles: &Humanoid,
        name: &str,
        from: Option<&Arc<Clip>>,
        settings: Settings,
        make: impl FnOnce() -> Option<Clip>,
    ) -> Option<Arc<Clip>> {
        let Cached { owner, made } = &mut *self.clips.0.lock().unwrap_or_else(PoisonError::into_inner);
        if !owner.as_ref().is_some_and(|(model, made_for)| Arc::ptr_eq(model, &self.model) && made_for == roles) {
            (*owner, *made) = (Some((self.model.clone(), roles.clone())), Vec::new());
        }
        let is_it = |made: &&Made| made.name == name && made.from.as_ref().map(Arc::as_ptr) == from.map(Arc::as_ptr);
        if let Some(known) = made.iter().find(is_it).filter(|known| known.settings == settings) {
            return known.clip.clone();
        }
        let clip = make().map(Arc::new);
        made.retain(|earlier| !is_it(&earlier));
        made.push(Made { name: name.to_owned(), from: from.cloned(), settings, clip: clip.clone() });
        clip
    }

    /// The model's clips in its file's order, then the borrowed ones, and the problems of those that cannot be played.
    /// A character with none of its own also gets a standing pose.
    pub fn playables(&self) -> (Vec<Playable>, Vec<Problem>) {
        let character = self.character();
        let roles = self.roles();
        let in_model = character.clips.iter().filter(|clip| !self.rig.clips.contains_key(&clip.name));
        let mut clips: Vec<Playable> = in_model.map(|clip| Playable { clip: clip.clone(), looping: true }).collect();
        let mut problems = Vec::new();
        for (name, source) in &self.rig.clips {
            match self.borrowed(&roles, name, source) {
                Ok(clip) => clips.push(Playable { clip, looping: source.looping }),
                Err(error) => {
                    problems.push(rig_error(ProblemKind::File, format!("clips.{name}"), error.to_string(), None))
                }
            }
        }
        if character.clips.is_empty() {
            let standing = self.made(&roles, STANDING, None, Settings::default(), || {
                standing_clip(Figure { character, roles: &roles })
            });
            clips.extend(standing.map(|clip| Playable { clip, looping: true }));
        }
        for exported in self.exported_clips() {
            match clips.iter().position(|playable| playable.clip.name == exported.clip.name) {
                Some(index) if !self.rig.clips.contains_key(&exported.clip.name) => clips[index] = exported.clone(),
                Some(_) => {}
                None => clips.push(exported.clone()),
            }
        }
        (clips, problems)
    }

    fn borrowed(&self, roles: &Humanoid, name: &str, source: &ClipSource) -> Result<Arc<Clip>> {
        let from = self.library.get(&source.file)?;
        let clip = find_clip(&from.character.clips, &source.clip, |clip| &clip.name).in_file(&source.file)?;
        let (theirs, ours) =
            (Figure { character: &from.character, roles: from.roles() }, Figure { character: self.character(), roles });
        let face = FaceTracks::of(&from.character, clip);
        let shape = source.keep_contacts.then_some(&self.rig.body);
        let settings = Settings {
            arm_space: source.arm_space,
            shape: shape.cloned(),
            face: face.as_ref().map(|_| FaceSettings::of(&self.rig)),
        };
        let make = || {
            let body = borrow_clip(theirs, ours, clip, name, source.arm_space, shape);
            let Some(tracks) = face else { return body };
            let face = FaceRetarget::new(tracks, ours, &self.rig, &self.keys).clip(name);
            // A VRM animation may have no body at all.
            if theirs.roles.joints.is_empty() { Some(face) } else { Some(overlaid(&body?, &face)) }
        };
        self.made(roles, name, Some(clip), settings, make).ok_or_else(|| {
            let cause = "its skeleton is not this character's, and the two are not both humanoids";
            fault(ErrorKind::Mismatch, cause, "Give both a hips role, or use a clip that was made for this skeleton.")
                .in_file(&source.file)
        })
    }

    /// Gives a borrowed clip the arm space that keeps the hands out of this body.
    pub fn fit_arm_space(&mut self, name: &str) -> Result<()> {
        let Some(source) = self.rig.clips.get(name) else { return Ok(()) };
        let from = self.library.get(&source.file)?;
        let roles = self.roles();
        let clip = find_clip(&from.character.clips, &source.clip, |clip| &clip.name).in_file(&source.file)?;
        let theirs = Figure { character: &from.character, roles: from.roles() };
        let needed = arm_space_needed(theirs, Figure { character: self.character(), roles: &roles }, clip);
        self.rig.clips.entry(name.to_owned()).and_modify(|source| source.arm_space = needed);
        Ok(())
    }

    /// Adds one clip of another file, by its name or index, and returns the name that it has here.
    pub fn add_clip(&mut self, file: &str, clip: &str) -> Result<String> {
        let from = self.library.get(&resolve(Path::new("."), file))?;
        let clip = find_clip(&from.character.clips, clip, |clip| &clip.name).in_file(file)?;
        self.adopt(&from, clip, false)
    }

    fn adopt(&mut self, from: &Model, clip: &Clip, clashes: bool) -> Result<String> {
        let source = ClipSource { file: from.source.clone(), clip: clip.name.clone(), ..ClipSource::default() };
        if let Some((name, _)) =
            self.rig.clips.iter().find(|(_, added)| added.file == source.file && added.clip == source.clip)
        {
            return Ok(name.clone());
        }
        let is_taken = |name: &str| {
            self.rig.clips.contains_key(name) || self.character().clips.iter().any(|taken| taken.name == name)
        };
        let stem = from.stem();
        // Unity's convention, which Mixamo can follow, is `model@clip`.
        let stem = stem.split_once('@').map(|(_, clip)| clip).filter(|clip| !clip.is_empty()).unwrap_or(&stem);
        let by_file = if from.character.clips.len() == 1 { stem.to_owned() } else { format!("{stem} {}", clip.name) };
        let says_nothing = is_default_clip_name(&clip.name);
        // VRM players go by the file's name, so exporters give the clip in it any name at all.
        let says_nothing = says_nothing || from.character.declared.vrm_animation.is_some();
        let name =
            unique_name(if clashes || says_nothing || is_taken(&clip.name) { &by_file } else { &clip.name }, is_taken);
        self.borrowed(&self.roles(), &name, &source)?;
        self.rig.clips.insert(name.clone(), source);
        Ok(name)
    }

    /// Adds every clip of these files and folders. Returns the names added, and the errors of the files left out.
    pub fn add_clip_files(&mut self, sources: &[String]) -> (Vec<String>, Vec<Error>) {
        let files_of = |source: &String| walk(&resolve(Path::new("."), source), &MODEL_ENDINGS);
        let files: Vec<String> = sources.iter().flat_map(files_of).collect();
        let (mut names, mut errors) = (Vec::new(), Vec::new());
        let models: Vec<Arc<Model>> = files
            .iter()
            .filter_map(|file| self.library.reload(file).map_err(|error| errors.push(error)).ok())
            .collect();
        for model in &models {
            // A pack of clips comes with the character that it was made for.
            let is_packed_model = models.len() > 1 && is_same_file(model.source.as_ref(), self.rig.model.as_ref());
            if model.character.clips.is_empty() && !is_packed_model {
                errors.push(
                    fault(ErrorKind::NotFound, "it has no clips", "Export it with its animation.")
                        .in_file(&model.source),
                );
            }
            for clip in &model.character.clips {
                let rivals =
                    models.iter().filter(|other| other.character.clips.iter().any(|rival| rival.name == clip.name));
                match self.adopt(model, clip, rivals.count() > 1) {
                    Ok(name) => names.push(name),
                    Err(error) if !errors.contains(&error) => errors.push(error),
                    Err(_) => {}
                }
            }
        }
        if files.is_empty() {
            errors.extend(sources.iter().map(|source| {
                fault(ErrorKind::NotFound, "it holds no glTF, FBX, BVH or VRMA files", "Choose another folder.")
                    .in_file(source)
            }));
        }
        (names, errors)
    }
}

/// A clip by its name or, failing that, its index. The error lists the names.
pub fn find_clip<'a, T>(clips: &'a [T], wanted: &str, name_of: impl Fn(&T) -> &String) -> Result<&'a T> {
    let by_name = clips.iter().find(|clip| name_of(clip) == wanted);
    by_name.or_else(|| clips.get(wanted.parse::<usize>().ok()?)).ok_or_else(|| {
        let names: Vec<&str> = clips.iter().map(|clip| name_of(clip).as_str()).collect();
        let mend = if names.is_empty() {
            "It has no clips at all.".to_owned()
        } else {
            format!("Its clips are: {}.", names.join(", "))
        };
        fault(ErrorKind::NotFound, format!("it has no clip \"{wanted}\""), mend)
    })
}
