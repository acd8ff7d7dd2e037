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
        let named = |name: &str| std::env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from);
        if let Some(folder) = named("RIGSMITH_HOME") {
            return Some(Self::at(&folder));
        }
        let places = if cfg!(windows) {
            [("APPDATA", "AppData/Roaming"), ("LOCALAPPDATA", "AppData/Local")]
        } else if cfg!(target_os = "macos") {
            [("XDG_CONFIG_HOME", "Library/Application Support"), ("XDG_STATE_HOME", "Library/Application Support")]
        } else {
            [("XDG_CONFIG_HOME", ".config"), ("XDG_STATE_HOME", ".local/state")]
        };
        let [config, state] =
            places.map(|(name, usual)| named(name).or_else(|| Some(std::env::home_dir()?.join(usual))));
        Some(Self::split(&config?.join("rigsmith"), &state?.join("rigsmith")))
    }
}
