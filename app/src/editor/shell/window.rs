//! Opening the window, and saying why it could not be opened.

use std::cell::Cell;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;

use anyhow::{anyhow, bail};
use eframe::egui;
use rigsmith_viewport::OPENGL_MEND;

use super::settings::{SMALLEST_WINDOW, Settings};
use super::{Editor, Home, file_browser};

const WITHOUT_WINDOW: &str = "The other commands need no window: see `rigsmith --help`.";
const DISPLAY_MEND: &str = if cfg!(target_os = "linux") {
    "Check that DISPLAY names a running X server, or unset it to use Wayland. On Debian, install libx11-xcb1, \
     libxcursor1, libxi6 and libxkbcommon-x11-0."
} else {
    "Start it from a desktop that you are logged in to."
};

/// Opens the window, and returns when it is closed.
pub fn run(file: Option<PathBuf>) -> anyhow::Result<()> {
    if !has_display() {
        bail!("there is no display to open the editor on. {WITHOUT_WINDOW}");
    }
    let home = Home::of_user();
    let options = native_options(home.as_ref());
    let has_opened = Cell::new(false);
    let create: eframe::AppCreator = Box::new(|creation| {
        let editor = Editor { file_browser: Some(file_browser::browse), ..Editor::at_home(creation, file, home) };
        has_opened.set(true);
        Ok(Box::new(editor))
    });
    // winit and eframe panic at some missing libraries and drivers. With no console, nobody would read that.
    match catch_unwind(AssertUnwindSafe(|| eframe::run_native("Rigsmith", options, create))) {
        Ok(Ok(())) => Ok(()),
        Ok(Err(error)) if has_opened.get() => Err(stopped(&error.to_string())),
        Ok(Err(error)) => Err(refused(&error)),
        Err(panic) => {
            let text = panic.downcast_ref::<String>().map(String::as_str);
            let cause = text.or(panic.downcast_ref::<&str>().copied()).unwrap_or("no cause was given");
            Err(if has_opened.get() {
                stopped(cause)
            } else {
                unopened(cause, &format!("{DISPLAY_MEND} {OPENGL_MEND}"))
            })
        }
    }
}

fn refused(error: &eframe::Error) -> anyhow::Error {
    let without_opengl = |cause: &dyn std::fmt::Display| unopened(&format!("no OpenGL 3.3: {cause}"), OPENGL_MEND);
    match error {
        eframe::Error::Glutin(cause) => without_opengl(cause),
        eframe::Error::NoGlutinConfigs(_, cause) => without_opengl(cause),
        eframe::Error::OpenGL(cause) => without_opengl(cause),
        _ => {
            // winit begins with the place in its own source.
            let text = error.to_string();
            let cause = text.split_once(".rs:").and_then(|(_, rest)| rest.split_once(": "));
            unopened(cause.map_or(&text, |(_line, cause)| cause), &format!("{DISPLAY_MEND} {WITHOUT_WINDOW}"))
        }
    }
}

fn unopened(cause: &str, mend: &str) -> anyhow::Error {
    anyhow!("the editor's window could not be opened ({cause}). {mend}")
}

fn stopped(cause: &str) -> anyhow::Error {
    anyhow!("the editor has stopped ({cause}). Start it again, and it offers to recover any unsaved work.")
}

pub fn has_display() -> bool {
    !cfg!(target_os = "linux") || is_set("DISPLAY") || is_set("WAYLAND_DISPLAY")
}

fn is_set(variable: &str) -> bool {
    std::env::var_os(variable).is_some_and(|value| !value.is_empty())
}

/// How the window is opened.
pub fn native_options(home: Option<&Home>) -> eframe::NativeOptions {
    let icon = egui::IconData { rgba: rigsmith_assets::icon(64), width: 64, height: 64 };
    let settings = Settings::read(home);
    let viewport = egui::ViewportBuilder::default()
        .with_inner_size(settings.window_size)
        .with_min_inner_size(SMALLEST_WINDOW)
        .with_maximized(settings.is_maximized)
        .with_app_id("rigsmith")
        .with_icon(icon);
    eframe::NativeOptions { viewport, event_loop_builder: Some(Box::new(suit_the_system)), ..Default::default() }
}

fn suit_the_system(_event_loop: &mut eframe::EventLoopBuilder<eframe::UserEvent>) {
    // winit would choose Wayland, where it delivers no dropped files. Most Wayland desktops have an X server too.
    #[cfg(target_os = "linux")]
    if is_set("DISPLAY") {
        winit::platform::x11::EventLoopBuilderExtX11::with_x11(_event_loop);
    }
    // The default menu takes Cmd+Q and ends the program at once. Without it the key reaches our own Quit, which asks
    // about unsaved work.
    #[cfg(target_os = "macos")]
    winit::platform::macos::EventLoopBuilderExtMacOS::with_default_menu(_event_loop, false);
}
