//! Each target is a plain function of a text, which panics if rankfile misbehaves on it.

mod compiler;
pub mod games;
#[path = "../../../tests/rules/laws.rs"]
pub mod laws;
mod notation;
mod protocols;
mod records;
mod tree;

use crate::seeds;

pub struct Target {
    pub name: &'static str,
    pub run: fn(&str),
    /// The seeds that are made from the games and the tests.
    pub made: fn() -> Vec<String>,
}

pub static TARGETS: [Target; 14] = [
    Target { name: "fen", run: notation::fen, made: seeds::fen },
    Target { name: "san", run: notation::san, made: seeds::san },
    Target { name: "pgn", run: records::record, made: seeds::pgn },
    Target { name: "tree", run: tree::tree, made: Vec::new },
    Target { name: "xbetza", run: compiler::xbetza, made: seeds::xbetza },
    Target { name: "diagram", run: compiler::diagram, made: seeds::diagram },
    Target { name: "zrf", run: compiler::game, made: seeds::zrf },
    Target { name: "ini", run: compiler::ini, made: seeds::ini },
    Target { name: "game", run: compiler::game, made: seeds::game },
    Target { name: "commands", run: protocols::commands, made: Vec::new },
    Target { name: "replies", run: protocols::replies, made: Vec::new },
    Target { name: "csv", run: records::record, made: seeds::csv },
    Target { name: "shogi", run: records::record, made: seeds::shogi },
    Target { name: "zsg", run: records::record, made: Vec::new },
];
