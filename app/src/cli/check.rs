use std::path::Path;

use rigsmith_core::internal::document::to_value;
use rigsmith_studio::check::Finding;
use rigsmith_studio::project::{Project, RIG_SUFFIX};
use serde_json::json;

use super::batch::{self, Report};
use super::save::{Edit, edit_rig};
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
    /// Fails on every finding that has not been accepted
    #[arg(long)]
    strict: bool,
    /// Writes keys into the rig for each finding that keys can clear, and reports what is left
    #[arg(long)]
    fix: bool,
}

pub fn run(arguments: &Arguments) -> anyhow::Result<()> {
    let rigs = batch::gather(&arguments.rigs, &[RIG_SUFFIX]);
    batch::run((&rigs, &[RIG_SUFFIX]), arguments.json, "did not pass the check", |file| check(file, arguments))
}

struct Findings {
    open: Vec<Finding>,
    accepted: Vec<Finding>,
}

impl Findings {
    fn of(project: &Project) -> anyhow::Result<Self> {
        let all = project.check(&project.solver(), &|_| true)?.into_iter();
        let (accepted, open) = all.partition(|finding| finding.is_accepted(&project.rig.accepted));
        Ok(Self { open, accepted })
    }
}

fn check(file: &str, arguments: &Arguments) -> anyhow::Result<Report> {
    let attempt = || {
        let mut project = Project::open(Path::new(file), library())?;
        let (findings, before) = (Findings::of(&project)?, project.rig.corrections.clone());
        if arguments.fix {
            project.fix(&findings.open, &|_| true)?;
        }
        let found = findings.open.len();
        let is_to_be_saved = project.rig.corrections != before;
        let left = if is_to_be_saved { Findings::of(&project)? } else { findings };
        Ok(Edit { project, outcome: (found, left), is_to_be_saved })
    };
    let (project, (found, findings)) = edit_rig(Path::new(file), attempt)?;
    let Findings { open, accepted } = findings;
    let fixed = found.saturating_sub(open.len());
    let problems = project.problems(&project.solver());
    let errors = problems.iter().filter(|problem| problem.is_error()).count();
    let counts = [(errors, "error"), (problems.len() - errors, "warning"), (open.len(), "finding")];
    let mut counts =
        Vec::from(counts.map(|(count, word)| format!("{count} {word}{}", if count == 1 { "" } else { "s" })));
    counts.extend((!accepted.is_empty()).then(|| format!("{} accepted", accepted.len())));
    counts.extend(arguments.fix.then(|| format!("{fixed} fixed")));
    let mut lines = vec![format!("{file}: {}", counts.join(", "))];
    let severities = problems.iter().map(|problem| if problem.is_error() { "error" } else { "warning" });
    lines.extend(severities.zip(project.with_lines(&problems)).map(|(severity, line)| format!("  {severity}: {line}")));
    lines.extend(open.iter().map(|finding| format!("  {finding}. See {}.", finding.path)));
    let mut json = json!({
        "problems": batch::problems_json(&project, &problems),
        "findings": to_value(&open),
        "accepted": to_value(&accepted),
    });
    if arguments.fix {
        json["fixed"] = fixed.into();
    }
    let passes = errors == 0 && open.iter().all(|finding| finding.strict_only && !arguments.strict);
    Ok(Report { lines, json, passes })
}
