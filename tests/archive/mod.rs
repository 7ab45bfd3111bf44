//! Games into and out of the database, and questions about them.

mod annotation;
mod cases;
mod cookbook;
mod corrections;
mod crashes;
mod csv_import;
mod find;
mod following;
mod listed;
mod merging;
mod mishaps;
mod openings;
mod past;
mod pgn;
mod puzzles;
mod review;
mod round_trip;
mod sheets;
mod shogi;
mod upgrade;
mod upkeep;
mod workbooks;
