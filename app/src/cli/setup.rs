use std::path::{Path, PathBuf};

use rigsmith_core::internal::document::BUILTIN;
use rigsmith_core::internal::setup::SetupReport;
use rigsmith_studio::disk::{absolute, is_same_file};
use rigsmith_studio::export::export_holding;
use rigsmith_studio::project::{Doubt, MODEL_ENDINGS, Project, RIG_SUFFIX, RigFile, is_rig_path, resolve, stem_of};
use serde_json::json;

use super::batch::{self, Report};
use super::save::{self, Edit};
use crate::builtin::library;

#[derive(clap::Args)]
#[group(skip)]
pub struct Arguments {
    /// .fbx, .glb, .gltf, .vrm or .bvh files, folders of them, or builtin:mannequin
    #[arg(required = true, value_name = "MODEL")]
    models: Vec<String>,
    /// The rig to write. Otherwise NAME.rig.json beside each model
    #[arg(short, long, value_name = "RIG")]
    output: Option<PathBuf>,
    /// Applies a role map, or the roles of another rig, to each model
    #[arg(long, value_name = "MAP")]
    roles: Option<PathBuf>,
    /// Also writes the rig's roles as a map, such as NAME.roles.json
    #[arg(long, value_name = "MAP")]
    save_roles: Option<PathBuf>,
    /// Prints one JSON object in place of the text
    #[arg(long)]
    json: bool,
}

pub fn run(arguments: &Arguments) -> anyhow::Result<()> {
    let models = source_models(&arguments.models)?;
    if arguments.output.is_some() && models.len() > 1 {
        super::wrong_usage("--output names one rig, so it takes one model");
    }
    if arguments.save_roles.is_some() && models.len() > 1 {
        super::wrong_usage("--save-roles names one map, so it takes one model");
    }
    if arguments.save_roles.as_deref().is_some_and(|map| !is_rig_path(map)) {
        super::wrong_usage("--save-roles takes a name that ends in .json");
    }
    batch::run((&models, &MODEL_ENDINGS), arguments.json, "could not be set up", |model| {
        let path = arguments.output.clone().unwrap_or_else(|| rig_beside(model));
        // As `hero.glb` and `hero.vrm` do.
        let first = models.iter().find(|other| arguments.output.is_none() && same_name(&rig_beside(other), &path));
        if let Some(first) = first.filter(|first| *first != model) {
            anyhow::bail!(
                "{model}: its rig would be {}, as that of {first} is. Set it up alone, with --output.",
                path.display()
            );
        }
        set_up(arguments, model, &path)
    })
}

fn rig_beside(model: &str) -> PathBuf {
    let name = stem_of(model) + RIG_SUFFIX;
    if model.starts_with(BUILTIN) { PathBuf::from(name) } else { Path::new(model).with_file_name(name) }
}

/// Whether two rigs would be one file, here or on a system that ignores letter case.
fn same_name(a: &Path, b: &Path) -> bool {
    a.file_name().zip(b.file_name()).is_some_and(|(a, b)| a.eq_ignore_ascii_case(b))
        && absolute(a).parent() == absolute(b).parent()
}

/// The models that are named, and those in the folders that are, less any that a search finds in an export.
fn source_models(sources: &[String]) -> anyhow::Result<Vec<String>> {
    let mut models = batch::gather(sources, &MODEL_ENDINGS);
    models.retain(|model| {
        let export = if sources.contains(model) { None } else { export_holding(model.as_ref()) };
        if let Some(export) = &export {
            eprintln!("note: {model} is passed over, as a part of the export {}", export.display());
        }
        export.is_none()
    });
    anyhow::ensure!(!models.is_empty(), "{}: it holds only exports. Choose the folder of their sources.", sources[0]);
    Ok(models)
}

/// Auto Setup on the rig at `path`, or on a new one if there is none.
fn auto_setup(model: &str, path: &Path) -> anyhow::Result<(Project, SetupReport)> {
    let library = library();
    if !absolute(path).exists() {
        return Ok(Project::import(model, library)?);
    }
    library.get(&resolve(Path::new("."), model))?;
    let mut file = RigFile::read(path)?;
    anyhow::ensure!(
        file.rig.clip_data.is_none(),
        "{}: this is an export, and it would be rewritten. Set up the model that it was made from, or give --output \
         another name.",
        path.display()
    );
    let old_model = file.rig.model.clone();
    file.move_model(model);
    let mut project = file.open(library)?;
    if !old_model.is_empty() && !is_same_file(old_model.as_ref(), project.rig.model.as_ref()) {
        project.changes.insert(0, format!("Its model was {old_model}."));
    }
    let report = project.auto_setup()?;
    Ok((project, report))
}

fn set_up(arguments: &Arguments, model: &str, path: &Path) -> anyhow::Result<Report> {
    let (project, report) = save::edit_rig(path, || {
        let (mut project, mut outcome) = auto_setup(model, path)?;
        if let Some(map) = &arguments.roles {
            let applied = project.apply_role_map(map)?;
            project.changes.push(applied.to_string());
            outcome.missing = project.auto_setup()?.missing;
        }
        Ok(Edit { project, outcome, is_to_be_saved: true })
    })?;
    if let Some(map) = &arguments.save_roles {
        project.save_role_map(map)?;
    }
    let title = format!("Wrote {}: {} roles", path.display(), project.rig.humanoid.len());
    let kept = report.kept.iter().map(|path| format!("Kept your value of {path}."));
    let problems = project.problems(&project.solver());
    let lines = project.character().repairs.iter().chain(&project.changes).chain(&report.missing).cloned().chain(kept);
    let lines = [title].into_iter().chain(lines.chain(project.with_lines(&problems)).map(|line| format!("  {line}")));
    let doubt = |doubt: Doubt| json!({ "role": doubt.role.name(), "bone": doubt.bone, "reason": doubt.reason });
    let json = json!({
        "rig": path.to_string_lossy(),
        "roles": project.rig.humanoid,
        "missing": report.missing,
        "doubts": project.doubts().into_iter().map(doubt).collect::<Vec<_>>(),
        "repairs": project.character().repairs,
        "changes": project.changes,
        "kept": report.kept,
        "problems": batch::problems_json(&project, &problems),
    });
    Ok(Report { lines: lines.collect(), json, passes: true })
}
