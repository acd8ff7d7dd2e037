//! Writes the mannequin and every prop to a folder: `cargo run -p rigsmith-assets --example write -- FOLDER`.

use std::error::Error;
use std::path::PathBuf;
use std::{env, fs};

use rigsmith_assets::{Prop, mannequin};

fn main() -> Result<(), Box<dyn Error>> {
    let folder = PathBuf::from(env::args_os().nth(1).ok_or("usage: write FOLDER")?);
    fs::create_dir_all(&folder)?;
    fs::write(folder.join("mannequin.glb"), mannequin())?;
    for prop in Prop::ALL {
        fs::write(folder.join(format!("{}.glb", prop.name())), prop.glb())?;
    }
    Ok(())
}
