//! What is done with a path: one that a dialog asked for, or one that was dropped on the window.

use std::path::{Path, PathBuf};

use rigsmith_studio::glb::{Compression, engine_warnings};
use rigsmith_studio::import::is_motion_only;
use rigsmith_studio::project::{Project, RIG_SUFFIX, ROLE_MAP_SUFFIX, is_rig_path, resolve};

use super::Editor;
use super::dialogs::Dialog;
use crate::builtin::library;
use crate::editor::session::{ADD_CLIPS, APPLY_ROLE_MAP, FileFilter, FileKind, FileQuestion, SAVE_ROLE_MAP, Session};
use crate::editor::workspaces::{WorkspaceId, contact, poser};

const OPEN: FileQuestion = FileQuestion {
    title: "Open a character or a rig",
    explanation: "A .glb, .gltf, .vrm, .fbx, .bvh, .vrma or .rig.json file.",
    verb: "Open",
    kind: FileKind::OneFile(FileFilter {
        name: "Characters and rigs",
        extensions: &["glb", "gltf", "vrm", "fbx", "bvh", "vrma", "json"],
    }),
};

const SAVE_AS: FileQuestion = FileQuestion {
    title: "Save the rig",
    explanation: "The model stays where it is, and the rig points to it.",
    verb: "Save",
    kind: FileKind::NewRig,
};

const EXPORT: FileQuestion = FileQuestion {
    title: "Export for games",
    explanation: "A folder for the rig, its clips, the model and the props.",
    verb: "Export to Folder",
    kind: FileKind::ExportFolder,
};

const BAKE: FileQuestion = FileQuestion {
    title: "Bake the scene",
    explanation: "A GLB of the model with the solved motion added.",
    verb: "Bake",
    kind: FileKind::NewFile,
};

/// What the File menu asks for a path for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    Open,
    SaveAs,
    Export,
    Bake,
    AddClips,
    AddProps,
    SaveRoleMap,
    ApplyRoleMap,
}

impl Purpose {
    pub fn question(self) -> &'static FileQuestion {
        match self {
            Self::Open => &OPEN,
            Self::SaveAs => &SAVE_AS,
            Self::Export => &EXPORT,
            Self::Bake => &BAKE,
            Self::AddClips => &ADD_CLIPS,
            Self::AddProps => &poser::ADD_PROPS,
            Self::SaveRoleMap => &SAVE_ROLE_MAP,
            Self::ApplyRoleMap => &APPLY_ROLE_MAP,
        }
    }
}

/// What a dropped file seems to be.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Dropped {
    Character,
    /// A character that also has clips.
    Either,
    Clips,
    Prop,
    Level,
}

impl Editor {
    pub(super) fn ask_path(&mut self, purpose: Purpose) {
        self.ask(purpose.question(), self.suggest_path(purpose), move |editor, paths| editor.use_paths(purpose, paths));
    }

    /// Where a dialog starts: beside the rig or its model, or with no document at the last file.
    pub(super) fn suggest_folder(&self) -> PathBuf {
        let Some(project) = self.session.as_ref().map(|session| &session.document.project) else {
            return self.recent_files().next().unwrap_or_default();
        };
        let beside = project.path.clone().unwrap_or_else(|| project.rig.model.clone().into());
        let folder = if beside.is_absolute() {
            rigsmith_core::internal::files::folder_of(&beside).to_owned()
        } else {
            std::env::current_dir().unwrap_or_default()
        };
        // With a separator at its end, ready for a name.
        folder.join("")
    }

    pub(super) fn suggest_path(&self, purpose: Purpose) -> PathBuf {
        let folder = self.suggest_folder();
        let Some(session) = &self.session else { return folder };
        let ending = match purpose {
            Purpose::SaveAs => RIG_SUFFIX,
            Purpose::Export => "-export",
            Purpose::Bake => "-baked.glb",
            Purpose::SaveRoleMap => ROLE_MAP_SUFFIX,
            Purpose::Open | Purpose::AddClips | Purpose::AddProps | Purpose::ApplyRoleMap => return folder,
        };
        folder.join(session.document.project.name() + ending)
    }

    /// Does what a path was asked for.
    pub(super) fn use_paths(&mut self, purpose: Purpose, paths: Vec<PathBuf>) {
        let Some(path) = paths.first().cloned() else { return };

        let set_notice = |editor: &mut Self, notice| editor.notice = notice;
        match purpose {
            Purpose::Open => self.unless_unsaved(|editor| editor.open(path)),
            Purpose::SaveAs => self.save_as(&path, Box::new(|_| ())),
            Purpose::Export => {
                let extras = self.extras.clone();
                let is_current = |session: &&Session| {
                    session.last_check.as_ref().is_some_and(|check| check.revision == session.document.revision)
                };
                let checked = self.session.as_ref().filter(is_current).and_then(|session| session.last_check.as_ref());
                let checked = checked.map(|check| check.findings.clone());
                let export = move |project: &mut Project, keep_going: &(dyn Fn(f32) -> bool + Sync)| {
                    let exported = project.export_with(&path, extras, keep_going)?;
                    let title = format!("Exported {}", exported.written[0].display());
                    let findings = match checked {
                        Some(findings) => project.note_of_open(&findings),
                        None => project.open_findings_note(keep_going),
                    };
                    let findings = findings.unwrap_or_else(|| "No finding is open.".to_owned());
                    Ok(([&[title, findings][..], &exported.notes].concat().join("  "), exported.clip_report))
                };
                self.work("Exporting", export, |editor, (notice, clip_report)| {
                    editor.notice = notice;
                    // A question that is waiting for its answer comes first.
                    editor.dialog = editor.dialog.take().or(clip_report.map(Dialog::ClipReport));
                });
            }
            Purpose::Bake => {
                let bake = move |project: &mut Project, _: &(dyn Fn(f32) -> bool + Sync)| {
                    let glb = rigsmith_studio::bake::bake(project, &project.rig.scene, 30.0)?;
                    project.write_bake(&path, &glb)?;
                    let refusals = engine_warnings("the file", &glb, Compression::Decode);
                    Ok([vec![format!("Baked {}", path.display())], refusals, project.licence_warnings()]
                        .concat()
                        .join("  "))
                };
                self.work("Baking", bake, set_notice);
            }
            Purpose::AddClips => self.with_session(|session| session.add_clips(paths)),
            Purpose::AddProps => self.with_session(|session| poser::add_props(session, paths)),
            Purpose::SaveRoleMap => self.with_session(|session| session.save_role_map(path)),
            Purpose::ApplyRoleMap => self.with_session(|session| session.apply_role_map(path)),
        }
    }

    pub(super) fn take_dropped_files(&mut self) {
        let paths: Vec<PathBuf> =
            self.context.input(|input| input.raw.dropped_files.iter().map(|file| file.path().to_owned()).collect());
        let Some(first) = paths.first().cloned() else { return };
        let project = match &self.session {
            Some(_) if first.to_string_lossy().to_lowercase().ends_with(ROLE_MAP_SUFFIX) => {
                return self.use_paths(Purpose::ApplyRoleMap, paths);
            }
            Some(session) if !is_rig_path(&first) => &session.document.project,
            _ => return self.use_paths(Purpose::Open, paths),
        };
        let is_demo = project.path.is_none() && project.rig.model == rigsmith_core::internal::document::MANNEQUIN;
        let others = paths[1..].to_vec();
        let is_posing = self.workspaces.current_id == WorkspaceId::of::<poser::State>();
        let takes_levels = self.workspaces.current_id == WorkspaceId::of::<contact::State>();
        // A level is large, so the project keeps what is read of it.
        let library = if takes_levels { project.library.clone() } else { library() };
        let sort = move |_: &(dyn Fn(f32) -> bool + Sync)| {
            if first.is_dir() {
                return Ok(if is_posing { Dropped::Prop } else { Dropped::Clips });
            }
            let model = library.reload(&resolve(Path::new("."), &first.to_string_lossy()))?;
            let character = &model.character;
            let is_rigid = !character.meshes.is_empty() && character.meshes.iter().all(|mesh| mesh.skin.is_none());
            // A prop can have bones of its own, for a trigger or a lid.
            let is_body = !model.roles().joints.is_empty() || !(character.skins.is_empty() || is_rigid || is_posing);
            Ok(match (is_body, character.clips.is_empty()) {
                (_, false) if character.meshes.is_empty() => Dropped::Clips,
                (false, _) if takes_levels => Dropped::Level,
                (false, _) if is_posing => Dropped::Prop,
                (_, false) if !others.is_empty() => Dropped::Clips,
                // A pack of clips, with its character first.
                (true, true) if others.iter().any(|other| is_motion_only(other)) => Dropped::Clips,
                (false, _) => Dropped::Prop,
                (true, false) if !is_demo => Dropped::Either,
                (true, _) => Dropped::Character,
            })
        };
        self.start("Reading what was dropped", sort, |editor, dropped| match dropped {
            Dropped::Character => editor.use_paths(Purpose::Open, paths),
            Dropped::Either => editor.dialog = Some(Dialog::CharacterOrClips(paths)),
            Dropped::Clips => editor.use_paths(Purpose::AddClips, paths),
            Dropped::Level => editor.with_session(|session| contact::add_levels(session, paths)),
            Dropped::Prop => editor.use_paths(Purpose::AddProps, paths),
        });
    }
}
