//! What is done with a path: one that a dialog asked for, or one that was dropped on the window.

use std::path::{Path, PathBuf};

use super::dialogs::{Dialog, Purpose};
use super::{Editor, Workspace, staging};
use crate::builtin::library;
use crate::core::project::{Project, RIG_SUFFIX, is_rig_path, resolve};

/// What a dropped file seems to be.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Dropped {
    Character,
    /// A character that also has clips.
    Either,
    Clips,
    Prop,
}

impl Editor {
    /// Where a dialog starts.
    pub(super) fn suggest_path(&self, purpose: Purpose) -> PathBuf {
        let Some(project) = self.session.as_ref().map(|session| &session.document.project) else {
            return self.recent_files().next().unwrap_or_default();
        };
        let beside = project.path.clone().unwrap_or_else(|| project.rig.model.clone().into());
        let folder = if beside.is_absolute() {
            crate::core::files::folder_of(&beside).to_owned()
        } else {
            std::env::current_dir().unwrap_or_default()
        };
        let name = match purpose {
            Purpose::SaveAs => project.name() + RIG_SUFFIX,
            Purpose::Export => project.name() + "-export",
            Purpose::Bake => project.name() + "-baked.glb",
            _ => String::new(),
        };
        folder.join(name)
    }

    /// Does what a path was asked for.
    pub(super) fn use_paths(&mut self, purpose: Purpose, paths: Vec<PathBuf>) {
        let Some(path) = paths.first().cloned() else { return };
        let sources: Vec<String> = paths.iter().map(|path| path.to_string_lossy().into_owned()).collect();
        let set_notice = |editor: &mut Self, notice| editor.notice = notice;
        match purpose {
            Purpose::Open | Purpose::FindModel => self.unless_unsaved(|editor| editor.open(path)),
            Purpose::SaveAs => self.save_as(&path, Box::new(|_| ())),
            Purpose::Export => {
                let extras = self.extras;
                let export = move |project: &mut Project, keep_going: &dyn Fn(f32) -> bool| {
                    let exported = project.export_with(&path, extras, keep_going)?;
                    let title = format!("Exported {}", exported.written[0].display());
                    Ok([&[title][..], &exported.notes].concat().join("  "))
                };
                self.work("Exporting", export, set_notice);
            }
            Purpose::Bake => {
                let bake = move |project: &mut Project, _: &dyn Fn(f32) -> bool| {
                    project.write_bake(&path, &crate::core::project::bake(project, &project.rig.scene, 30.0)?)?;
                    Ok(format!("Baked {}", path.display()))
                };
                self.work("Baking", bake, set_notice);
            }
            Purpose::AddClips => self.add_clips(sources),
            Purpose::AddProps => super::workspaces::poser::add_props(self, sources),
            Purpose::BringGrips => super::workspaces::poser::bring_grips(self, path),
            Purpose::OpenVisemes => super::workspaces::face::open_visemes(self, path),
            Purpose::MergeLayers => super::workspaces::layers::merge_rig(self, path),
            Purpose::AddFurniture => self.work(
                "Reading the mesh",
                move |project, _| staging::add_furniture(project, &sources[0]),
                set_notice,
            ),
        }
    }

    pub(super) fn add_clips(&mut self, sources: Vec<String>) {
        let add = move |project: &mut Project, _: &dyn Fn(f32) -> bool| {
            let known = project.rig.clips.clone();
            let (names, errors) = project.add_clip_files(&sources);
            names.iter().filter(|name| !known.contains_key(*name)).try_for_each(|name| project.fit_arm_space(name))?;
            project.rig.scene.clip = names.first().cloned().or(project.rig.scene.clip.take());
            Ok((names.len(), errors))
        };
        self.work("Adding clips", add, |editor, (count, errors)| {
            editor.notice = format!("Clips added: {count}.");
            if !errors.is_empty() {
                editor.show_error(errors.iter().map(ToString::to_string).collect::<Vec<_>>().join("\n"));
            }
        });
    }

    pub(super) fn take_dropped_files(&mut self) {
        let paths: Vec<PathBuf> =
            self.context.input(|input| input.raw.dropped_files.iter().map(|file| file.path().to_owned()).collect());
        let Some(first) = paths.first().cloned() else { return };
        let Some(project) =
            self.session.as_ref().map(|session| &session.document.project).filter(|_| !is_rig_path(&first))
        else {
            return self.use_paths(Purpose::Open, paths);
        };
        let is_demo = project.path.is_none() && project.rig.model == crate::core::rig::MANNEQUIN;
        let (count, is_posing) = (paths.len(), self.workspace == Workspace::Poser);
        let sort = move |_: &dyn Fn(f32) -> bool| {
            if first.is_dir() {
                return Ok(if is_posing { Dropped::Prop } else { Dropped::Clips });
            }
            let model = library().get(&resolve(Path::new("."), &first.to_string_lossy()))?;
            let character = &model.character;
            let is_body = !character.skins.is_empty() || !model.roles().0.is_empty();
            Ok(match (is_body, character.clips.is_empty()) {
                (_, false) if character.meshes.is_empty() || count > 1 => Dropped::Clips,
                (false, _) => Dropped::Prop,
                (true, false) if !is_demo => Dropped::Either,
                (true, _) => Dropped::Character,
            })
        };
        self.start("Reading what was dropped", sort, |editor, dropped| match dropped {
            Dropped::Character => editor.use_paths(Purpose::Open, paths),
            Dropped::Either => editor.dialog = Some(Dialog::CharacterOrClips(paths)),
            Dropped::Clips => editor.use_paths(Purpose::AddClips, paths),
            Dropped::Prop => editor.use_paths(Purpose::AddProps, paths),
        });
    }
}
