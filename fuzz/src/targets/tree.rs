//! The side lines, comments and drawings of a game, and the changes that a person makes to them.

use std::cell::RefCell;

use itertools::Itertools;
use rankfile::internal::notation::pgn::{Brush, Shape};
use rankfile::internal::session::{Annotation, BatchWriter, Game, NodeId, Session, Tree};
use tempfile::TempDir;

use super::records;

const CHANGES: usize = 6;

/// A game in PGN is stored and changed at random. After each change the file has the tree that was
/// meant, and Undo gives back the one before.
pub fn tree(text: &str) {
    thread_local!(static FILE: RefCell<(Session, TempDir)> = {
        let folder = TempDir::new().unwrap();
        RefCell::new((Session::open(&folder.path().join("games.db")).unwrap(), folder))
    });
    let Some(record) = records::read(text).into_iter().next() else { return };
    let mut random = fastrand::Rng::with_seed(text.len() as u64);
    FILE.with_borrow_mut(|(session, _)| {
        let mut writer = BatchWriter::begin(session.store()).unwrap();
        writer.add(record).and_then(|_| writer.flush()).unwrap();
        let id = writer.tally().first.unwrap();
        drop(writer);
        let stored = |session: &Session| Tree::of(&session.look_up(id, None).unwrap());
        for _ in 0..CHANGES {
            let before = stored(session);
            let change = any_change(&before, text, &mut random);
            let Ok(done) = session.annotate(id, &change) else {
                assert!(stored(session).reads_as(&before), "a refusal changed the game");
                continue;
            };
            let [old, new] = done.trees;
            assert!(stored(session).reads_as(&new), "another tree is stored");
            assert_eq!(new[new.nearest(&done.path)].depth, done.path.len(), "the move is lost");
            if random.bool() {
                session.annotate(id, &Annotation::Restore(new, old)).unwrap();
                assert!(stored(session).reads_as(&before), "the change is not undone");
            }
        }
        session.delete_games(&[id]).unwrap();
    });
}

fn any_change(tree: &Tree, words: &str, random: &mut fastrand::Rng) -> Annotation {
    let node = any_node(tree, random);
    let (path, cells) = (tree.path(node), tree.rules().board.cells().collect_vec());
    match random.u8(..9) {
        0 | 1 => Annotation::Promote(path),
        2 => Annotation::Replace(path),
        3 => Annotation::Delete(path),
        4 => Annotation::Comment(path, words.chars().skip(random.usize(..40)).take(30).collect()),
        5 => Annotation::Glyph(path, random.u8(1..20)),
        6 => {
            let [from, to] = [(); 2].map(|()| cells[random.usize(..cells.len())]);
            Annotation::Draw(path, Shape { brush: Brush::Red, from, to })
        }
        _ => {
            Annotation::Line(path, tree.moment(node).game.map_or(Vec::new(), |it| line(it, random)))
        }
    }
}

fn any_node(tree: &Tree, random: &mut fastrand::Rng) -> NodeId {
    let mut nodes = vec![Tree::START];
    tree.visit(|node, _, _| nodes.push(node));
    nodes[random.usize(..nodes.len())]
}

fn line(mut game: Game, random: &mut fastrand::Rng) -> Vec<String> {
    let next = |_| {
        let mv = random.choice(game.moves_playing_on())?;
        game.play(mv.mv);
        Some(mv.name)
    };
    (0..2).map_while(next).collect()
}
