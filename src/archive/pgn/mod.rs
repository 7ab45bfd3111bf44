//! PGN to records, and back. `notation::pgn` has its grammar.

mod header;
mod men;
mod moves;
mod stream;
mod write;

pub(super) use self::stream::read;
pub use self::write::Writer;
