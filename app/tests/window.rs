//! The real window, on a virtual display.
#![cfg(target_os = "linux")]

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::time::Duration;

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

#[test]
fn the_window_opens_on_the_demo_scene_and_quits() {
    let folder = tempfile::tempdir().unwrap();
    let mut server = Command::new("Xvfb");
    server.args(["-displayfd", "1", "-screen", "0", "1280x720x24", "-fbdir"]).arg(folder.path());
    let mut server = Running(
        server.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().expect("Xvfb is needed: run `packaging/dev test`"),
    );
    let display = format!(":{}", BufReader::new(server.0.stdout.as_mut().unwrap()).lines().next().unwrap().unwrap());
    let xdotool = |line: &str| {
        let output = Command::new("xdotool").args(line.split(' ')).env("DISPLAY", &display).output().unwrap();
        String::from_utf8(output.stdout).unwrap().lines().last().map(str::to_owned)
    };
    let mut editor = Command::new(env!("CARGO_BIN_EXE_rigsmith"));
    let mut editor = Running(editor.env("DISPLAY", &display).env_remove("WAYLAND_DISPLAY").spawn().unwrap());

    let window = eventually("the demo's window", || {
        assert!(editor.0.try_wait().unwrap().is_none(), "the editor ended");
        xdotool("search --name mannequin.-.Rigsmith")
    });
    let screen = folder.path().join("Xvfb_screen0");
    eventually("drawing the mannequin", || (body_pixels(&std::fs::read(&screen).unwrap()) > 8000).then_some(()));
    let status = eventually("quitting", || {
        xdotool(&format!("windowfocus {window} key ctrl+q"));
        editor.0.try_wait().unwrap()
    });
    assert!(status.success());
}
