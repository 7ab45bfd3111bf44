//! A desktop board for chess and its variants in which everything is a table.

mod board;
mod notation;
mod rules;
mod session;
mod tables;
mod variant;

/// What the binary, the tests and the benchmarks need. It is no promise to anyone.
#[doc(hidden)]
pub mod internal {
    macro_rules! expose {
        ($($(#[$attribute:meta])* $room:ident),* $(,)?) => {
            $($(#[$attribute])* pub mod $room { pub use crate::$room::*; })*
        };
    }

    expose! {
        board,
        notation,
        rules,
        session,
        tables,
        variant,
    }
}
