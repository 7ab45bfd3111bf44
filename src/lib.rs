//! A desktop board for chess and its variants in which everything is a table.

mod archive;
mod board;
mod cli;
mod notation;
mod opponent;
mod rules;
mod session;
mod store;
mod tables;
mod variant;
#[cfg(feature = "gui")]
mod window;

/// What the binary, the tests and the benchmarks need. It is no promise to anyone.
#[doc(hidden)]
pub mod internal {
    macro_rules! expose {
        ($($(#[$attribute:meta])* $room:ident),* $(,)?) => {
            $($(#[$attribute])* pub mod $room { pub use crate::$room::*; })*
        };
    }

    expose! {
        archive,
        board,
        cli,
        notation,
        opponent,
        rules,
        session,
        store,
        tables,
        variant,
    }
}
