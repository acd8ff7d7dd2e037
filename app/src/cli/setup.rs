use std::path::{Path, PathBuf};

use serde_json::json;

use super::batch::{self, Report};
use crate::builtin::library;
use crate::core::project::{Project, RIG_SUFFIX, stem_of};
use crate::core::rig::BUILTIN;

const MODELS: [&str; 3] = [".glb", ".gltf", ".vrm"];

#[derive(clap::Args)]
#[group(skip)]
pub struct Arguments {
    /// .glb, .gltf or .vrm files, folders of them, or builtin:mannequin
    #[arg(required = true, value_name = "MODEL")]
    models: Vec<String>,
    /// The rig to write. Otherwise NAME.rig.json beside each model
    #[arg(short, long, value_name = "RIG")]
    output: Option<PathBuf>,
    /// Prints one JSON object in place of the text
    #[arg(long)]
    json: bool,
}

pub fn run(arguments: &Arguments) -> anyhow::Result<()> {
    let models = batch::gather(&arguments.models, &MODELS);
    if arguments.output.is_some() && models.len() > 1 {
        super::wrong_usage("--output names one rig, so it takes one model");
    }
    batch::run((&models, &MODELS), arguments.json, "could not be set up", |model| {
        let path = arguments.output.clone().unwrap_or_else(|| rig_beside(model));
        // As `hero.glb` and `hero.vrm` do.
        let first = models.iter().find(|other| arguments.output.is_none() && rig_beside(other) == path);
        if let Some(first) = first.filter(|first| *first != model) {
            anyhow::bail!(
                "{model}: its rig would be {}, as that of {first} is. Set it up alone, with --output.",
                path.display()
            );
        }
        set_up(model, &path)
    })
}

fn rig_beside(model: &str) -> PathBuf {
    let name = stem_of(model) + RIG_SUFFIX;
    if model.starts_with(BUILTIN) { PathBuf::from(name) } else { Path::new(model).with_file_name(name) }
}

fn set_up(model: &str, path: &Path) -> anyhow::Result<Report> {
    let (mut project, report) = if path.exists() {
        let library = library();
        library.get(&crate::core::project::resolve(Path::new("."), model))?;
        let mut project = Project::open_with_model(path, Some(model), library)?;
        let report = project.auto_setup()?;
        (project, report)
    } else {
        Project::import(model, library())?
    };
    project.save(path)?;
    let title = format!("Wrote {}: {} roles", path.display(), project.rig.humanoid.len());
    let kept = report.kept.iter().map(|path| format!("Kept your value of {path}."));
    let problems = project.problems(&project.solver());
    let lines = project.character().repairs.iter().chain(&project.changes).chain(&report.missing).cloned().chain(kept);
    let lines = [title].into_iter().chain(lines.chain(project.with_lines(&problems)).map(|line| format!("  {line}")));
    let json = json!({
        "rig": path.to_string_lossy(),
        "roles": project.rig.humanoid,
        "missing": report.missing,
        "repairs": project.character().repairs,
        "changes": project.changes,
        "kept": report.kept,
        "problems": batch::problems_json(&project, &problems),
    });
    Ok(Report { lines: lines.collect(), json, passes: true })
}
