//! The diagram and the words that show what a piece can do.

use std::rc::Rc;
use std::sync::Arc;

use fltk::enums::Align;
use itertools::Itertools;

use crate::describe;
use crate::tables::Piece;
use crate::variant::Variant;
use crate::window::board::pictures::sets;
use crate::window::designer::form::Sheet;
use crate::window::designer::state::DesignerState;
use crate::window::geometry::Rect;
use crate::window::picker::{Miniature, Reach, Sign, diagram};
use crate::window::widgets::TEXT_SIZE;
use crate::window::widgets::paint::Pen;

/// A piece's diagram and words. On a large board they take too long to find at every key.
pub struct Portrait {
    sketch: Arc<Variant>,
    piece: Piece,
    reach: Option<Reach>,
    pub moves: Vec<String>,
    pub powers: Vec<String>,
    pub changes: Vec<String>,
}

impl Portrait {
    fn of(state: &DesignerState, name: &str) -> Option<Rc<Portrait>> {
        let (sketch, piece) = state.sketched(name)?;
        let mut kept = state.portrait.borrow_mut();
        kept.take_if(|kept| !Arc::ptr_eq(&kept.sketch, sketch) || kept.piece != piece);
        let rules = &sketch.rules;
        let fresh = || Portrait {
            sketch: Arc::clone(sketch),
            piece,
            reach: Reach::best(rules, piece),
            moves: describe::moves(rules, piece),
            powers: describe::powers(rules, piece),
            changes: describe::changes(rules, piece),
        };
        Some(Rc::clone(kept.get_or_insert_with(|| fresh().into())))
    }
}

/// What the rules page will say of a piece.
pub fn in_words(sheet: &mut Sheet<'_>, piece: &str, words: fn(&Portrait) -> &[String]) {
    if let Some(portrait) = Portrait::of(sheet.state, piece) {
        words(&portrait).iter().for_each(|sentence| sheet.note(sentence));
    }
}

/// All that a piece can do on the game's own board, as the rules page draws it, with a key.
pub fn result(sheet: &mut Sheet<'_>, piece: &str) {
    sheet.heading("The result");
    let Some(portrait) = Portrait::of(sheet.state, piece) else { return };
    let (sketch, Some(reach)) = (&portrait.sketch, portrait.reach.clone()) else { return };
    let (set, colours) = (sets(sketch)[0].name.to_owned(), sheet.state.colours);
    let look = Miniature { variant: sketch.clone(), set, colours };
    let signs = Sign::used_by(&reach).unique().sorted().collect_vec();
    let area = sheet.square();
    let has_blows = sketch.rules.traits.has_blows;
    sheet.mark(
        format!("result:{} targets, {} in its aura", reach.targets.len(), reach.aura.len()),
        area,
    );

    sheet.draw(area, move |area| diagram::draw(&look, &reach, area));
    for sign in signs {
        let row = sheet.row(15);
        sheet.draw(row, move |row: Rect| {
            let (icon, words) = row.inset(0, -2).split_left(row.h + 8);
            sign.draw_alone(icon.inset(0, 1));
            Pen::muted(TEXT_SIZE - 2).write(sign.meaning(has_blows), words, Align::Left);
        });
    }
}
