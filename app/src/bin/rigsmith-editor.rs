//! The editor alone, for Windows. A program there either opens a console or is not waited for by shells, so `rigsmith`
//! is of the first kind and this is of the second.
#![windows_subsystem = "windows"]

fn main() -> std::process::ExitCode {
    rigsmith::cli::editor::main()
}
