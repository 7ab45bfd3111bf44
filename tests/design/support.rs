use std::fs;

use itertools::Itertools;
use rankfile::internal::design::{Design, Draft};
use rankfile::internal::notation::write_fen;
use rankfile::internal::rules::{Position, perft};
use rankfile::internal::session::Game;
use rankfile::internal::variant::Variant;
use rankfile::internal::variant::folder::Folder;
use tempfile::TempDir;

pub fn draft(game: &str) -> Draft {
    Design::open(game).unwrap().draft().clone()
}

#[track_caller]
pub fn compiled(draft: &Draft) -> Variant {
    let text = draft.to_string();
    Variant::from_text("design", &text).unwrap_or_else(|faults| panic!("{faults}\n{text}"))
}

/// Everything about a game that play depends on, as text that can be compared.
pub fn substance(game: &Variant) -> [String; 5] {
    let rules = &game.rules;
    let kinds = rules.kinds.iter().map(|it| {
        format!("{:?}", (it.title(), &it.symbol, it.royal, it.stats, it.demotes, &it.picture))
    });
    let leaves = perft(rules, &mut Position::new(rules, &game.start).unwrap(), 2);
    [
        kinds.collect_vec().join("\n"),
        format!("{:?}", (rules.table.rules(), &rules.endings, &rules.royalty, rules.victory)),
        format!("{:?}", (rules.hands, rules.passing, rules.auras.len(), game.numbered_starts())),
        write_fen(rules, &game.start),
        leaves.to_string(),
    ]
}

pub fn fen(draft: &Draft) -> String {
    let game = compiled(draft);
    write_fen(&game.rules, &game.start).split(' ').next().unwrap().to_owned()
}

/// The moves from a square at the start.
pub fn moves_from(draft: &Draft, square: &str) -> String {
    let variant = compiled(draft);
    let start = variant.start.clone();
    let moves = Game::new(variant.into(), &start).unwrap().legal_moves();
    moves.into_iter().map(|it| it.name).filter(|name| name.starts_with(square)).sorted().join(" ")
}

/// A folder of games, with these files in it.
pub fn folder_with(files: &[(&str, &str)]) -> (TempDir, Folder) {
    let temporary = TempDir::new().unwrap();
    files.iter().for_each(|(name, text)| fs::write(temporary.path().join(name), text).unwrap());
    let folder = Folder::at(temporary.path());
    (temporary, folder)
}

pub fn open(folder: &Folder, name: &str) -> Design {
    Design::open(folder.file(name).to_str().unwrap()).unwrap()
}

pub fn change(design: &mut Design, edit: impl FnOnce(&mut Draft)) {
    design.end_step();
    let edit = |draft: &mut Draft| {
        edit(draft);
        Ok(())
    };
    design.edit(edit).unwrap();
}
