//! The files behind a model's textures, each read once, and the account of those that were found and lost.

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use image::DynamicImage;
use rigsmith_core::internal::files::read;
use rigsmith_core::internal::model::Alpha;
use ufbx::{Scene, Texture};

use super::picture::{Encoded, Picture};
use super::texture_search::{TextureSearch, file_name};
use super::{Output, quoted};
use crate::disk::real_path;
use crate::glb::note_of_outside_file;

/// Over all the textures that have to be decoded: as many as 32 of 4096 by 4096 have.
const MAX_DECODED_PIXELS: usize = 1 << 29;

/// The file behind a texture. Several textures can share one.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum FileId {
    Named(u32),
    /// Embedded in this texture, with no name.
    Nameless(u32),
}

pub fn file_of(texture: &Texture) -> FileId {
    if texture.has_file { FileId::Named(texture.file_index) } else { FileId::Nameless(texture.element.typed_id) }
}

/// What the document must remember of its textures' files.
#[derive(Default)]
pub struct Account {
    pub companions: Vec<PathBuf>,
    /// For whoever bakes or exports it.
    pub notes: Vec<String>,
}

pub struct TextureFiles<'a> {
    scene: &'a Scene,
    search: TextureSearch,
    /// Those that have been asked for. `None` for one that cannot be used.
    pictures: HashMap<FileId, Option<Rc<Picture>>>,
    /// The textures of the materials that are shown.
    expected: Vec<&'a Texture>,
    decoded_pixels: usize,
    lost: Vec<Loss>,
    repairs: Vec<String>,
    account: Account,
}

struct Loss {
    name: String,
    /// A phrase that follows the name.
    why: String,
}

/// The path that a texture's file had, or else the texture's own name.
fn path_of(texture: &Texture) -> &str {
    let names = [&texture.relative_filename, &texture.absolute_filename, &texture.element.name];
    names.into_iter().map(|name| &**name).find(|name| !name.is_empty()).unwrap_or_default()
}

pub fn name_of(texture: &Texture) -> &str {
    file_name(path_of(texture))
}

impl<'a> TextureFiles<'a> {
    pub fn new(scene: &'a Scene, model: &Path) -> Self {
        let (pictures, expected, lost, repairs, account) = Default::default();
        Self { scene, search: TextureSearch::new(model), pictures, expected, decoded_pixels: 0, lost, repairs, account }
    }

    /// Notes a material's textures, so that those that find no use can be named.
    pub fn expect(&mut self, material: &'a ufbx::Material) {
        self.expected.extend(material.textures.iter().flat_map(|slot| &slot.texture.file_textures));
    }

    /// Whether a texture has been asked for, and could be used.
    pub fn has(&self, texture: Option<&Texture>) -> bool {
        texture.and_then(|texture| self.pictures.get(&file_of(texture))).is_some_and(Option::is_some)
    }

    /// The file's own bytes, if glTF takes them.
    pub fn as_it_is(&mut self, texture: &Texture) -> Option<Encoded> {
        let picture = self.picture(texture)?;
        Some(Encoded { media_type: picture.gltf_type()?, bytes: picture.bytes.clone(), alpha: Alpha::Opaque })
    }

    pub fn decode(&mut self, texture: &Texture) -> Option<DynamicImage> {
        let picture = self.picture(texture)?;
        self.decoded_pixels += picture.pixel_count;
        if self.decoded_pixels > MAX_DECODED_PIXELS {
            self.lose(texture, format!("is past the limit of {MAX_DECODED_PIXELS} pixels to convert"));
            return None;
        }
        picture.decode().map_err(|why| self.lose(texture, why)).ok()
    }

    fn picture(&mut self, texture: &Texture) -> Option<Rc<Picture>> {
        if let Some(known) = self.pictures.get(&file_of(texture)) {
            return known.clone();
        }
        let picture = self.read(texture).map_err(|why| self.lose(texture, why)).ok().map(Rc::new);
        self.pictures.insert(file_of(texture), picture.clone());
        picture
    }

    fn lose(&mut self, texture: &Texture, why: String) {
        self.pictures.insert(file_of(texture), None);
        self.lost.push(Loss { name: name_of(texture).to_owned(), why });
    }

    /// The embedded image, or else the first of the files that could be it that is an image.
    fn read(&mut self, texture: &Texture) -> Result<Picture, String> {
        let name = name_of(texture);
        let mut failure = None;
        let shared = self.scene.texture_files.get(texture.file_index as usize).map(|file| &*file.content);
        if let Some(content) = [&*texture.content].into_iter().chain(shared).find(|content| !content.is_empty()) {
            match Picture::new(content.to_vec(), name) {
                Ok(picture) => return Ok(picture),
                Err(why) => failure = Some(why),
            }
        }
        for path in self.search.candidates(path_of(texture)) {
            self.account.companions.push(path.clone());
            let bytes = read(&path).map_err(|error| format!("cannot be used: {}", error.cause()));
            match bytes.and_then(|bytes| Picture::new(bytes, &path.to_string_lossy())) {
                Ok(picture) => {
                    self.note_found(name, &path);
                    return Ok(picture);
                }
                Err(why) => failure = failure.or(Some(why)),
            }
        }
        // So that the model is read again once the file is put there.
        self.account.companions.push(self.search.folder.join(name));
        Err(failure.unwrap_or_else(|| "is missing".to_owned()))
    }

    fn note_found(&mut self, name: &str, path: &Path) {
        let found = path.file_name().unwrap_or_default().to_string_lossy();
        if found.to_lowercase() != name.to_lowercase() {
            self.repairs.push(format!("The texture \"{name}\" is taken from \"{found}\"."));
        }
        let real = real_path(path);
        if !real.starts_with(real_path(&self.search.folder)) {
            self.account.notes.push(note_of_outside_file(&format!("\"{name}\" ({})", real.display())));
        }
    }

    pub fn finish(mut self, output: &mut Output) -> Account {
        output.repairs.append(&mut self.repairs);
        for Loss { name, why } in &self.lost {
            output.repairs.push(format!("The texture \"{name}\" {why}; the material does without it."));
        }
        let unused = self.expected.iter().filter(|texture| !self.pictures.contains_key(&file_of(texture)));
        let unused = Vec::from_iter(unused.map(|texture| name_of(texture)).collect::<BTreeSet<_>>());
        if !unused.is_empty() {
            output.repairs.push(format!("Textures of kinds that are not read are left out: {}.", quoted(&unused)));
        }
        if !self.lost.is_empty() {
            let names: Vec<&str> = self.lost.iter().map(|loss| &*loss.name).collect();
            let mend = "Put them beside the model, or embed them when you export it.";
            self.account.notes.push(format!("A bake or an export lacks these textures: {}. {mend}", quoted(&names)));
        }
        self.account
    }
}
