//! The window, played by real clicks and keys under Xvfb and checked in the tables.

mod archive;
mod battle;
mod chess;
mod computer;
mod database;
mod designer;
mod designer_rules;
mod drawing;
mod following;
mod gallery;
mod keyboard_pages;
mod monkey;
mod picker;
mod pitfalls;
mod screen;
mod search;
mod settings;
mod sound;
mod sql_pane;
mod training;
mod transfer;
mod variants;
mod whole;
mod zillions;
