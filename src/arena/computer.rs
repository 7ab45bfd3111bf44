//! The computer as a contestant.

use crate::board::Side;
use crate::opponent::{Engine, Level, Limits};
use crate::session::{Contestant, Forfeit, Player, Reply, Turn};
use crate::variant::Variant;

/// A level of the computer. It plays only the rules that it was made for.
pub struct Computer {
    engine: Engine,
    limits: Limits,
}

impl Computer {
    pub fn new(engine: Engine, level: Level) -> Computer {
        Computer { engine, limits: Limits { level, ..Limits::default() } }
    }
}

impl Contestant for Computer {
    fn name(&self) -> String {
        Player::computer(self.limits.level).to_string()
    }

    fn begin(&mut self, _: &Variant, _: Side, seed: u64) -> Result<(), Forfeit> {
        self.engine.new_game();
        self.limits.seed = Some(seed);
        Ok(())
    }

    fn reply(&mut self, turn: &Turn) -> Result<Reply, Forfeit> {
        let limits = Limits { clock: turn.clock(), ..self.limits };
        let choice =
            self.engine.choose(turn.game.rules(), turn.game.position(), &limits, turn.stop);
        let choice = choice.ok_or(Forfeit::Resignation)?;
        Ok(Reply { mv: choice.mv, score: Some(choice.score) })
    }
}
