//! The clips that a rig can play: its model's own, and those that it borrows.

use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use glam::Affine3A;
use rigsmith_core::internal::body::BodyShape;
use rigsmith_core::internal::document::{ClipSource, rig_error, unique_name};
use rigsmith_core::internal::error::{InFile, Result, fault};
use rigsmith_core::internal::frame::Playable;
use rigsmith_core::internal::model::{Clip, Humanoid};
use rigsmith_core::{Error, ErrorKind, Problem, ProblemKind};

use super::library::{MODEL_ENDINGS, Model, resolve};
use super::open::Project;
use crate::clip_tools::{Span, edited, has_root_bone, renamed, trimmed, with_root_motion};
use crate::disk::{is_same_file, walk};
use crate::import::is_default_clip_name;
use crate::retarget::{
    Borrowed, FaceRetarget, FaceSettings, FaceTracks, Figure, KeptContacts, STANDING, arm_space_needed, borrow_clip,
    overlaid, standing_clip,
};

/// A made clip, and what it was made from.
struct Made {
    name: String,
    /// `None` for the standing pose.
    from: Option<Arc<Clip>>,
    settings: Settings,
    fitted: Option<Fitted>,
}

/// A clip for this character. See [`Borrowed`].
#[derive(Clone)]
pub struct Fitted {
    pub clip: Arc<Clip>,
    /// In seconds of the take.
    pub contacts: Arc<KeptContacts>,
    pub placement: Option<Affine3A>,
}

/// What of the rig, beside its roles, a made clip depends on.
#[derive(Default, PartialEq)]
struct Settings {
    source: ClipSource,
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
        make: impl FnOnce() -> Option<Borrowed>,
    ) -> Option<Fitted> {
        let is_it = |made: &&Made| made.name == name && made.from.as_ref().map(Arc::as_ptr) == from.map(Arc::as_ptr);
        if let Some(known) = self.cached(roles).made.iter().find(is_it).filter(|known| known.settings == settings) {
            return known.fitted.clone();
        }
        // With the cache unlocked, so that clips can be made side by side.
        let fitted = make().map(|Borrowed { clip, contacts, placement }| Fitted {
            clip: Arc::new(clip),
            contacts: Arc::new(contacts),
            placement,
        });
        let made = &mut self.cached(roles).made;
        made.retain(|earlier| !is_it(&earlier));
        made.push(Made { name: name.to_owned(), from: from.cloned(), settings, fitted: fitted.clone() });
        fitted
    }

    /// The cache, emptied if it was filled for another model or other roles.
    fn cached(&self, roles: &Humanoid) -> MutexGuard<'_, Cached> {
        let mut cached = self.clips.0.lock().unwrap_or_else(PoisonError::into_inner);
        let owner = cached.owner.as_ref();
        if !owner.is_some_and(|(model, made_for)| Arc::ptr_eq(model, &self.model) && made_for == roles) {
            *cached = Cached { owner: Some((self.model.clone(), roles.clone())), made: Vec::new() };
        }
        cached
    }

    /// The model's clips in its file's order, then the borrowed ones and the saved poses, and the problems of those that
    /// cannot be played. A character with none of its own also gets a standing pose.
    pub fn playables(&self) -> (Vec<Playable>, Vec<Problem>) {
        let (mut clips, problems) = self.uncorrected_playables();
        self.correct(&mut clips);
        (clips, problems)
    }

    /// Makes the clips, and readies the scene's for sampling, so that the next binding has nothing slow to do.
    pub fn prepare_clips(&self) {
        let is_played = |playable: &Playable| self.rig.scene.clip.as_ref() == Some(&playable.clip.name);
        for Playable { clip, .. } in
            [self.playables().0, self.uncorrected_playables().0].concat().into_iter().filter(is_played)
        {
            clip.compiled(self.skeleton().rest(), &self.character().rest_weights());
        }
    }

    pub(super) fn uncorrected_playables(&self) -> (Vec<Playable>, Vec<Problem>) {
        let character = self.character();
        let roles = self.roles();
        let in_model = character.clips.iter().filter(|clip| !self.rig.clips.contains_key(&clip.name));
        let mut clips: Vec<Playable> = in_model.map(|clip| Playable { clip: clip.clone(), looping: true }).collect();
        let mut problems = Vec::new();
        for (name, source) in &self.rig.clips {
            match self.borrowed(&roles, name, source) {
                Ok(Fitted { clip, .. }) => clips.push(Playable { clip, looping: source.looping }),
                Err(error) => {
                    problems.push(rig_error(ProblemKind::File, format!("clips.{name}"), error.to_string(), None))
                }
            }
        }
        // A clip of the model keeps its place when it is edited, since a command may give its index.
        clips.sort_by_cached_key(|Playable { clip, .. }| {
            let is_borrowed = self.rig.clips.get(&clip.name).is_some_and(|source| !source.in_model);
            character.clips.iter().position(|other| other.name == clip.name && !is_borrowed).unwrap_or(usize::MAX)
        });
        if character.clips.is_empty() {
            let standing = self.made(&roles, STANDING, None, Settings::default(), || {
                standing_clip(Figure { character, roles: &roles }).map(Borrowed::from)
            });
            clips.extend(standing.map(|Fitted { clip, .. }| Playable { clip, looping: true }));
        }
        for exported in self.exported_clips() {
            match clips.iter().position(|playable| playable.clip.name == exported.clip.name) {
                Some(index) if !self.rig.clips.contains_key(&exported.clip.name) => clips[index] = exported.clone(),
                Some(_) => {}
                None => clips.push(exported.clone()),
            }
        }
        self.add_poses(&mut clips);
        (clips, problems)
    }

    pub(super) fn borrowed(&self, roles: &Humanoid, name: &str, source: &ClipSource) -> Result<Fitted> {
        let (from, take) = self.take_of(source)?;
        let span = Span::checked(&take, &source.edit).in_file(&from.source)?;
        let (theirs, ours) =
            (Figure { character: &from.character, roles: from.roles() }, Figure { character: self.character(), roles });
        let settings = Settings {
            source: ClipSource { looping: true, ..source.clone() },
            shape: source.keep_contacts.then(|| self.rig.body.clone()),
            face: FaceTracks::of(&from.character, &take).map(|_| FaceSettings::of(&self.rig)),
        };
        let retarget = |clip: &Clip| {
            let face = FaceTracks::of(&from.character, clip);
            let mut in_part = source.clone();
            in_part.contacts.iter_mut().flatten().for_each(|contact| contact.shift(-span.start));
            let body = borrow_clip(theirs, ours, clip, name, &in_part, &self.rig.body);
            let Some(tracks) = face else { return body };
            let face = FaceRetarget::new(tracks, ours, &self.rig, &self.keys).clip(name);
            // A VRM animation may have no body at all.
            if theirs.roles.joints.is_empty() {
                Some(face.into())
            } else {
                body.map(|body| Borrowed { clip: overlaid(&body.clip, &face), ..body })
            }
        };
        let make = || {
            let part = trimmed(&take, span);
            let Borrowed { mut clip, mut contacts, placement } =
                if source.in_model { renamed(&part, name).into() } else { retarget(&part)? };
            contacts.shift(span.start);
            if source.root_motion && !source.in_model {
                clip = with_root_motion(theirs, &part, ours, clip);
            }
            Some(Borrowed { clip: edited(ours, clip, &source.edit), contacts, placement })
        };
        self.made(roles, name, Some(&take), settings, make).ok_or_else(|| {
            let cause = "its skeleton is not this character's, and the two are not both humanoids";
            fault(ErrorKind::Mismatch, cause, "Give both a hips role, or use a clip that was made for this skeleton.")
                .in_file(&source.file)
        })
    }

    /// `None` for a clip that the rig does not list, or cannot play.
    pub fn fitted(&self, name: &str) -> Option<Fitted> {
        self.borrowed(&self.roles(), name, self.rig.clips.get(name)?).ok()
    }

    /// Has a newly borrowed clip keep its contacts. A rig with no body to keep the arms out of gets arm space for that.
    pub fn fit_to_body(&mut self, name: &str) -> Result<()> {
        self.rig.clips.entry(name.to_owned()).and_modify(|source| source.keep_contacts = true);
        if self.rig.body == BodyShape::default() { self.fit_arm_space(name) } else { Ok(()) }
    }

    /// Gives a borrowed clip the arm space that keeps the hands out of this body.
    pub fn fit_arm_space(&mut self, name: &str) -> Result<()> {
        let Some(source) = self.rig.clips.get(name) else { return Ok(()) };
        let (from, take) = self.take_of(source)?;
        let roles = self.roles();
        let clip = &trimmed(&take, Span::checked(&take, &source.edit).in_file(&from.source)?);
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

    /// The settings that every newly borrowed clip starts with.
    pub(super) fn new_source(&self, from: &Model, clip: &Clip) -> ClipSource {
        ClipSource {
            file: from.source.clone(),
            clip: clip.name.clone(),
            carry_markers: true,
            scale_keys: true,
            root_motion: has_root_bone(Figure { character: self.character(), roles: &self.roles() }),
            ..ClipSource::default()
        }
    }

    fn adopt(&mut self, from: &Model, clip: &Clip, clashes: bool) -> Result<String> {
        let source = self.new_source(from, clip);
        if let Some((name, _)) =
            self.rig.clips.iter().find(|(_, added)| added.file == source.file && added.clip == source.clip)
        {
            return Ok(name.clone());
        }
        let is_taken = |name: &str| self.has_clip(name);
        let wanted = name_in_rig(from, clip, clashes || is_taken(&clip.name));
        let name = unique_name(&wanted, is_taken);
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

/// What a borrowed clip is called: as in its file, unless that name clashes or says nothing.
pub(super) fn name_in_rig(from: &Model, clip: &Clip, clashes: bool) -> String {
    // VRM players go by the file's name, so exporters give the clip in it any name at all.
    let says_nothing = is_default_clip_name(&clip.name) || from.character.declared.vrm_animation.is_some();
    if !clashes && !says_nothing {
        return clip.name.clone();
    }
    let stem = from.stem();
    // Unity's convention, which Mixamo can follow, is `model@clip`.
    let stem = stem.split_once('@').map(|(_, clip)| clip).filter(|clip| !clip.is_empty()).unwrap_or(&stem);
    if from.character.clips.len() == 1 { stem.to_owned() } else { format!("{stem} {}", clip.name) }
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
