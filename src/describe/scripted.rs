//! The goals and turns of a game whose rules are scripts.

use itertools::Itertools;

use super::endings::verb;
use super::words::names;
use crate::board::Side;
use crate::prose::{all_of, counted, either};
use crate::tables::script::{Award, Goal, Objective, Occupant, Owner, Role, Script, Slot};
use crate::tables::{Passing, Rules};

/// A pattern with more squares than this is not spelt out.
const MOST_SQUARES_NAMED: usize = 4;

/// A sentence for each condition, or for each of its sides if they have different goals.
pub fn endings(rules: &Rules, script: &Script) -> Vec<String> {
    let sentences = script.objectives.iter().flat_map(|Objective { award, goals }| {
        let clauses = goals.iter().map(|(side, goal)| (*side, clause(rules, script, *side, goal)));
        let mut clauses =
            clauses.map(|(side, it)| (rules.side(side).name.clone(), it)).collect_vec();
        let is_everyones = goals.len() > 1 && goals.len() >= rules.players().count();
        if let [(who, _)] = &mut clauses[..]
            && rules.players().count() == 1
            && goals[0].0 == Side::FIRST
        {
            "The player".clone_into(who);
        } else if is_everyones && clauses.iter().map(|(_, clause)| clause).all_equal() {
            clauses = vec![("A player".to_owned(), clauses.swap_remove(0).1)];
        }
        clauses.into_iter().map(move |(who, clause)| match *award {
            Award::Fate(fate) => format!("{who} {} when {clause}.", verb(fate)),
            Award::Count => {
                let whose = who.replace("A player", "either player");
                format!("The most pieces win when, for {whose}, {clause}.")
            }
        })
    });
    sentences.unique().collect()
}

fn clause(rules: &Rules, script: &Script, side: Side, goal: &Goal) -> String {
    let parts = |parts: &[Goal]| {
        parts.iter().map(|part| clause(rules, script, side, part)).unique().collect_vec()
    };
    let named = |kinds| names(rules, kinds).unwrap_or_else(|| "royal piece".to_owned());
    match goal {
        Goal::Stalemated => "they have no move".to_owned(),
        Goal::Checkmated => format!("their {} is checkmated", named(script.seat(side).royals)),
        Goal::Repetition => "a position comes about a third time".to_owned(),
        Goal::Captured(bit) => {
            format!("their {} is captured", named(script.watched[usize::from(*bit)].1))
        }
        Goal::Count { side: whose, kind, count } => {
            let pieces = match (*count, kind.map(|kind| &rules.kind(kind).name)) {
                (0, name) => format!("no {}", name.map_or("piece", String::as_str)),
                (count, Some(name)) => format!("exactly {count} {name}"),
                (count, None) => format!("exactly {}", counted(count, "piece")),
            };
            format!("{} {pieces} left", if whose.is_some() { "they have" } else { "the board has" })
        }
        Goal::Pattern(patterns) => pattern(rules, patterns),
        Goal::All(all) => all_of(parts(all)),
        Goal::Any(any) => parts(any).join(", or when "),
        Goal::Not(part) => format!("it is not so that {}", clause(rules, script, side, part)),
    }
}

/// A fixed pattern is told by its squares, and one that may lie anywhere by its pieces.
fn pattern(rules: &Rules, patterns: &[Vec<Slot>]) -> String {
    let Some(slots) = patterns.first() else { return "a pattern that cannot arise appears".into() };
    let occupants = slots.iter().flat_map(|slot| &slot.occupants);
    let pieces = either(occupants.map(|it| occupant(rules, it)).unique());
    let squares = |slot: &Slot| slot.cells.iter().map(|&it| rules.board.name(it)).collect_vec();
    match (&slots[..], patterns.len()) {
        ([only], 1) if only.cells.len() > MOST_SQUARES_NAMED => {
            format!("{pieces} stands on one of {} goal squares", only.cells.len())
        }
        (_, 1)
            if slots.iter().map(|slot| slot.cells.len()).sum::<usize>() <= MOST_SQUARES_NAMED =>
        {
            let places = slots.iter().map(|slot| either(squares(slot))).collect_vec();
            format!("{pieces} stands on {}", all_of(&places))
        }
        (_, 1) => format!("{pieces} stands on each of {} goal squares", slots.len()),
        _ => format!("{pieces} stands on each of {} squares in a line or pattern", slots.len()),
    }
}

fn occupant(rules: &Rules, occupant: &Occupant) -> String {
    let whose = match occupant.owner {
        Owner::Own => "their",
        Owner::Opponent => "an opponent's",
        Owner::Anyone => "anyone's",
    };
    let but = if occupant.is_negated { "anything but " } else { "" };
    format!("{but}{whose} {}", rules.kind(occupant.kind).name)
}

/// A sentence for each way in which turns differ from those of chess.
pub fn turns(rules: &Rules, script: &Script) -> Vec<String> {
    let with_role = |role: Role| {
        let sides = rules.sides().filter(|&side| rules.role(side) == role);
        all_of(sides.map(|side| &rules.side(side).name))
    };
    let (players, chance) = (with_role(Role::Player), with_role(Role::Random));
    let sentences = [
        (rules.players().count() == 1, "It is a game for one.".to_owned()),
        (rules.players().count() > 2, format!("The players are {players}.")),
        (!chance.is_empty(), format!("The moves of {chance} are drawn by lot.")),
        (rules.passing == Passing::Always, "A player may pass.".to_owned()),
        (rules.passing == Passing::Forced, "A player who has no move passes.".to_owned()),
        (script.priorities > 0, "Some kinds of move are compulsory when they can be made.".into()),
        (script.options.maximal_captures.is_some(), "A turn must capture all it can.".to_owned()),
        (script.options.pass_partial, "A chain of moves may be broken off.".to_owned()),
    ];
    sentences.into_iter().filter_map(|(applies, sentence)| applies.then_some(sentence)).collect()
}
