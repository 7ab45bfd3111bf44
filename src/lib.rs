//! A desktop board for chess and its variants in which everything is a table.
//!
//! The `rankfile` program has the window, the database and the commands. This library offers its
//! rules and its opponent through [`Game`]. What is documented here keeps working in later
//! versions. Without the default `gui` feature it does not build FLTK.
//!
//! ```
//! let mut game = rankfile::Game::new("ultima")?;
//! game.play("e2e5")?;
//! let reply = game.computer_move(3, 0)?;
//! game.play(&reply)?;
//! assert_eq!((game.side_to_move(), game.outcome()), ("White", None));
//! # Ok::<(), rankfile::Error>(())
//! ```

mod api;
mod archive;
mod arena;
mod board;
mod describe;
mod design;
mod notation;
mod opponent;
mod private;
mod prose;
mod protocol;
mod replace;
mod rules;
mod session;
mod sheet;
mod store;
mod tables;
mod text;
mod variant;
mod workers;

pub use api::{Error, Game, Outcome, variants};

/// What the binary, the tests and the benchmarks need. It is no promise to anyone.
#[doc(hidden)]
pub mod internal {
    macro_rules! expose {
        ($($module:ident),* $(,)?) => {
            $(pub mod $module { pub use crate::$module::*; })*
        };
    }

    expose! {
        archive,
        arena,
        board,
        describe,
        design,
        notation,
        opponent,
        private,
        prose,
        protocol,
        replace,
        rules,
        session,
        store,
        tables,
        text,
        variant,
    }
}
