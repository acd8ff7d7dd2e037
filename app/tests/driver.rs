//! Drives the editor with no window, by the labels of its widgets.

use std::path::{Path, PathBuf};
use std::time::Duration;

use eframe::egui::{Event, Key, Modifiers, PointerButton, Pos2, Role, Vec2};
use egui_kittest::kittest::Queryable;
use egui_kittest::{Harness, Node};
use glam::Vec3A;
use rigsmith::editor::{Editor, Home, Session};
use rigsmith_core::internal::document::Rig;
use rigsmith_studio::project::Project;

pub struct Driver {
    pub harness: Harness<'static, Editor>,
    pub folder: tempfile::TempDir,
}

impl Driver {
    /// The editor on the mannequin, saved as `hero.glb`.
    pub fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let model = folder.path().join("hero.glb");
        std::fs::write(&model, rigsmith_assets::mannequin()).unwrap();
        Self::start(Some(model), folder)
    }

    pub fn demo() -> Self {
        Self::start(None, tempfile::tempdir().unwrap())
    }

    /// The editor on the mannequin's rig, `hero.rig.json`, with its settings and autosaves in `home`.
    pub fn on_saved_rig() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let model = folder.path().join("hero.glb");
        std::fs::write(&model, rigsmith_assets::mannequin()).unwrap();
        let mut project = Project::import(model.to_str().unwrap(), rigsmith::builtin::library()).unwrap().0;
        project.save(&folder.path().join("hero.rig.json")).unwrap();
        Self::at_home("hero.rig.json", folder)
    }

    /// Ends the editor with no chance to ask or save, and starts another on a file of the same folder.
    pub fn restart(self, file: &str) -> Self {
        drop(self.harness);
        Self::at_home(file, self.folder)
    }

    fn at_home(file: &str, folder: tempfile::TempDir) -> Self {
        Self::build(Some(folder.path().join(file)), Some(Home::at(&folder.path().join("home"))), folder)
    }

    fn start(file: Option<PathBuf>, folder: tempfile::TempDir) -> Self {
        Self::build(file, None, folder)
    }

    pub fn build(file: Option<PathBuf>, home: Option<Home>, folder: tempfile::TempDir) -> Self {
        // Tall, so that no field is scrolled out of reach.
        let builder = Harness::builder().with_size([1400.0, 1700.0]).with_step_dt(1.0 / 60.0);
        let harness = builder.build_eframe(|creation| {
            if home.is_some() {
                // As eframe does for a real window.
                creation
                    .egui_ctx
                    .add_font_provider(std::sync::Arc::new(egui_system_font_provider::SystemFontProvider::new()));
            }
            Editor::at_home(creation, file, home)
        });
        let mut driver = Self { harness, folder };
        driver.settle();
        driver
    }

    pub fn press(&mut self, modifiers: Modifiers, key: Key) {
        self.harness.key_press_modifiers(modifiers, key);
        self.settle();
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn session(&self) -> &Session {
        self.harness.state().session.as_ref().unwrap()
    }

    pub fn rig(&self) -> Rig {
        self.session().document.project.rig.clone()
    }

    /// Where a bone is in the pose that the viewport shows.
    pub fn at(&self, bone: &str) -> Vec3A {
        let session = self.session();
        session.player.preview.pose().position(session.document.project.skeleton().find(bone).unwrap())
    }

    /// Runs frames until no work is left.
    pub fn settle(&mut self) {
        let mut quiet = 0;
        while quiet < 8 {
            self.harness.step();
            quiet = if self.harness.state().is_busy() { 0 } else { quiet + 1 };
            if quiet == 0 {
                std::thread::sleep(Duration::from_millis(5));
            }
        }
    }

    pub fn wait_for(&mut self, text: &str) {
        self.wait_until(text, |driver| driver.shows(text));
    }

    /// Runs frames until something holds. The limit only turns a hang into a failure.
    pub fn wait_until(&mut self, what: &str, holds: impl Fn(&Self) -> bool) {
        for _ in 0..3000 {
            if holds(self) {
                return;
            }
            std::thread::sleep(Duration::from_millis(20));
            self.harness.step();
        }
        panic!("\"{what}\" never showed");
    }

    pub fn shows(&self, text: &str) -> bool {
        self.harness.query_all_by_label_contains(text).next().is_some()
    }

    pub fn node<'a>(&'a self, role: Role, label: &'a str, index: usize) -> Node<'a> {
        let found = self.harness.query_all_by_role_and_label(role, label).nth(index);
        found.unwrap_or_else(|| panic!("there is no {role:?} \"{label}\" number {index}"))
    }

    /// Clicks the last widget with this label: a dialog's or a menu's, where one is open.
    pub fn click(&mut self, label: &str) {
        self.harness.query_all_by_label(label).last().unwrap_or_else(|| panic!("there is no \"{label}\"")).click();
        self.settle();
    }

    pub fn menu(&mut self, menu: &str, item: &str) {
        self.node(Role::Button, menu, 0).click();
        self.settle();
        self.click(item);
    }

    pub fn choose(&mut self, field: &str, option: &str) {
        self.node(Role::ComboBox, field, 0).click();
        self.settle();
        self.click(option);
    }

    /// Clicks a number field and types a new value.
    pub fn type_number(&mut self, label: &str, index: usize, value: &str) {
        self.node(Role::SpinButton, label, index).click();
        self.settle();
        self.type_over(value);
    }

    pub fn type_path(&mut self, path: &Path) {
        self.type_over(path.to_str().unwrap());
    }

    pub fn type_over(&mut self, text: &str) {
        self.harness.key_press_modifiers(Modifiers::COMMAND, Key::A);
        self.harness.event(Event::Text(text.to_owned()));
        self.harness.step();
        self.harness.key_press(Key::Enter);
        self.settle();
    }

    pub fn drag_widget(&mut self, label: &str, by: [f32; 2]) {
        self.drag(self.harness.get_by_label(label).rect().center(), by);
    }

    /// Presses, moves in several frames, and lets go.
    pub fn drag(&mut self, from: Pos2, by: [f32; 2]) {
        self.drag_with(PointerButton::Primary, Modifiers::NONE, from, by);
    }

    pub fn drag_with(&mut self, button: PointerButton, modifiers: Modifiers, from: Pos2, by: [f32; 2]) {
        let button = |pos, pressed| Event::PointerButton { pos, button, pressed, modifiers };
        let steps = if by == [0.0; 2] { 0 } else { 5 };
        let moves = (1..=steps).map(|step| Event::PointerMoved(from + Vec2::from(by) * step as f32 / 5.0));
        for event in [Event::ModifiersChanged(modifiers), Event::PointerMoved(from), button(from, true)]
            .into_iter()
            .chain(moves)
            .chain([button(from + by.into(), false), Event::ModifiersChanged(Modifiers::NONE)])
        {
            self.harness.event(event);
            self.harness.step();
        }
        self.settle();
    }

    pub fn click_point(&mut self, point: Vec3A) {
        self.drag(self.harness.state().on_screen(point.to_array()).unwrap(), [0.0; 2]);
    }

    pub fn drop_file(&mut self, path: &Path) {
        #[derive(Debug)]
        struct Dropped(PathBuf);

        impl eframe::egui::DroppedFile for Dropped {
            fn path(&self) -> &Path {
                &self.0
            }

            fn bytes(&self) -> Result<Vec<u8>, String> {
                std::fs::read(&self.0).map_err(|error| error.to_string())
            }
        }

        self.harness.input_mut().dropped_files.push(std::sync::Arc::new(Dropped(path.to_owned())));
        self.settle();
    }
}
