//! Models, props and clip files, each read once.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::time::SystemTime;

use rigsmith_core::ErrorKind;
use rigsmith_core::internal::body::BodyShape;
use rigsmith_core::internal::document::{BUILTIN, Keys, Rig};
use rigsmith_core::internal::error::{InFile, Result, fault};
use rigsmith_core::internal::gltf::{Document, import};
use rigsmith_core::internal::grip::Collider;
use rigsmith_core::internal::math::Bounds;
use rigsmith_core::internal::model::{Character, Humanoid};
use rigsmith_core::internal::setup::{Mapping, auto_setup, map_roles};

use crate::disk::absolute;
use crate::grip_search::{Evidence, Solid, Triangle, triangles_of};
use crate::import::Imported;
use crate::scene::TriangleTree;

/// How the names of the files that can be imported end.
pub const MODEL_ENDINGS: [&str; 6] = [".glb", ".gltf", ".vrm", ".vrma", ".fbx", ".bvh"];

/// Makes the GLB of `builtin:NAME`.
pub type Builtins = fn(&str) -> Option<Vec<u8>>;

/// A file's length and time of change, or nothing while it is missing.
pub type Stamp = Option<(u64, Option<SystemTime>)>;

pub fn stamp_of(path: &Path) -> Stamp {
    std::fs::metadata(path).ok().map(|metadata| (metadata.len(), metadata.modified().ok()))
}

/// One file, imported.
pub struct Model {
    /// An absolute path, or `builtin:NAME`.
    pub source: String,
    pub document: Document,
    pub character: Character,
    /// The file and its companions, as they were when read.
    stamps: Vec<(PathBuf, Stamp)>,
    mapping: OnceLock<Mapping>,
    roles: OnceLock<Humanoid>,
    body_shape: OnceLock<BodyShape>,
    rest_bounds: OnceLock<Option<Bounds>>,
    notes: OnceLock<Result<Vec<String>>>,
    triangles: OnceLock<Arc<Vec<Triangle>>>,
    tree: OnceLock<Arc<TriangleTree>>,
    evidence: OnceLock<Evidence>,
    solids: Mutex<Vec<(Vec<Collider>, Arc<Solid>)>>,
}

impl Model {
    fn read(source: &str, builtins: Builtins) -> Result<Self> {
        let mut stamps = Vec::new();
        let Imported { document, repairs } = match source.strip_prefix(BUILTIN) {
            Some(name) => {
                let bytes = builtins(name).ok_or_else(|| {
                    fault(ErrorKind::NotFound, "nothing of that name is built in", "Check the spelling.")
                });
                Imported { document: Document::parse(&bytes.in_file(source)?, None)?, repairs: Vec::new() }
            }
            None => {
                // Before reading, so that a write during the read is seen as a change.
                stamps.push((PathBuf::from(source), stamp_of(source.as_ref())));
                crate::import::open(source.as_ref())?
            }
        };
        stamps.extend(document.companions.iter().map(|path| (path.clone(), stamp_of(path))));
        let mut character = import(&document).in_file(source)?;
        character.repairs.splice(0..0, repairs);
        let (mapping, roles, notes, triangles, evidence, solids) = Default::default();
        Ok(Self {
            source: source.to_owned(),
            document,
            character,
            stamps,
            body_shape: OnceLock::new(),
            rest_bounds: OnceLock::new(),
            mapping,
            roles,
            notes,
            triangles,
            tree: OnceLock::new(),
            evidence,
            solids,
        })
    }

    /// The file's name without its folder or extension.
    pub fn stem(&self) -> String {
        stem_of(&self.source)
    }

    /// What Auto Setup makes of it, with its reasons.
    pub fn mapping(&self) -> &Mapping {
        self.mapping.get_or_init(|| map_roles(&self.character))
    }

    /// The roles that Auto Setup gives it.
    pub fn roles(&self) -> &Humanoid {
        self.roles.get_or_init(|| self.mapping().humanoid())
    }

    /// The capsules and the ranges that Auto Setup gives it.
    pub fn body_shape(&self) -> &BodyShape {
        self.body_shape.get_or_init(|| {
            let mut rig = Rig::default();
            auto_setup(&self.character, &mut rig, &mut Keys::default()).map(|_| rig.body).unwrap_or_default()
        })
    }

    /// The box round its skin at rest. `None` if it has none.
    pub fn rest_bounds(&self) -> Option<Bounds> {
        *self.rest_bounds.get_or_init(|| self.character.body_at_rest().bounds())
    }

    /// What a user must know of a GLB that is written from it, or why none can be.
    pub fn notes_on_writing(&self) -> &Result<Vec<String>> {
        self.notes.get_or_init(|| crate::glb::notes_on_writing(&self.document))
    }

    pub fn triangles(&self) -> &[Triangle] {
        self.shared_triangles()
    }

    fn shared_triangles(&self) -> &Arc<Vec<Triangle>> {
        self.triangles.get_or_init(|| Arc::new(triangles_of(&self.character)))
    }

    /// For ray casts. It is built once, whatever scenes it is in and wherever they put it.
    pub fn tree(&self) -> &Arc<TriangleTree> {
        self.tree.get_or_init(|| Arc::new(TriangleTree::new(self.shared_triangles().clone())))
    }

    /// What its names and materials say of where it is held.
    pub fn evidence(&self) -> &Evidence {
        self.evidence.get_or_init(|| Evidence::of(&self.character))
    }

    /// The middle of the box round it.
    pub fn middle(&self) -> Option<[f32; 3]> {
        Bounds::of(self.triangles().iter().flatten().copied()).map(|bounds| bounds.centre().to_array())
    }

    /// The solid that these colliders make of it. The last few are kept.
    pub fn solid(&self, colliders: &[Collider]) -> Result<Arc<Solid>> {
        let mut solids = self.solids.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, solid)) = solids.iter().find(|entry| entry.0 == colliders) {
            return Ok(solid.clone());
        }
        let empty = || {
            fault(
                ErrorKind::Invalid,
                "its mesh is empty, so there is nothing to hold",
                "Export the prop with its triangles.",
            )
        };
        let solid = Arc::new(Solid::new(self.triangles(), colliders).ok_or_else(empty).in_file(&self.source)?);
        solids.truncate(3);
        solids.insert(0, (colliders.to_vec(), solid.clone()));
        Ok(solid)
    }

    /// The state of its files now, if that differs from when it was read.
    pub fn changed_on_disk(&self) -> Option<Vec<Stamp>> {
        let now: Vec<Stamp> = self.stamps.iter().map(|(path, _)| stamp_of(path)).collect();
        (!now.iter().eq(self.stamps.iter().map(|entry| &entry.1))).then_some(now)
    }
}

pub fn stem_of(source: &str) -> String {
    let name = source.strip_prefix(BUILTIN).unwrap_or(source);
    let stem = Path::new(name).file_stem().map_or(name.into(), |stem| stem.to_string_lossy());
    match stem.rsplit_once('.') {
        Some((name, ending)) if ending.eq_ignore_ascii_case("rig") => name.to_owned(),
        _ => stem.into_owned(),
    }
}

/// A path from the user, or from a rig in `folder`, as a project holds it: absolute, unless it is built in.
pub fn resolve(folder: &Path, source: &str) -> String {
    if source.starts_with(BUILTIN) {
        return source.to_owned();
    }
    let joined = folder.join(source);
    let joined = if joined.exists() { joined } else { folder.join(source.replace('\\', "/")) };
    absolute(&joined).to_string_lossy().into_owned()
}

/// The files that a project has read. Clones share them.
#[derive(Clone)]
pub struct Library {
    builtins: Builtins,
    models: Arc<Mutex<HashMap<String, Result<Arc<Model>>>>>,
}

impl Library {
    pub fn new(builtins: Builtins) -> Self {
        Self { builtins, models: Arc::default() }
    }

    /// A library with the same built-in models, which shares no file with this one.
    pub fn emptied(&self) -> Self {
        Self::new(self.builtins)
    }

    fn lock(&self) -> std::sync::MutexGuard<'_, HashMap<String, Result<Arc<Model>>>> {
        self.models.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// A file as it was first read. A failure is remembered too.
    pub fn get(&self, source: &str) -> Result<Arc<Model>> {
        let known = self.lock().get(source).cloned();
        known.unwrap_or_else(|| {
            let model = Model::read(source, self.builtins).map(Arc::new);
            self.lock().insert(source.to_owned(), model.clone());
            model
        })
    }

    /// Reads a file again. If that fails, the last good one stays.
    pub fn reload(&self, source: &str) -> Result<Arc<Model>> {
        let model = Arc::new(Model::read(source, self.builtins)?);
        self.lock().insert(source.to_owned(), Ok(model.clone()));
        Ok(model)
    }

    /// Lets each file that could not be read be tried again.
    pub fn forget_failures(&self) {
        self.lock().retain(|_, model| model.is_ok());
    }

    /// Every file that has been read without fault.
    pub fn loaded(&self) -> Vec<Arc<Model>> {
        self.lock().values().flatten().cloned().collect()
    }
}
