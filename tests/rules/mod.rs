//! The move pipeline, notation and game files, without a database or a window.

mod allocation;
mod battle;
mod chess;
mod described;
mod diagrams;
mod faults;
mod format_1;
mod idle_keys;
mod laws;
mod look;
mod mechanisms;
mod no_king;
mod notation;
mod odd_files;
mod perft;
mod random_games;
mod read_back;
mod support;
mod traditions;
mod turns;
mod vocabulary;
mod winning_chances;
mod xbetza;
