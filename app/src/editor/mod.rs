//! The editor. It has no solver code: it changes the rig, and shows what the runtime makes of it.
//!
//! Each layer imports only those before it: `widgets`, `session`, `view`, `workspaces`, `shell`.

mod session;
mod shell;
mod view;
mod widgets;
mod workspaces;

pub use session::{Document, FileQuestion, Player, Session};
pub use shell::{Browsed, Editor, Home, has_display, native_options, run};
