//! The command that searches the games: `find`.

use clap::Subcommand;

use super::{Out, Result};
use crate::session::Session;

#[derive(Subcommand)]
pub enum Find {}

pub fn run(_session: impl FnOnce() -> Result<Session>, command: Find, _out: Out) -> Result {
    match command {}
}
