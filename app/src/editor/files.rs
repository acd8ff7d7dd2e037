//! Opening, saving and exporting, and files that are dropped on the window.

use std::path::{Path, PathBuf};

use eframe::egui;

use super::dialogs::{Dialog, Purpose};
use super::{Document, Editor, Player, Session, Workspace, staging, watch};
use crate::builtin::library;
use crate::core::project::{Project, RIG_SUFFIX, is_rig_path, resolve};
use crate::core::rig::SavedCamera;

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
    pub(super) fn open(&mut self, path: PathBuf) {
        let label = format!("Opening {}", path.file_name().unwrap_or_default().to_string_lossy());
        let load = move |_: &dyn Fn(f32) -> bool| {
            if is_rig_path(&path) {
                return Ok((Document::new(Project::open(&path, library())?), "Opened.".to_owned()));
            }
            let (mut project, report) = Project::import(&path.to_string_lossy(), library())?;
            project.rig.scene.clip = staging::first_clip(&project);
            let notice = format!("Auto Setup found {} roles. {}", project.rig.humanoid.len(), report.missing.join(" "));
            Ok((Document::new(project), notice))
        };
        self.start(label, load, |editor, (document, notice)| {
            editor.begin(document, Workspace::Setup);
            editor.notice = notice;
        });
    }

    pub(super) fn open_demo(&mut self) {
        self.start(
            "Making the demo scene",
            |keep_going| Ok(Document::new(staging::demo(keep_going)?)),
            |editor, document| {
                editor.begin(document, Workspace::Hold);
                editor.session.iter_mut().for_each(|session| session.player.start_sweep());
                editor.notice =
                    "Drag the look target. Drop a .glb, .gltf or .vrm file here to set up your own character."
                        .to_owned();
            },
        );
    }

    fn begin(&mut self, document: Document, workspace: Workspace) {
        let Some(player) = Player::new(&document) else { return };
        let camera = document.project.rig.scene.camera.clone();
        self.session = Some(Session {
            watcher: watch::Watcher::new(document.project.library.clone(), self.context.clone()),
            document,
            player,
            selected_bone: None,
            picking: None,
            handle: None,
            search: String::new(),
            setup: Default::default(),
            poser: Default::default(),
            contact: Default::default(),
            motion: Default::default(),
            face: Default::default(),
            layers: Default::default(),
            requests: Vec::new(),
        });
        self.enter(workspace);
        self.view.restore(camera);
    }

    /// Does something that would drop the document, after asking about any unsaved work.
    pub(super) fn unless_unsaved(&mut self, then: impl FnOnce(&mut Self) + 'static) {
        self.session.iter_mut().for_each(|session| session.document.end_step());
        if self.session.as_ref().is_some_and(|session| session.document.is_changed()) {
            self.dialog = Some(Dialog::Unsaved(Box::new(then)));
        } else {
            then(self);
        }
    }

    pub(super) fn guard_closing(&mut self) {
        let is_changed = self.session.as_ref().is_some_and(|session| session.document.is_changed());
        if is_changed && !self.may_close && self.context.input(|input| input.viewport().close_requested()) {
            self.context.send_viewport_cmd(egui::ViewportCommand::CancelClose);
            self.unless_unsaved(Self::quit);
        }
    }

    pub(super) fn quit(&mut self) {
        self.may_close = true;
        self.context.send_viewport_cmd(egui::ViewportCommand::Close);
    }

    /// Saves where the rig came from, or asks where. True once it is saved.
    pub(super) fn save(&mut self) -> bool {
        match self.session.as_ref().and_then(|session| session.document.project.path.clone()) {
            Some(path) => self.save_as(&path),
            None => {
                self.ask_path(Purpose::SaveAs);
                false
            }
        }
    }

    pub(super) fn save_as(&mut self, path: &Path) -> bool {
        let Some(session) = &mut self.session else { return false };
        let (document, camera) = (&mut session.document, self.view.camera);
        document.end_step();
        let (yaw, pitch) = (camera.yaw.to_degrees(), camera.pitch.to_degrees());
        document.rig().scene.camera = Some(SavedCamera {
            target: camera.target.to_array(),
            yaw,
            pitch,
            distance: camera.distance,
            ..Default::default()
        });
        document.absorb();
        match document.project.save(path) {
            Ok(()) => {
                document.mark_saved();
                self.notice = format!("Saved {}", path.display());
                true
            }
            Err(error) => {
                self.show_error(error.to_string());
                false
            }
        }
    }

    /// Where a dialog starts.
    pub(super) fn suggest_path(&self, purpose: Purpose) -> String {
        let Some(project) = self.session.as_ref().map(|session| &session.document.project) else {
            return String::new();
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
        folder.join(name).to_string_lossy().into_owned()
    }

    /// Does what a path was asked for.
    pub(super) fn use_paths(&mut self, purpose: Purpose, paths: Vec<PathBuf>) {
        let Some(path) = paths.first().cloned() else { return };
        let sources: Vec<String> = paths.iter().map(|path| path.to_string_lossy().into_owned()).collect();
        let set_notice = |editor: &mut Self, notice| editor.notice = notice;
        match purpose {
            Purpose::Open => self.unless_unsaved(|editor| editor.open(path)),
            Purpose::SaveAs => _ = self.save_as(&path),
            Purpose::Export => {
                let export = move |project: &mut Project, _: &dyn Fn(f32) -> bool| {
                    Ok(format!("Exported {}", project.export(&path)?[0].display()))
                };
                self.work("Exporting", export, set_notice);
            }
            Purpose::Bake => {
                let bake = move |project: &mut Project, _: &dyn Fn(f32) -> bool| {
                    project.refuse_to_replace_a_source(&path)?;
                    crate::core::files::write(&path, &crate::core::project::bake(project, &project.rig.scene, 30.0)?)?;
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
            let (names, errors) = project.add_clip_files(&sources);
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
