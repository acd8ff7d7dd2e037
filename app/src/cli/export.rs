//! `rigsmith export`.

use std::path::PathBuf;

use rigsmith_studio::export::Extras;
use rigsmith_studio::glb::Compression;

#[derive(clap::Args)]
pub struct Arguments {
    rig: PathBuf,
    /// The folder to write into
    #[arg(short, long)]
    output: PathBuf,
    /// Also write a BoneMap for Godot's humanoid profile
    #[arg(long)]
    godot_bone_map: bool,
    /// Also write a GLB that needs no runtime: every clip solved, and each grip as a clip with sockets
    #[arg(long)]
    baked_glb: bool,
    /// In that GLB, give each solved clip the place and the name of the model's own
    #[arg(long, requires = "baked_glb")]
    replace_clips: bool,
    /// Put only this clip or action in that GLB. Give it once for each
    #[arg(long = "clip", value_name = "NAME", requires = "baked_glb")]
    clips: Option<Vec<String>>,
    /// Name a VRM model .vrm and not .glb, since importers go by that
    #[arg(long)]
    keep_vrm: bool,
    /// Keep Draco, meshopt, quantization, WebP and KTX2, which not every engine reads
    #[arg(long)]
    keep_compression: bool,
}

pub fn run(arguments: Arguments) -> anyhow::Result<()> {
    let project = super::open(&arguments.rig)?;
    let extras = Extras {
        godot_bone_map: arguments.godot_bone_map,
        baked_glb: arguments.baked_glb,
        replace_clips: arguments.replace_clips,
        baked_clips: arguments.clips,
        keep_vrm: arguments.keep_vrm,
        compression: Compression::kept_if(arguments.keep_compression),
    };
    let exported = project.export_with(&arguments.output, extras, &|_| true)?;
    exported.written.iter().for_each(|path| say!("Wrote {}", path.display()));
    exported.notes.iter().chain(&project.open_findings_note(&|_| true)).for_each(|note| eprintln!("{note}"));
    Ok(())
}
