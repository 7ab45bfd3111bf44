//! How positions and moves are written: FEN, coordinates, SAN and PGN. Only this module names moves.

pub mod date;
pub mod epd;
mod explain;
mod fen;
mod fen_board;
mod fen_extras;
mod fen_script;
mod fen_writer;
mod own_names;
pub mod pgn;
mod read_move;
mod san;
mod scribe;
pub mod shogi;
mod spelling;
mod tradition;
pub mod usi;

pub use explain::{explain, explain_stuck};
pub use fen::{FenError, read_fen, write_fen};
pub use fen_board::{SymbolError, piece_symbol, read_hands, read_piece, read_pieces};
pub use fen_writer::FenWriter;
pub use pgn::renumbered;
pub use read_move::{MoveError, read_move};
pub use san::san;
pub use scribe::{Named, Scribe};
pub use spelling::{Spelling, promotes_by_plus, spell};
pub use tradition::Tradition;
