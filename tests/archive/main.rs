//! Games into and out of the database, and questions about them.

mod cookbook;
mod crashes;
mod csv_import;
mod find;
#[allow(dead_code)]
#[path = "../cli/harness.rs"]
mod harness;
mod mishaps;
mod pgn;
mod review;
mod upgrade;
mod upkeep;
