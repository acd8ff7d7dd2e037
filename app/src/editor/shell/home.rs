//! Where the editor keeps what is the user's and not the rig's.

use std::path::{Path, PathBuf};

#[derive(Clone)]
pub struct Home {
    pub settings: PathBuf,
    /// The folder of autosaves.
    pub recovery: PathBuf,
}

impl Home {
    /// Everything in one folder.
    pub fn at(folder: &Path) -> Self {
        Self::split(folder, folder)
    }

    fn split(config: &Path, state: &Path) -> Self {
        Self { settings: config.join("settings.json"), recovery: state.join("recovery") }
    }

    /// The folder that `RIGSMITH_HOME` names, or else the system's usual places.
    pub fn of_user() -> Option<Self> {
        if let Some(folder) = std::env::var_os("RIGSMITH_HOME").filter(|folder| !folder.is_empty()) {
            return Some(Self::at(Path::new(&folder)));
        }
        // Only Linux has a folder for state.
        let state = dirs::state_dir().or_else(dirs::data_local_dir)?;
        Some(Self::split(&dirs::config_dir()?.join("rigsmith"), &state.join("rigsmith")))
    }
}
