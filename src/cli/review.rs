//! The command that has the computer go through a game: `review`.

use clap::Subcommand;

use super::{Out, Result};
use crate::session::Session;

#[derive(Subcommand)]
pub enum Review {}

pub fn run(_session: impl FnOnce() -> Result<Session>, command: Review, _out: Out) -> Result {
    match command {}
}
