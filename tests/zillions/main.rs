//! Zillions rule files and saved games.

mod boards;
mod desk;
#[allow(dead_code)]
#[path = "../cli/harness.rs"]
mod harness;
mod reading;
mod rules;
mod saved_games;
