//! Pictures and videos, from `render` and from the window.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::Command;

use eframe::egui::{Key, Modifiers};
use image::RgbaImage;
use image::imageops::crop_imm;
use rigsmith::review::{Framing, Review};
use rigsmith_studio::project::Project;

use crate::commands::{run, set_up, succeed};
use crate::driver::Driver;

fn picture(path: &Path) -> RgbaImage {
    image::open(path).unwrap().into_rgba8()
}

/// The mean difference of their channels, out of 255.
fn difference(a: &RgbaImage, b: &RgbaImage) -> f32 {
    assert_eq!(a.dimensions(), b.dimensions());
    a.iter().zip(b.iter()).map(|(a, b)| f32::from(a.abs_diff(*b))).sum::<f32>() / a.len() as f32
}

/// Each frame as a player shows it, with its delay in hundredths of a second.
fn gif_frames(path: &Path) -> Vec<(RgbaImage, u16)> {
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let mut decoder = options.read_info(std::fs::File::open(path).unwrap()).unwrap();
    let mut screen = RgbaImage::new(decoder.width().into(), decoder.height().into());
    let mut frames = Vec::new();
    while let Some(frame) = decoder.read_next_frame().unwrap() {
        let patch = RgbaImage::from_raw(frame.width.into(), frame.height.into(), frame.buffer.to_vec()).unwrap();
        image::imageops::overlay(&mut screen, &patch, frame.left.into(), frame.top.into());
        frames.push((screen.clone(), frame.delay));
    }
    frames
}

/// All that is in a folder, hidden or not. A folder in it has no bytes.
fn contents(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let paths = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.map(|path| (path.clone(), std::fs::read(path).unwrap_or_default())).collect()
}

fn has_staging_folder(folder: &Path) -> bool {
    contents(folder).keys().any(|path| path.is_dir() && path.to_string_lossy().contains(".rigsmith-"))
}

#[test]
fn a_gif_has_the_frames_of_the_numbered_pictures_and_the_length_that_was_asked_for() {
    let folder = set_up();
    let options = "--clip walk --size 96x128 --seconds 0.5 --fps 12 --counter";
    let said = succeed(folder.path(), &format!("render hero.rig.json -o frames/walk.png --play {options}"));
    assert!(said.contains("6 pictures") && said.contains("walk_0005.png"), "{said}");
    succeed(folder.path(), &format!("render hero.rig.json -o walk.gif {options}"));
    let pictures: Vec<_> = contents(&folder.path().join("frames")).keys().map(|path| picture(path)).collect();
    let frames = gif_frames(&folder.path().join("walk.gif"));
    assert_eq!((pictures.len(), frames.len(), frames.iter().map(|frame| frame.1).sum()), (6, 6, 50));
    assert!(difference(&pictures[0], &pictures[3]) > 1.0);
    for (picture, (frame, _)) in pictures.iter().zip(&frames) {
        assert!(difference(picture, frame) < 1.0, "{}", difference(picture, frame));
    }
    let said = succeed(folder.path(), "render hero.rig.json -o frames/walk.png --turntable --size 16x16 --fps 1");
    assert!(said.contains("walk_0004.png and any after it are from a longer"), "{said}");
    assert!(succeed(folder.path(), "render hero.rig.json -o rest.gif --size 16x16").contains("Nothing plays"));
}

#[test]
fn a_turntable_goes_once_round_and_the_counter_is_only_in_its_corner() {
    let folder = set_up();
    let render = |options: &str| succeed(folder.path(), &format!("render hero.rig.json --size 128x128 {options}"));
    let open = |name: &str| picture(&folder.path().join(name));
    render("-o turn.png --turntable --fps 1 --view 0,0");
    render("-o back.png --turntable --fps 1 --view 180,0 --counter");
    let above = |name: &str| crop_imm(&open(name), 0, 0, 128, 96).to_image();
    assert!(difference(&above("turn_0000.png"), &above("turn_0001.png")) > 1.0);
    assert!(difference(&above("turn_0002.png"), &above("back_0000.png")) < 0.05);
    assert!(difference(&open("turn_0002.png"), &open("back_0000.png")) > 0.5);
}

#[test]
fn before_is_on_the_left_and_has_no_ik() {
    let folder = set_up();
    let mut project = Project::open(&folder.path().join("hero.rig.json"), rigsmith::builtin::library()).unwrap();
    let plain = project.clone();
    project.rig.reach.left_hand.reach_translation = 1.0;
    project.rig.reach.left_hand.position = [0.3, 1.7, 0.2];
    // Each pixel is the height of the hand in centimetres.
    let hand = project.skeleton().find("leftHand").unwrap();
    let mut paint = |frame: &rigsmith_viewport::Frame, [width, height]: [u32; 2]| {
        let level = (100.0 * frame.items[0].joints[hand.index()].translation.y).round() as u8;
        Ok(RgbaImage::from_pixel(width, height, image::Rgba([level, 0, 0, 255])))
    };
    let path = folder.path().join("both.png");
    let review = Review { plays: false, shows_before: true, size: [201, 100], ..clip() };
    review.render(&project, &Default::default(), &path, &mut paint, &|_| true).unwrap();
    let at_rest = (100.0 * plain.skeleton().position(hand).y).round() as u8;
    let both = picture(&path);
    assert_eq!([0, 99, 102, 200].map(|x| both.get_pixel(x, 90)[0]), [at_rest, at_rest, 170, 170]);
}

fn clip() -> Review {
    Review {
        plays: true,
        turns: false,
        start: 0.0,
        seconds: Some(1.0),
        fps: 10,
        size: [32, 32],
        shows_counter: false,
        shows_before: false,
        framing: Framing::Fit { focus: None, view: None },
    }
}

#[test]
fn a_cancelled_or_failed_video_leaves_the_folder_as_it_was() {
    let folder = set_up();
    let project = Project::open(&folder.path().join("hero.rig.json"), rigsmith::builtin::library()).unwrap();
    for old in ["old.gif", "old.mp4", "old_0001.png"] {
        std::fs::write(folder.path().join(old), "an earlier video").unwrap();
    }
    let before = contents(folder.path());
    for name in ["old.gif", "old.mp4", "old.png", "new.gif", "new.png"] {
        for (cancels_at, fails_at) in [(0.5, usize::MAX), (1.0, usize::MAX), (2.0, 5)] {
            let mut painted = 0;
            let mut paint = |_: &rigsmith_viewport::Frame, [width, height]: [u32; 2]| {
                painted += 1;
                anyhow::ensure!(painted < fails_at, "the graphics card is gone");
                Ok(RgbaImage::new(width, height))
            };
            let path = folder.path().join(name);
            assert!(clip().render(&project, &project.rig.scene, &path, &mut paint, &|done| done < cancels_at).is_err());
            assert!(contents(folder.path()) == before, "{name}");
        }
    }
}

#[test]
fn what_cannot_be_written_is_refused_with_its_mend() {
    let folder = set_up();
    std::fs::copy(folder.path().join("hero.glb"), folder.path().join("model_0001.png")).unwrap();
    let before = contents(folder.path());
    for (options, code, words) in [
        ("-o a.png --fps 10", 2, "--play"),
        ("-o a.gif --seconds nan", 2, "give a length"),
        ("-o a.gif --fps 60", 1, "at most 50"),
        ("-o model.png --turntable", 1, "this is a model"),
    ] {
        let (found, said) = run(folder.path(), &format!("render hero.rig.json {options}"));
        assert!(found == code && said.contains(words), "{options}: {said}");
    }
    assert!(contents(folder.path()) == before);
}

#[cfg(unix)]
mod with_ffmpeg {
    use std::os::unix::fs::PermissionsExt;

    use super::*;

    /// Renders `walk.mp4` where this script is ffmpeg, or where there is none.
    fn render(folder: &Path, script: Option<&str>) -> (bool, String) {
        let programs = tempfile::tempdir().unwrap();
        if let Some(script) = script {
            let ffmpeg = programs.path().join("ffmpeg");
            std::fs::write(&ffmpeg, format!("#!/bin/sh\nfor output; do :; done\n{script}")).unwrap();
            std::fs::set_permissions(&ffmpeg, std::fs::Permissions::from_mode(0o755)).unwrap();
        }
        let mut command = Command::new(env!("CARGO_BIN_EXE_rigsmith"));
        command.args("render hero.rig.json -o walk.mp4 --size 33x20 --seconds 0.1".split(' '));
        let output = command.current_dir(folder).env("PATH", programs.path()).output().unwrap();
        (output.status.success(), String::from_utf8_lossy(&output.stderr).into_owned())
    }

    #[test]
    fn it_gets_every_frame_and_when_it_is_missing_or_fails_the_old_video_stays() {
        let folder = set_up();
        assert!(render(folder.path(), Some("/bin/cat >\"$output\"")).0);
        assert_eq!(std::fs::read(folder.path().join("walk.mp4")).unwrap().len(), 3 * 33 * 20 * 4);
        let before = contents(folder.path());
        for (script, words) in [
            (None, "walk.mp4: an MP4 needs ffmpeg"),
            (Some("echo half >\"$output\"; echo No space left >&2; exit 1"), "ffmpeg failed (No space left)"),
        ] {
            let (has_succeeded, said) = render(folder.path(), script);
            assert!(!has_succeeded && said.contains(words), "{said}");
            assert!(contents(folder.path()) == before);
        }
    }

    #[test]
    fn ctrl_c_cancels_and_clears_up() {
        let folder = set_up();
        let before = contents(folder.path());
        let mut command = Command::new(env!("CARGO_BIN_EXE_rigsmith"));
        command.args("render hero.rig.json -o long.gif --size 32x32 --seconds 3600".split(' '));
        let mut child = command.current_dir(folder.path()).stderr(std::process::Stdio::piped()).spawn().unwrap();
        while !has_staging_folder(folder.path()) && child.try_wait().unwrap().is_none() {
            std::thread::sleep(std::time::Duration::from_millis(10));
        }
        Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap();
        let output = child.wait_with_output().unwrap();
        assert!(output.status.code() == Some(1) && String::from_utf8_lossy(&output.stderr).contains("cancelled"));
        assert!(contents(folder.path()) == before);
    }

    #[test]
    fn the_installed_one_makes_a_video_that_it_can_play_or_its_absence_is_named() {
        let folder = set_up();
        let (code, said) = run(folder.path(), "render hero.rig.json -o walk.mp4 --size 65x48 --seconds 0.2");
        let mut decode = Command::new("ffmpeg");
        decode.args("-i walk.mp4 -f rawvideo -pix_fmt gray -".split(' ')).current_dir(folder.path());
        match decode.output() {
            Ok(decoded) => assert_eq!((code, decoded.stdout.len()), (0, 6 * 66 * 48), "{said}"),
            Err(_) => assert!(code == 1 && said.contains("Install ffmpeg"), "{said}"),
        }
    }
}

#[test]
fn the_window_renders_a_clip_and_a_picture_and_cancel_leaves_nothing() {
    let mut editor = Driver::new();
    let rig = editor.rig();
    editor.menu("File", "Render a Picture or Video…");
    editor.click("GIF");
    editor.type_number("Size", 0, "96");
    editor.type_number("Size", 1, "64");
    editor.type_number("Length", 0, "0.1");
    editor.click("Before and After");
    editor.click("Render…");
    editor.type_path(&editor.path("idle"));
    let frames = gif_frames(&editor.path("idle.gif"));
    assert!(frames.len() == 3 && frames[0].0.dimensions() == (96, 64) && editor.shows("Wrote "));

    editor.press(Modifiers::NONE, Key::F12);
    editor.click("Picture");
    editor.click("Render…");
    editor.type_path(&editor.path("idle"));
    assert!(difference(&picture(&editor.path("idle.png")), &frames[0].0) < 2.0);

    let before = contents(editor.folder.path());
    editor.press(Modifiers::NONE, Key::F12);
    editor.click("Turntable");
    editor.type_number("Length", 0, "3600");
    editor.click("Render…");
    editor.harness.event(eframe::egui::Event::Text(editor.path("turn.gif").display().to_string()));
    editor.harness.step();
    editor.harness.key_press(Key::Enter);
    editor.wait_until("progress", |editor| editor.shows("Rendering") && has_staging_folder(editor.folder.path()));
    editor.click("Cancel");
    editor.wait_until("a clean folder", |editor| contents(editor.folder.path()) == before);
    assert_eq!(editor.rig(), rig);
}
