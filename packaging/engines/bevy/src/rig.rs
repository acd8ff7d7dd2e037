//! An export as an asset.

use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering};

use bevy_asset::io::Reader;
use bevy_asset::{Asset, AssetLoader, AssetPath, LoadContext};
use bevy_reflect::TypePath;
use rigsmith_core::Solver;

/// An exported `NAME.rig.json`, with the clip data beside it.
///
/// An export that cannot be used loads too, and holds its error. That way Bevy goes on watching both of its files.
#[derive(Asset, TypePath, Debug)]
pub struct Rig {
    solver: Result<Solver, RigError>,
    path: AssetPath<'static>,
    /// Different for each load of any rig.
    pub(crate) revision: u64,
}

/// Why an export cannot be used: the file, the cause and the mend.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{file}: {cause}. {mend}")]
pub struct RigError {
    file: AssetPath<'static>,
    cause: String,
    mend: String,
}

impl RigError {
    fn in_file(file: &AssetPath<'static>, error: &rigsmith_core::Error) -> Self {
        Self { file: file.clone(), cause: error.cause().to_owned(), mend: error.mend().to_owned() }
    }
}

impl Rig {
    /// What its characters share. It has the names of the rig's actions, grips and bones.
    ///
    /// # Errors
    /// When the export is damaged, lacks its clip data or is of a newer version. The plug-in has logged that.
    pub fn solver(&self) -> Result<&Solver, &RigError> {
        self.solver.as_ref()
    }

    /// The rig file.
    pub fn path(&self) -> &AssetPath<'static> {
        &self.path
    }

    /// The glTF file of a grip's prop.
    pub fn prop_path(&self, grip: &str) -> Option<AssetPath<'static>> {
        Some(beside(&self.path, self.solver().ok()?.grip_prop_file(grip)?))
    }
}

/// The name is not parsed as an asset path, in which a `#` would start a label.
fn beside(rig: &AssetPath<'static>, name: &str) -> AssetPath<'static> {
    rig.resolve_embed(&AssetPath::from_path(Path::new(name)))
}

#[derive(Default, TypePath)]
pub struct RigLoader;

impl AssetLoader for RigLoader {
    type Asset = Rig;
    type Settings = ();
    type Error = std::io::Error;

    async fn load(&self, reader: &mut dyn Reader, _: &(), context: &mut LoadContext<'_>) -> std::io::Result<Rig> {
        static LOADS: AtomicU64 = AtomicU64::new(0);
        let mut rig = Vec::new();
        reader.read_to_end(&mut rig).await?;
        let solver = load_solver(&rig, context).await;
        Ok(Rig { solver, path: context.path().clone(), revision: LOADS.fetch_add(1, Ordering::Relaxed) })
    }

    fn extensions(&self) -> &[&str] {
        &["rig.json"]
    }
}

async fn load_solver(rig: &[u8], context: &mut LoadContext<'_>) -> Result<Solver, RigError> {
    let name = Solver::clip_data_file(rig).map_err(|error| RigError::in_file(context.path(), &error))?;
    let file = beside(context.path(), &name);
    let clip_data = context.read_asset_bytes(file.clone()).await.map_err(|error| RigError {
        file: file.clone(),
        cause: format!("the clip data cannot be read ({error})"),
        mend: "Copy the export's whole folder, or export again.".to_owned(),
    })?;
    let solver = Solver::from_export(rig, &clip_data).map_err(|error| RigError::in_file(&file, &error))?;
    // Here it is off the main thread, so a first `play` does not hold a frame up.
    solver.prepare();
    Ok(solver)
}
