//! A game of self-play, and what each of its positions should have scored.
//!
//! A score is turned into a chance of winning, and held against a blend of the scores that
//! followed it and the result: TD(λ), which needs far fewer games than results alone.

use std::io::{self, Read, Write};

use crate::board::Side;
use crate::rules::{Move, Position};
use crate::tables::Rules;

/// A ply in a file: its move, its score and its nature.
const PLY_BYTES: usize = 11;

pub struct Record {
    pub(super) plies: Box<[Ply]>,
    pub winner: Option<Side>,
}

#[derive(Clone, Copy)]
#[repr(Rust, packed(4))]
pub(super) struct Ply {
    pub mv: Move,
    /// For the mover.
    pub score: i16,
    pub side: Side,
    pub nature: Nature,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Nature {
    /// A random move: what follows says nothing about what went before.
    Slip,
    /// The position cannot be judged without looking ahead.
    Loud,
    Quiet,
}

/// The chance of winning with a score, where `scale` is the lead that makes the odds e to 1.
#[inline]
pub fn chance(score: f32, scale: f32) -> f32 {
    1.0 / (1.0 + (-score / scale).exp())
}

impl Record {
    /// How many plies it has.
    pub fn length(&self) -> usize {
        self.plies.len()
    }

    /// With many sides a loss is the usual thing, and counts so that results average a half.
    pub(super) fn result(&self, rules: &Rules, side: Side) -> f32 {
        let loss = 0.5 - 0.5 / (rules.teams().max(2) - 1) as f32;
        self.winner.map_or(0.5, |winner| if rules.are_allied(winner, side) { 1.0 } else { loss })
    }

    /// Shows each quiet position with the chance that its mover should be given: `lambda` of it is
    /// from the mover's next position. `position` is the game's start, and is so again afterwards.
    pub(super) fn replay(
        &self,
        (rules, position): (&Rules, &mut Position),
        (scale, lambda): (f32, f32),
        mut look: impl FnMut(&Position, f32),
    ) {
        self.plies.iter().for_each(|ply| position.make(rules, ply.mv));
        let mut later: Vec<_> = rules.sides().map(|side| Some(self.result(rules, side))).collect();
        for &Ply { score, side, nature, .. } in self.plies.iter().rev() {
            position.unmake(rules);
            if nature == Nature::Slip {
                later.fill(None);
                continue;
            }
            let own = chance(score.into(), scale);
            let target = later[side.index()].map_or(own, |later| own + lambda * (later - own));
            later[side.index()] = Some(target);
            if nature == Nature::Quiet {
                look(position, target);
            }
        }
    }

    /// Its length, its winner and its plies.
    pub fn write(&self, file: &mut impl Write) -> io::Result<()> {
        let mut bytes = Vec::from((self.plies.len() as u16).to_le_bytes());
        bytes.push(self.winner.map_or(u8::MAX, |winner| winner.index() as u8));
        for &Ply { mv, score, nature, .. } in &self.plies {
            bytes.extend(mv.bits().to_le_bytes());
            bytes.extend(score.to_le_bytes());
            bytes.push(nature as u8);
        }
        file.write_all(&bytes)
    }

    /// Reads the next game, which is none if these rules do not allow it from `position`.
    pub fn read(
        (rules, position): (&Rules, &mut Position),
        file: &mut impl Read,
    ) -> io::Result<Option<Record>> {
        let mut head = [0; 3];
        file.read_exact(&mut head)?;
        let [low, high, winner] = head;
        let mut bytes = vec![0; usize::from(u16::from_le_bytes([low, high])) * PLY_BYTES];
        file.read_exact(&mut bytes)?;
        let (stored, mut legal) = (bytes.as_chunks::<PLY_BYTES>().0, Vec::new());
        let play = |&[mv @ .., low, high, nature]: &[u8; PLY_BYTES]| {
            let (mv, side) = (Move::from_bits(u64::from_le_bytes(mv)), position.side_to_move());
            let nature = *[Nature::Slip, Nature::Loud, Nature::Quiet].get(usize::from(nature))?;
            legal.clear();
            position.fast_legal_moves(rules, &mut legal);
            legal.contains(&mv).then(|| position.make(rules, mv))?;
            Some(Ply { mv, score: i16::from_le_bytes([low, high]), side, nature })
        };
        let plies: Box<[Ply]> = stored.iter().map_while(play).collect();
        plies.iter().for_each(|_| _ = position.unmake(rules));
        let winner = rules.sides().nth(winner.into());
        Ok((plies.len() == stored.len()).then_some(Record { plies, winner }))
    }
}
