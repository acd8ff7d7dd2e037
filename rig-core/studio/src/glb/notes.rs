//! What a user must know of a GLB that is written from a document: what it takes from elsewhere, and what it lacks.

use std::collections::BTreeSet;

use rigsmith_core::internal::error::Result;
use rigsmith_core::internal::gltf::{Document, is_stand_in, list};

use super::image::{Fate, fate_of_image};
use super::mend::mend_accessors;
use super::pack::ALIGNMENT;
use super::usage::Usage;

/// A sentence for each thing to know, or the reason why no GLB can be written.
pub fn notes_on_writing(document: &Document) -> Result<Vec<String>> {
    let usage = Usage::of(document, &document.json);
    let outside = outside_notes(document, &usage);
    let images = image_notes(document);
    Ok([document.notes.clone(), outside, images, buffer_notes(document, &usage), number_notes(document)?].concat())
}

/// The files outside its folder that its buffers are read from.
pub fn outside_buffer_files(document: &Document) -> impl Iterator<Item = String> {
    document.buffer_files.iter().flatten().filter(|file| file.is_outside).map(ToString::to_string)
}

fn outside_notes(document: &Document, usage: &Usage) -> Vec<String> {
    let buffers = document.buffer_files.iter().zip(&usage.buffers).filter(|(_, usage)| !usage.read.0.is_empty());
    let images =
        (0..document.images.len()).filter(|&index| matches!(fate_of_image(document, index), Fate::Embedded(_)));
    let files = buffers.map(|(file, _)| file.as_ref()).chain(images.map(|index| document.file_of_image(index)));
    let outside: BTreeSet<String> = files.flatten().filter(|file| file.is_outside).map(ToString::to_string).collect();
    outside.iter().map(|file| note_of_outside_file(file)).collect()
}

pub fn note_of_outside_file(file: &str) -> String {
    format!("A bake or an export takes data from {file}, outside the model's folder. See that it is yours to ship.")
}

fn image_notes(document: &Document) -> Vec<String> {
    let note = |index: usize| {
        let why = match fate_of_image(document, index) {
            Fate::Embedded(_) => return None,
            Fate::Linked(why) => why.to_owned(),
            Fate::LeftOut(why) => why,
        };
        Some(format!("Image {index} {why}, so a bake or an export lacks it. Give the model a PNG or a JPEG there."))
    };
    (0..document.images.len()).filter_map(note).collect()
}

fn buffer_notes(document: &Document, usage: &Usage) -> Vec<String> {
    let mut notes = Vec::new();
    for (index, (data, usage)) in document.buffers.iter().zip(&usage.buffers).enumerate() {
        // Padding is no loss.
        let is_data = |gap: &&[u8]| gap.len() >= ALIGNMENT && gap.iter().any(|&byte| byte != 0);
        let unused: usize = usage.read.gaps(data.len()).map(|gap| &data[gap]).filter(is_data).map(<[u8]>::len).sum();
        if unused > 0 {
            let place = document.buffer_files[index].as_ref().map_or(format!("buffer {index}"), ToString::to_string);
            notes.push(format!("Nothing uses {unused} bytes of {place}, so a bake or an export leaves them out."));
        }
    }
    for (index, buffer) in list(&document.json["buffers"]).iter().enumerate() {
        if is_stand_in(buffer) && buffer["uri"].is_string() {
            notes.push(format!(
                "Buffer {index} is a plain copy of compressed data. A bake or an export leaves it out, so one that \
                 keeps the compression needs a loader that reads meshopt."
            ));
        }
    }
    notes.extend(usage.broken_views.iter().map(|view| {
        format!("Buffer view {view} points outside its data, so a bake or an export lacks it. Export the model again.")
    }));
    notes
}

fn number_notes(document: &Document) -> Result<Vec<String>> {
    let attributes: BTreeSet<String> = mend_accessors(document)?.into_iter().map(|mended| mended.attribute).collect();
    let note = |name| format!("Its {name} data has numbers that are not finite, which a bake or an export replaces.");
    Ok(attributes.into_iter().map(note).collect())
}
