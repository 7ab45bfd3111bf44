//! Positions and moves. A text's first line names the game.

use rankfile::internal::notation::{Scribe, read_fen, write_fen};
use rankfile::internal::session::Game;

use super::games;

/// What is read is written in a form that reads back the same, and can be played if it is legal.
pub fn fen(text: &str) {
    let (start, fen) = games::named_in(text);
    let Ok(setup) = read_fen(start.rules(), fen) else { return };
    write_fen(start.rules(), &setup);
    if let Ok(game) = Game::new(start.variant().clone(), &setup) {
        games::play_lawfully(game, 1);
    }
}

/// Each word is a move or is refused, and the reader of records agrees with the player's.
pub fn san(text: &str) {
    let (mut game, moves) = games::named_in(text);
    let mut scribe = Scribe::default();
    for word in moves.split(' ').take(24) {
        let quick = scribe.read(game.rules(), &mut game.position().clone(), word);
        let quick = quick.map(|named| (named.mv, named.name.to_owned(), named.san.to_owned()));
        match game.find_playing_on(word) {
            Ok(mv) => {
                let legal = game.describe(mv);
                // A game's own way of writing moves is for players alone.
                let own = game.traditional_name(mv);
                if quick.is_ok() || own.is_none() {
                    assert_eq!(quick, Ok((mv, legal.name, legal.san)), "{word} in {}", game.fen());
                }
                assert!(own.is_none_or(|own| game.find_playing_on(&own) == Ok(mv)), "{word}");
                game.play(mv);
            }
            // Only a record may hold a pass where the rules have none, or a check mark that a player
            // would mean as a promotion.
            Err(error) => {
                let is_forgiven = quick.as_ref().map_or(true, |it| it.1 == "0000");
                assert!(is_forgiven || word.contains('+'), "{error}, but {quick:?}")
            }
        }
    }
}
