//! Starting the editor, where there may be no console to say what went wrong.

use std::io::IsTerminal;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;

/// The Rigsmith editor. For the commands, run `rigsmith --help`.
#[derive(Parser)]
#[command(name = "rigsmith-editor", version)]
struct Arguments {
    /// A model or a rig to open. With none, the demo scene
    file: Option<PathBuf>,
}

/// The whole of `rigsmith-editor`.
pub fn main() -> ExitCode {
    match Arguments::try_parse() {
        Ok(arguments) => open(arguments.file),
        Err(usage) => {
            let level = if usage.use_stderr() { rfd::MessageLevel::Error } else { rfd::MessageLevel::Info };
            show_without_console(level, &usage.to_string());
            usage.exit()
        }
    }
}

pub(super) fn open(file: Option<PathBuf>) -> ExitCode {
    let Err(error) = crate::editor::run(file) else { return ExitCode::SUCCESS };
    let code = super::fail(&error);
    show_without_console(rfd::MessageLevel::Error, &format!("Error: {error:#}"));
    code
}

/// Shows a message box and waits for it, unless a terminal has the message.
fn show_without_console(level: rfd::MessageLevel, message: &str) {
    if crate::editor::has_display() && !std::io::stderr().is_terminal() {
        rfd::MessageDialog::new().set_level(level).set_title("Rigsmith").set_description(message).show();
    }
}
