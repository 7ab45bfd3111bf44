//! The commands, the database and the CSV log, used as a person or a script would use them: through
//! the built program and the stock `sqlite3` shell.

mod arena;
mod bad_input;
mod battle;
mod commands;
mod csv_log;
mod displayed;
mod docs;
mod edits;
mod every_game;
mod formats;
mod inspect;
mod long_games;
mod own_games;
mod pitfalls;
mod play;
mod privacy;
mod requests;
mod session;
mod set_up;
mod sql_command;
mod tables;
mod training;
mod traps;
mod triggers;
mod variants;
