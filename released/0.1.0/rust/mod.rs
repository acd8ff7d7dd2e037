mod api;
pub mod game;
pub mod manual;
pub mod play;
pub mod scenarios;
