//! What a user must know of a GLB that is written from a document: what it takes from elsewhere, and what it lacks.

use std::collections::BTreeSet;

use super::document::is_stand_in;
use super::finite::mend_accessors;
use super::image::Fate;
use super::pack::ALIGNMENT;
use super::usage::Usage;
use super::{Document, list};
use crate::error::Result;

impl Document {
    /// A sentence for each thing to know, or the reason why no GLB can be written.
    pub fn notes_on_writing(&self) -> &Result<Vec<String>> {
        self.notes.get_or_init(|| {
            let usage = Usage::of(self, &self.json);
            Ok([self.outside_notes(&usage), self.image_notes(), self.buffer_notes(&usage), self.number_notes()?]
                .concat())
        })
    }

    /// The files outside its folder that its buffers are read from.
    pub fn outside_buffer_files(&self) -> impl Iterator<Item = String> {
        self.buffer_files.iter().flatten().filter(|file| file.is_outside).map(ToString::to_string)
    }

    fn outside_notes(&self, usage: &Usage) -> Vec<String> {
        let buffers = self.buffer_files.iter().zip(&usage.buffers).filter(|(_, usage)| !usage.read.0.is_empty());
        let images = (0..self.images.len()).filter(|&index| matches!(self.fate_of_image(index), Fate::Embedded(_)));
        let files = buffers.map(|(file, _)| file.as_ref()).chain(images.map(|index| self.file_of_image(index)));
        let outside: BTreeSet<String> =
            files.flatten().filter(|file| file.is_outside).map(ToString::to_string).collect();
        let note = |file| {
            format!(
                "A bake or an export takes data from {file}, outside the model's folder. See that it is yours to ship."
            )
        };
        outside.into_iter().map(note).collect()
    }

    fn image_notes(&self) -> Vec<String> {
        let note = |index: usize| {
            let why = match self.fate_of_image(index) {
                Fate::Embedded(_) => return None,
                Fate::Linked(why) => why.to_owned(),
                Fate::LeftOut(why) => why,
            };
            Some(format!("Image {index} {why}, so a bake or an export lacks it. Give the model a PNG or a JPEG there."))
        };
        (0..self.images.len()).filter_map(note).collect()
    }

    fn buffer_notes(&self, usage: &Usage) -> Vec<String> {
        let mut notes = Vec::new();
        for (index, (data, usage)) in self.buffers.iter().zip(&usage.buffers).enumerate() {
            // Padding is no loss.
            let is_data = |gap: &&[u8]| gap.len() >= ALIGNMENT && gap.iter().any(|&byte| byte != 0);
            let unused: usize =
                usage.read.gaps(data.len()).map(|gap| &data[gap]).filter(is_data).map(<[u8]>::len).sum();
            if unused > 0 {
                let place = self.buffer_files[index].as_ref().map_or(format!("buffer {index}"), ToString::to_string);
                notes.push(format!("Nothing uses {unused} bytes of {place}, so a bake or an export leaves them out."));
            }
        }
        for (index, buffer) in list(&self.json["buffers"]).iter().enumerate() {
            if is_stand_in(buffer) && buffer["uri"].is_string() {
                notes.push(format!(
                    "Buffer {index} is a plain copy of compressed data. A bake or an export leaves it out, and needs a \
                     loader that reads meshopt."
                ));
            }
        }
        notes.extend(usage.broken_views.iter().map(|view| {
            format!(
                "Buffer view {view} points outside its data, so a bake or an export lacks it. Export the model again."
            )
        }));
        notes
    }

    fn number_notes(&self) -> Result<Vec<String>> {
        let attributes: BTreeSet<String> = mend_accessors(self)?.into_iter().map(|mended| mended.attribute).collect();
        let note =
            |name| format!("Its {name} data has numbers that are not finite, which a bake or an export replaces.");
        Ok(attributes.into_iter().map(note).collect())
    }
}
