//! The real window, on a virtual display.
#![cfg(target_os = "linux")]

use std::io::{BufRead, BufReader};
use std::os::unix::fs::PermissionsExt;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use rigsmith::editor::Home;

use crate::driver::Driver;

struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        let _ = (self.0.kill(), self.0.wait());
    }
}

/// Tries until something holds. The limit only turns a hang into a failure.
fn eventually<T>(what: &str, mut attempt: impl FnMut() -> Option<T>) -> T {
    let found = (0..600).find_map(|_| {
        std::thread::sleep(Duration::from_millis(200));
        attempt()
    });
    found.unwrap_or_else(|| panic!("{what} never happened"))
}

/// How many pixels of an X window dump have the mannequin's warm, pale colour.
fn body_pixels(dump: &[u8]) -> usize {
    let word = |index: usize| u32::from_be_bytes(dump[4 * index..][..4].try_into().unwrap()) as usize;
    let pixels = dump[word(0) + 12 * word(19)..].as_chunks::<4>().0.iter();
    pixels
        .filter(|&&[blue, green, red, _]| red > 170 && red > green && green > blue && (15..70).contains(&(red - blue)))
        .count()
}

/// A display, and a folder for the editor's settings and autosaves.
struct Desktop {
    _server: Running,
    display: String,
    folder: tempfile::TempDir,
}

impl Desktop {
    fn new() -> Self {
        Self::with(&[])
    }

    fn with(server_options: &[&str]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let mut server = Command::new("Xvfb");
        server.args(["-displayfd", "1", "-noreset", "-screen", "0", "1280x720x24", "-fbdir"]).arg(folder.path());
        let server = server.args(server_options).stdout(Stdio::piped()).stderr(Stdio::null()).spawn();
        let mut server = Running(server.expect("Xvfb is needed: run `packaging/dev test`"));
        let number = BufReader::new(server.0.stdout.as_mut().unwrap()).lines().next().unwrap().unwrap();
        Self { _server: server, display: format!(":{number}"), folder }
    }

    fn xdotool(&self, line: &str) -> Option<String> {
        let output = Command::new("xdotool").args(line.split(' ')).env("DISPLAY", &self.display).output().unwrap();
        String::from_utf8(output.stdout).unwrap().lines().last().map(str::to_owned)
    }

    /// It is offered Wayland too, with nothing behind it, so each window that opens shows that X11 is preferred.
    fn editor(&self) -> Command {
        let mut editor = Command::new(env!("CARGO_BIN_EXE_rigsmith"));
        editor.env("DISPLAY", &self.display).env("WAYLAND_DISPLAY", self.folder.path().join("wayland"));
        editor.env("RIGSMITH_HOME", self.folder.path());
        editor
    }

    /// The editor on the demo scene, and its window.
    fn start(&self) -> (Running, String) {
        let mut editor = Running(self.editor().spawn().unwrap());
        let window = eventually("the demo's window", || {
            assert!(editor.0.try_wait().unwrap().is_none(), "the editor ended");
            self.xdotool("search --name mannequin.-.Rigsmith")
        });
        (editor, window)
    }

    /// Runs an editor that is to fail, with no terminal. Returns what it printed, which its message box must have too.
    fn failure_of(&self, editor: &mut Command) -> String {
        let zenity = self.folder.path().join("zenity");
        std::fs::write(&zenity, "#!/bin/sh\necho \"$@\" >\"$0.shown\"\n").unwrap();
        std::fs::set_permissions(&zenity, std::fs::Permissions::from_mode(0o755)).unwrap();
        let output = editor.env("PATH", self.folder.path()).output().unwrap();
        assert_eq!(output.status.code(), Some(1));
        let printed = String::from_utf8(output.stderr).unwrap();
        let message = printed.split_once("error: the editor's window could not be opened").expect(&printed).1;
        let shown = std::fs::read_to_string(zenity.with_extension("shown")).unwrap();
        assert!(shown.contains("--error") && shown.contains(message.trim()), "{shown}");
        message.to_owned()
    }
}

#[test]
fn the_window_opens_on_the_demo_scene_and_quits() {
    let desktop = Desktop::new();
    let (mut editor, window) = desktop.start();
    let screen = desktop.folder.path().join("Xvfb_screen0");
    eventually("drawing the mannequin", || (body_pixels(&std::fs::read(&screen).unwrap()) > 8000).then_some(()));
    desktop.xdotool(&format!("windowsize --sync {window} 1000 600 windowmove --sync {window} 40 30"));
    eventually("keeping the window's place", || {
        let settings = std::fs::read(desktop.folder.path().join("settings.json")).ok()?;
        let settings: serde_json::Value = serde_json::from_slice(&settings).unwrap();
        (settings["windowPosition"][0] == 40 && settings["windowSize"][0] == 1000.0).then_some(())
    });
    let status = eventually("quitting", || {
        desktop.xdotool(&format!("windowfocus {window} key ctrl+q"));
        editor.0.try_wait().unwrap()
    });
    assert!(status.success());

    let (_editor, window) = desktop.start();
    assert_eq!(desktop.xdotool(&format!("getwindowgeometry {window}")).unwrap().trim(), "Geometry: 1000x600");
}

#[test]
fn work_is_recovered_after_a_kill() {
    let desktop = Desktop::new();
    let (mut editor, window) = desktop.start();
    let recovery = desktop.folder.path().join("recovery");
    // Through the palette, whose keys do not depend on where anything is.
    desktop.xdotool(&format!("windowfocus --sync {window} key ctrl+p sleep 1 key w a v e Return"));
    let home = Home::at(desktop.folder.path());
    eventually("the autosave", || {
        let mut files = std::fs::read_dir(&recovery).ok()?.flatten();
        files.find(|file| file.file_name().to_string_lossy().ends_with(".rig.json"))
    });
    let beside = Driver::build(None, Some(home.clone()), tempfile::tempdir().unwrap());
    assert!(!beside.shows("Recover unsaved work?"), "the work of an editor that is running is not up for recovery");
    editor.0.kill().unwrap();
    editor.0.wait().unwrap();

    let mut after = Driver::build(None, Some(home), tempfile::tempdir().unwrap());
    assert_ne!(after.rig().scene.clip.as_deref(), Some("wave"));
    after.click("Recover");
    assert_eq!(after.rig().scene.clip.as_deref(), Some("wave"));
}

#[test]
fn a_display_without_opengl_is_explained_in_a_message_box() {
    let desktop = Desktop::with(&["-extension", "GLX"]);
    let no_driver = desktop.folder.path().join("no-driver.json");
    let message = desktop.failure_of(desktop.editor().env("__EGL_VENDOR_LIBRARY_FILENAMES", no_driver));
    assert!(message.contains("no OpenGL 3.3") && message.contains("Update the graphics driver"), "{message}");
}

#[test]
fn a_display_that_does_not_answer_is_explained_without_a_place_in_the_source() {
    let desktop = Desktop::new();
    let message = desktop.failure_of(desktop.editor().env_remove("DISPLAY"));
    assert!(message.contains("Check that DISPLAY") && !message.contains(".rs:"), "{message}");
}
