//! What a VRM's licence says against writing a changed copy of it.

use crate::project::{Model, Project};

impl Project {
    /// A sentence for the character, and for each prop, whose licence forbids changing it or passing it on.
    pub fn licence_warnings(&self) -> Vec<String> {
        let props = self.rig.posables.values().filter_map(|posable| self.library.get(&posable.model).ok());
        std::iter::once(self.model.clone()).chain(props).filter_map(|model| warning(&model)).collect()
    }
}

fn warning(model: &Model) -> Option<String> {
    let forbidden = model.character.declared.licence.as_ref()?.forbidden()?;
    let file = std::path::Path::new(&model.source).file_name()?.to_string_lossy();
    Some(format!(
        "Warning: the licence of {file} forbids {forbidden}, and what is written holds a copy of it. Ask its author \
         before you ship that."
    ))
}
