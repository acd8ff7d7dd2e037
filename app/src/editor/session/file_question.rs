//! What a file dialog asks for.

pub struct FileQuestion {
    pub title: &'static str,
    pub explanation: &'static str,
    /// The label of the button that answers.
    pub verb: &'static str,
    pub kind: FileKind,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum FileKind {
    OneFile(FileFilter),
    ManyFiles(FileFilter),
    NewFile,
    /// A new file, which is given the suffix of a rig if it lacks it.
    NewRig,
    /// A folder, together with the options of an export.
    ExportFolder,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct FileFilter {
    pub name: &'static str,
    pub extensions: &'static [&'static str],
}

impl FileFilter {
    pub const MODELS: Self = Self { name: "Models", extensions: &["glb", "gltf", "vrm", "fbx"] };
    pub const MODELS_AND_CLIPS: Self =
        Self { name: "Models and clips", extensions: &["glb", "gltf", "vrm", "fbx", "bvh", "vrma"] };
    pub const RIGS: Self = Self { name: "Rigs", extensions: &["json"] };
}
