// On Windows a console program opens a console, even when it is started from its icon.
#![cfg_attr(windows, windows_subsystem = "windows")]

fn main() -> std::process::ExitCode {
    #[cfg(windows)]
    use_parent_console();
    rigsmith::cli::main()
}

/// Lets the commands print into the console that they were typed in. Where there is none, it does nothing.
#[cfg(windows)]
fn use_parent_console() {
    const PARENT_PROCESS: u32 = u32::MAX;
    #[link(name = "kernel32")]
    unsafe extern "system" {
        safe fn AttachConsole(process: u32) -> i32;
    }
    AttachConsole(PARENT_PROCESS);
}
