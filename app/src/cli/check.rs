use std::path::Path;

use rigsmith_studio::project::{Project, RIG_SUFFIX};
use serde_json::json;

use super::batch::{self, Report};
use crate::builtin::library;

#[derive(clap::Args)]
#[group(skip)]
pub struct Arguments {
    /// Rig files, or folders of them
    #[arg(required = true, value_name = "RIG")]
    rigs: Vec<String>,
    /// Prints one JSON object in place of the text
    #[arg(long)]
    json: bool,
}

pub fn run(arguments: &Arguments) -> anyhow::Result<()> {
    let rigs = batch::gather(&arguments.rigs, &[RIG_SUFFIX]);
    batch::run((&rigs, &[RIG_SUFFIX]), arguments.json, "did not pass the check", |file| check(file))
}

fn check(file: &str) -> anyhow::Result<Report> {
    let project = Project::open(Path::new(file), library())?;
    let solver = project.solver();
    let problems = project.problems(&solver);
    let findings = project.check(&solver, &|_| true)?;
    let errors = problems.iter().filter(|problem| problem.is_error()).count();
    let counts = [(errors, "error"), (problems.len() - errors, "warning"), (findings.len(), "finding")];
    let counts = counts.map(|(count, word)| format!("{count} {word}{}", if count == 1 { "" } else { "s" }));
    let mut lines = vec![format!("{file}: {}", counts.join(", "))];
    let severities = problems.iter().map(|problem| if problem.is_error() { "error" } else { "warning" });
    lines.extend(severities.zip(project.with_lines(&problems)).map(|(severity, line)| format!("  {severity}: {line}")));
    lines.extend(findings.iter().map(|finding| format!("  {finding}. See {}.", finding.path)));
    let json = json!({ "problems": batch::problems_json(&project, &problems), "findings": rigsmith_core::internal::document::to_value(&findings) });
    Ok(Report { lines, json, passes: errors == 0 && findings.is_empty() })
}
