//! The plug-in in a Bevy app with no window. `RIGSMITH` names the `rigsmith` command, which makes the exports and the
//! bakes; the script `check` sets it.

mod agreement;
mod bad_input;
mod detail;
mod export;
mod game;
mod looks;
mod motion;
mod reload;
