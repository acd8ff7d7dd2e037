use std::path::{Path, PathBuf};

use crate::builtin::library;
use crate::core::project::{Project, RIG_SUFFIX, stem_of};
use crate::core::rig::BUILTIN;

#[derive(clap::Args)]
#[group(skip)]
pub struct Arguments {
    /// .glb, .gltf or .vrm files, or builtin:mannequin
    #[arg(required = true, value_name = "MODEL")]
    models: Vec<String>,
    /// The rig to write. Otherwise NAME.rig.json beside each model
    #[arg(short, long, value_name = "RIG")]
    output: Option<PathBuf>,
}

pub fn run(arguments: &Arguments) -> anyhow::Result<()> {
    if let [model] = &arguments.models[..] {
        return set_up(model, arguments.output.as_deref());
    }
    if arguments.output.is_some() {
        super::wrong_usage("--output names one rig, so it takes one model");
    }
    let failures = arguments
        .models
        .iter()
        .filter_map(|model| set_up(model, None).err())
        .inspect(|error| _ = super::fail(error))
        .count();
    anyhow::ensure!(failures == 0, "{failures} of {} models could not be set up", arguments.models.len());
    Ok(())
}

fn set_up(model: &str, output: Option<&Path>) -> anyhow::Result<()> {
    let name = stem_of(model) + RIG_SUFFIX;
    let beside = if model.starts_with(BUILTIN) { PathBuf::from(name) } else { Path::new(model).with_file_name(name) };
    let path = output.unwrap_or(&beside);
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
    say!("Wrote {}: {} roles", path.display(), project.rig.humanoid.len());
    let kept = report.kept.iter().map(|path| format!("Kept your value of {path}."));
    let problems = project.problems(&project.solver());
    let lines = project.character().repairs.iter().chain(&project.changes).chain(&report.missing).cloned().chain(kept);
    lines.chain(project.with_lines(&problems)).for_each(|line| say!("  {line}"));
    Ok(())
}
