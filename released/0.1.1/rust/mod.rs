mod api;
pub mod scenarios;
