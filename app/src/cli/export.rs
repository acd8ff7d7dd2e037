//! `rigsmith export`.

use std::path::PathBuf;

use rigsmith_studio::clip_compression::{ClipReport, Report, Tolerance};
use rigsmith_studio::export::{Exported, Extras};
use rigsmith_studio::glb::Compression;
use serde_json::{Value, json};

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
    /// Keep the compression of meshes and textures (Draco, meshopt, quantization, WebP and KTX2), which not every engine
    /// reads. For clips, see --compress
    #[arg(long)]
    keep_compression: bool,
    /// Compress the clip data, and list each clip's size and worst error. Meshes and textures are not affected
    #[arg(long)]
    compress: bool,
    /// How far --compress may move a point 3 cm from any joint, in millimetres [default: 0.5]
    #[arg(long, value_name = "MM", requires = "compress", allow_negative_numbers = true)]
    tolerance: Option<Tolerance>,
    /// Prints JSON for scripts
    #[arg(long)]
    json: bool,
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
        clip_tolerance: arguments.compress.then(|| arguments.tolerance.unwrap_or_default()),
    };
    let mut exported = project.export_with(&arguments.output, extras, &|_| true)?;
    exported.notes.extend(project.open_findings_note(&|_| true));
    if arguments.json {
        say!("{:#}", as_json(&exported));
        return Ok(());
    }
    exported.written.iter().for_each(|path| say!("Wrote {}", path.display()));
    exported.clip_report.iter().for_each(|report| say!("{report}"));
    exported.notes.iter().for_each(|note| eprintln!("{note}"));
    Ok(())
}

fn as_json(exported: &Exported) -> Value {
    let written: Vec<_> = exported.written.iter().map(|path| path.to_string_lossy()).collect();
    let compression = exported.clip_report.as_ref().map(report_as_json);
    json!({ "written": written, "notes": exported.notes, "clipCompression": compression })
}

fn report_as_json(report: &Report) -> Value {
    let clip = |clip: &ClipReport| {
        json!({
            "name": clip.name,
            "bytes": clip.bytes,
            "exactBytes": clip.exact_bytes,
            "errorMillimetres": clip.error_millimetres.unwrap_or(0.0),
            "exact": clip.error_millimetres.is_none(),
        })
    };
    json!({
        "toleranceMillimetres": report.tolerance.millimetres(),
        "bytes": report.bytes,
        "exactBytes": report.exact_bytes,
        "errorMillimetres": report.error_millimetres(),
        "clips": report.clips.iter().map(clip).collect::<Vec<_>>(),
    })
}
