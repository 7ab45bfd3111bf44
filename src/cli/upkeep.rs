//! The commands that look after the database: `verify` and `backup`.

use clap::Subcommand;

use super::{Out, Result};
use crate::session::Session;

#[derive(Subcommand)]
pub enum Upkeep {}

pub fn run(_session: impl FnOnce() -> Result<Session>, command: Upkeep, _out: Out) -> Result {
    match command {}
}
