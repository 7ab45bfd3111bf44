//! Words that tell apart the moves which scripts give between the same two squares.

use itertools::Itertools;

use crate::prose::capitalised;
use crate::session::{self, Effect, EffectKind, Game, LegalMove};
use crate::tables::Piece;

/// The piece as it is once it has moved or been dropped.
pub fn arriving(mv: &LegalMove) -> Option<Piece> {
    let is_dropped = |it: &&Effect| it.kind == EffectKind::Created && it.cell == mv.target;
    let dropped = mv.effects.iter().find(is_dropped).filter(|_| mv.origin.is_none());
    let moved = mv.piece.map(|piece| Piece { kind: mv.becomes.unwrap_or(piece.kind), ..piece });
    dropped.map(|effect| effect.piece).or(moved)
}

/// For each move, what it does that not all of them do. Any that still read alike keep the mark
/// in their names.
pub fn labels(game: &Game, moves: &[&LegalMove]) -> Vec<String> {
    let facts = moves.iter().map(|mv| facts(game, mv)).collect_vec();
    let is_common = |fact: &String| facts.iter().all(|others| others.contains(fact));
    let words = |(mv, own): (&&LegalMove, &Vec<String>)| {
        let plain = match (mv.origin, arriving(mv)) {
            (None, Some(piece)) => format!("drop {}", game.rules().kind(piece.kind).name),
            _ if moves.len() == 1 => mv.label.clone(),
            _ => "nothing more".to_owned(),
        };
        let telling = own.iter().filter(|fact| !is_common(fact)).join(", ");
        capitalised(if telling.is_empty() { &plain } else { &telling })
    };
    let labels = moves.iter().zip(&facts).map(words).collect_vec();
    let counts = labels.iter().counts();
    let marked = |(label, mv): (&String, &&LegalMove)| match mv.name.split_once(':') {
        Some((_, mark)) if counts[label] > 1 => format!("{label} ({mark})"),
        _ => label.clone(),
    };
    labels.iter().zip(moves).map(marked).collect()
}

/// What the piece ends up as, what becomes of others, the attributes that change, and whether the
/// turn goes on.
fn facts(game: &Game, mv: &LegalMove) -> Vec<String> {
    let (rules, position) = (game.rules(), game.position());
    let form = arriving(mv).map(|piece| &rules.kind(piece.kind).name).map(|name| match mv.origin {
        None => Some(format!("drop {name}")),
        Some(_) => mv.becomes.map(|_| format!("become {name}")),
    });
    let is_arrival = |it: &&Effect| {
        mv.origin.is_none() && it.kind == EffectKind::Created && it.cell == mv.target
    };
    let effects = mv.effects.iter().filter(|effect| !is_arrival(effect));
    let deeds = effects.map(|&effect| session::narrate(rules, position.side_to_move(), &[effect]));
    let mut facts = form.flatten().into_iter().chain(deeds).collect_vec();

    let Some(script) = &rules.script else { return facts };
    for journey in position.journeys(rules, mv.mv) {
        let Some(cell) = journey.to.filter(|_| journey.before.kind == journey.after.kind) else {
            continue;
        };
        let (old, new) =
            (script.attributes_of(journey.before), script.attributes_of(journey.after));
        let changed =
            script.attributes.iter().enumerate().filter(|(bit, _)| (old ^ new) >> bit & 1 == 1);
        facts.extend(changed.map(|(bit, name)| {
            let verb = if new >> bit & 1 == 1 { "sets" } else { "clears" };
            format!("{verb} {name} on {}", rules.board.name(cell))
        }));
    }
    let mut next = position.clone();
    next.make(rules, mv.mv);
    facts.extend(next.state().progress.chain.map(|chain| match chain.only {
        Some(only) => format!("goes on by {}", script.move_type(only)),
        None => "goes on".to_owned(),
    }));
    facts
}
