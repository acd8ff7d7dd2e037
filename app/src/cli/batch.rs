//! A command on many files: on all cores, with progress, and going on past a bad one.

use std::collections::HashSet;
use std::io::{IsTerminal, Write};
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};

use rayon::prelude::*;
use rigsmith_core::ErrorKind;
use rigsmith_studio::disk::{absolute, walk};
use rigsmith_studio::project::{Sifted, sift_models};
use serde_json::{Value, json};

/// What a command has to say of one file.
pub struct Report {
    pub lines: Vec<String>,
    pub json: Value,
    pub passes: bool,
}

/// The files that are named, and those with one of the endings in the folders that are, less any that
/// [`sift_models`] passes over. A folder with none stays in the list, to fail as a file does.
pub fn gather(sources: &[String], endings: &[&str]) -> Vec<String> {
    let mut files = Vec::new();
    for source in sources {
        let mut found = walk(source, endings);
        if found.len() > 1 {
            let Sifted { files, notes } = sift_models(found);
            notes.iter().for_each(|note| eprintln!("note: {note}"));
            found = files;
        }
        files.extend(if found.is_empty() { vec![source.clone()] } else { found });
    }
    let mut seen = HashSet::new();
    files.retain(|file| seen.insert(absolute(file.as_ref())));
    files
}

/// The error for a folder in which a search found nothing.
pub fn empty_folder(folder: &str, endings: &[&str]) -> anyhow::Error {
    match std::fs::read_dir(folder) {
        Ok(_) => anyhow::anyhow!("{folder}: it holds no {} files. Choose another folder.", endings.join(", ")),
        Err(error) => anyhow::anyhow!("{folder}: it cannot be searched ({error}). Check its permissions."),
    }
}

/// Prints each file's report in their order, or all of them as JSON. `failure` says what a file that does not pass did.
pub fn run(
    (files, endings): (&[String], &[&str]),
    as_json: bool,
    failure: &str,
    work: impl Fn(&String) -> anyhow::Result<Report> + Sync,
) -> anyhow::Result<()> {
    let done = AtomicUsize::new(0);
    let is_terminal = std::io::stderr().is_terminal();
    let report_on = |file: &String| {
        let result = if Path::new(file).is_dir() { Err(empty_folder(file, endings)) } else { work(file) };
        if files.len() > 1 {
            // A terminal has one line that is written over. A log has a line for each file.
            let (start, end) = if is_terminal { ("\r\x1b[K", "") } else { ("", "\n") };
            let count = done.fetch_add(1, Ordering::Relaxed) + 1;
            let _ = std::io::stderr().write_all(format!("{start}[{count}/{}] {file}{end}", files.len()).as_bytes());
        }
        result
    };
    let results: Vec<_> = files.par_iter().map(report_on).collect();
    if is_terminal && files.len() > 1 {
        eprint!("\r\x1b[K");
    }
    let failures = results.iter().filter(|result| !result.as_ref().is_ok_and(|report| report.passes)).count();
    let mut entries = Vec::new();
    for (file, result) in files.iter().zip(results) {
        let mut entry = json!({ "file": file, "ok": result.as_ref().is_ok_and(|report| report.passes) });
        match result {
            Ok(report) if as_json => entry
                .as_object_mut()
                .into_iter()
                .for_each(|fields| fields.extend(report.json.as_object().cloned().unwrap_or_default())),
            Ok(report) => report.lines.iter().for_each(|line| say!("{line}")),
            Err(error) if files.len() == 1 && !as_json => return Err(error),
            Err(error) => {
                super::fail(&error);
                entry["error"] = format!("{error:#}").into();
                let kind = error.downcast_ref().map_or(ErrorKind::Invalid, rigsmith_core::Error::kind);
                entry["errorKind"] = kind_name(kind).into();
            }
        }
        entries.push(entry);
    }
    if as_json {
        say!("{:#}", json!({ "ok": failures == 0, "files": entries }));
    }
    match (failures, files) {
        (0, _) => Ok(()),
        (_, [file]) => anyhow::bail!("{file} {failure}"),
        _ => anyhow::bail!("{failures} of {} files {failure}", files.len()),
    }
}

/// A kind's name in Rust, spelled as JSON's keys are: `outOfRange`.
fn kind_name(kind: impl std::fmt::Debug) -> String {
    let name = format!("{kind:?}");
    name[..1].to_lowercase() + &name[1..]
}

/// A rig's problems, with the line of each.
pub fn problems_json(project: &rigsmith_studio::project::Project, problems: &[rigsmith_core::Problem]) -> Value {
    let entry = |(problem, line): (&rigsmith_core::Problem, _)| {
        let severity = if problem.is_error() { "error" } else { "warning" };
        json!({ "severity": severity, "kind": kind_name(problem.kind()), "path": problem.path(), "line": line, "message": problem.message() })
    };
    problems.iter().zip(project.lines_of_problems(problems)).map(entry).collect()
}
