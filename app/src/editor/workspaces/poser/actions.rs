//! The Poser's longer jobs.

use std::path::PathBuf;

use rigsmith_core::internal::grip::GripHint;
use rigsmith_core::internal::model::Sided;
use rigsmith_studio::disk::walk;
use rigsmith_studio::grip_search::Region;
use rigsmith_studio::project::{MODEL_ENDINGS, Project, sift_models};

use super::{Found, State, current_side, select_grip, select_posable, sheet};
use crate::editor::session::{FileFilter, FileKind, FileQuestion, Session};
use crate::grip_batch::{self, Request, Summary};

pub const ADD_PROPS: FileQuestion = FileQuestion {
    title: "Add props",
    explanation: "glTF or FBX files, or a folder of them.",
    verb: "Add",
    kind: FileKind::ManyFiles(FileFilter::MODELS),
};

pub const BRING_GRIPS: FileQuestion = FileQuestion {
    title: "Bring grips from another rig",
    explanation: "Each is solved again for this character's hands.",
    verb: "Bring",
    kind: FileKind::OneFile(FileFilter::RIGS),
};

/// Selects a grip and brings the camera to it.
fn show(state: &mut State, session: &mut Session, grip: &str) {
    select_grip(state, session, grip);
    session.sync();
    session.enter::<State>();
}

/// Adds props. One prop of a likely size is gripped at once.
pub fn add_props(session: &mut Session, paths: Vec<PathBuf>) {
    let sources: Vec<String> = paths.iter().map(|path| path.to_string_lossy().into_owned()).collect();
    let add = move |project: &mut Project, _: &(dyn Fn(f32) -> bool + Sync)| {
        let found: Vec<_> = sources.iter().map(|source| sift_models(walk(source, &MODEL_ENDINGS))).collect();
        let notes: Vec<String> = found.iter().flat_map(|found| &found.notes).map(|note| format!("{note}.")).collect();
        let results = found.iter().flat_map(|found| &found.files).map(|file| project.add_posable(file));
        let (names, errors): (Vec<_>, Vec<_>) = results.partition(Result::is_ok);
        let errors: Vec<String> = errors.into_iter().filter_map(Result::err).map(|error| error.to_string()).collect();
        anyhow::ensure!(
            !names.is_empty() || !errors.is_empty(),
            "{}: it holds no glTF or FBX files. Choose another folder.",
            sources[0]
        );
        Ok((names.into_iter().flatten().collect::<Vec<String>>(), errors, notes))
    };
    session.work_then_with_state("Reading props", add, |state: &mut State, session, (names, errors, notes)| {
        if !errors.is_empty() {
            session.show_error(errors.join("\n"));
        }
        let Some(name) = names.first() else { return };
        select_posable(state, session, name);
        let project = &session.document.project;
        let is_likely = project
            .hand(current_side(state, session))
            .is_ok_and(|hand| project.better_size(&project.rig.posables[name], &hand).is_none());
        if names.len() == 1 && is_likely {
            find_grip(state, session, name.clone());
        }
        session.notify([vec![format!("Props added: {}.", names.len())], notes].concat().join("  "));
        session.enter::<State>();
    });
}

/// Searches for grips on a prop, in place of the selected grip if that is on this prop and hand and not approved.
pub fn find_grip(state: &mut State, session: &mut Session, posable: String) {
    find_grip_as_shown(state, session, posable, None);
}

/// The same, by a new hint if there is one. A hint is for the selected grip's hand.
pub fn find_grip_as_shown(state: &mut State, session: &mut Session, posable: String, hint: Option<GripHint>) {
    if let Some(name) = super::current_grip(state, session).filter(|_| hint.is_some()) {
        state.side = Some(session.document.project.rig.grips[&name].hand);
    }
    let side = current_side(state, session);
    let rig = &session.document.project.rig;
    let is_redone = |name: &String| {
        rig.grips.get(name).is_none_or(|grip| grip.hand == side && grip.posable == posable && !grip.approved)
    };
    let name = super::current_grip(state, session).filter(is_redone);
    let name = name.unwrap_or_else(|| {
        rigsmith_core::internal::document::unique_name(&grip_batch::default_name(&posable, side), |name| {
            !is_redone(&name.to_owned())
        })
    });
    let search = move |project: &mut Project, keep_going: &(dyn Fn(f32) -> bool + Sync)| {
        let is_shown = hint.is_some();
        if let Some(hint) = hint {
            project.show_hint(&posable, hint)?;
        }
        let fitter = project.fitter(&posable, side, project.rig.posables[&posable].gesture, None)?;
        let fits = project.find_grips(&posable, &fitter, Region::Anywhere, keep_going)?;
        let best = fits.first().map(|fit| project.store_grip(&name, &posable, &fitter, fit));
        let summary = best.map(|fit| Summary::of(project, &fitter.hand, &fit, fitter.doubts(&fit)));
        let mut notice = summary.map(|summary| format!("{name}: {}", summary.text));
        if let Some(notice) = notice.as_mut().filter(|_| is_shown) {
            // The old place of the second hand may now be the first's.
            if project.rig.grips[&name].second_hand.is_some() {
                project.add_second_hand(&name, keep_going)?;
            }
            *notice += &grip_batch::share_hint(project, &posable);
        }
        super::show_grip(&mut project.rig, &name);
        Ok((name, fits, notice.unwrap_or_default()))
    };
    session.work_then_with_state("Looking for a grip", search, |state: &mut State, session, (name, fits, notice)| {
        // The hint beside the prop is no part of the rig, so nothing else tells the fitter that it has changed.
        state.live.forget_fitter();
        show(state, session, &name);
        state.found = Some(Found { grip: name, fits, chosen: 0 });
        session.notify(notice);
    });
}

pub fn grip_all(state: &mut State, session: &mut Session) {
    let side = current_side(state, session);
    let requests: Vec<Request> = session
        .document
        .rig()
        .posables
        .keys()
        .map(|name| Request { prop: name.clone(), side, ..Request::default() })
        .collect();
    session.work_then_with_state(
        "Gripping every prop",
        move |project, keep_going| Ok(grip_batch::run(project, &requests, keep_going)),
        |state: &mut State, _, outcomes| {
            state.sheet = outcomes.into_iter().map(|outcome| sheet::Entry { outcome, pictures: Vec::new() }).collect();
        },
    );
}

pub fn mirror(session: &mut Session, name: String) {
    let mirror = move |project: &mut Project, keep_going: &(dyn Fn(f32) -> bool + Sync)| {
        let side = project.rig.grips[&name].hand.other();
        Ok(project.bring_grip(&project.clone(), &name, side, keep_going)?)
    };
    session.work_then_with_state("Mirroring the grip", mirror, |state: &mut State, session, name| {
        if let Some(name) = name {
            show(state, session, &name);
        }
    });
}

pub fn add_second_hand(session: &mut Session, name: String) {
    session.work("Placing the second hand", move |project, keep_going| {
        project.add_second_hand(&name, keep_going)?;
        super::show_grip(&mut project.rig, &name);
        Ok("The second hand follows the prop.".to_owned())
    });
}

/// Solves every grip of another rig again for this character.
pub fn bring_grips(session: &mut Session, path: PathBuf) {
    let bring = move |project: &mut Project, keep_going: &(dyn Fn(f32) -> bool + Sync)| {
        let other = Project::open(&path, project.library.clone())?;
        anyhow::ensure!(!other.rig.grips.is_empty(), "{}: it has no grips. Choose another rig.", path.display());
        let mut names = Vec::new();
        let mut errors = Vec::new();
        for (index, (name, grip)) in other.rig.grips.iter().enumerate() {
            let progress = |fraction: f32| keep_going((index as f32 + fraction) / other.rig.grips.len() as f32);
            match project.bring_grip(&other, name, grip.hand, &progress) {
                Ok(name) => names.extend(name),
                Err(error) => errors.push(error.to_string()),
            }
        }
        anyhow::ensure!(!names.is_empty(), "{}", errors.join("\n"));
        Ok((names, errors))
    };
    session.work_then_with_state("Bringing grips", bring, |state: &mut State, session, (names, errors)| {
        show(state, session, &names[0]);
        session.notify(format!("Grips brought: {}.", names.len()));
        if !errors.is_empty() {
            session.show_error(errors.join("\n"));
        }
    });
}
