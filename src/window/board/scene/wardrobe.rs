//! The pictures of a game's pieces, composed once for all its scenes.

use std::cell::RefCell;
use std::collections::HashMap;
use std::sync::Arc;

use super::Style;
use crate::tables::Piece;
use crate::variant::Variant;
use crate::window::board::pictures;

pub struct Wardrobe {
    variant: Arc<Variant>,
    set: String,
    is_flipped: bool,
    composed: RefCell<HashMap<Piece, String>>,
}

impl Wardrobe {
    pub fn new(variant: &Arc<Variant>, style: &Style) -> Wardrobe {
        let (set, is_flipped) = (style.set.clone(), style.view.is_flipped());
        Wardrobe { variant: Arc::clone(variant), set, is_flipped, composed: RefCell::default() }
    }

    pub fn suits(&self, variant: &Arc<Variant>, style: &Style) -> bool {
        Arc::ptr_eq(&self.variant, variant)
            && (&self.set, self.is_flipped) == (&style.set, style.view.is_flipped())
    }

    /// As SVG.
    pub fn picture(&self, piece: Piece) -> String {
        let compose = || pictures::piece_svg(&self.variant, piece, &self.set, self.is_flipped);
        self.composed.borrow_mut().entry(piece).or_insert_with(compose).clone()
    }
}
