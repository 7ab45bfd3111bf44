//! Small pictures of games' starts, each made when it is first drawn.
//!
//! A picture needs its game compiled, which another thread does, for one game at a time. The list is
//! then drawn again and asks for the next that it lacks, so no time goes on rows that have scrolled away.

use std::collections::HashMap;
use std::sync::Arc;
use std::thread;

use fltk::image::RgbImage;
use fltk::prelude::{ImageExt, SurfaceDevice};
use fltk::surface::ImageSurface;

use super::miniature::Miniature;
use super::source::Source;
use crate::variant::Variant;
use crate::window::board::pictures;
use crate::window::geometry::Rect;
use crate::window::input::Courier;
use crate::window::widgets::paint;
use crate::window::widgets::palette::{BOARD_COLOURS, BoardColours, palette};

/// The room in which a picture is made. It is shrunk to fit wherever it is drawn.
const ROOM: Rect = Rect::new(0, 0, 144, 144);

/// A game whose picture was asked for, or None if it has faults.
pub struct Compiled(Source, Option<Arc<Variant>>);

pub struct Thumbnails {
    /// None for a game with faults.
    made: HashMap<Source, Option<RgbImage>>,
    colours: &'static BoardColours,
    /// The theme's colour that shows round hexagons and through holes.
    paper: (u8, u8, u8),
    is_compiling: bool,
    post: Courier<Compiled>,
}

impl Thumbnails {
    pub fn new(post: &Courier<Compiled>) -> Thumbnails {
        let (made, colours, paper) = (HashMap::new(), &BOARD_COLOURS[0], palette().card.to_rgb());
        Thumbnails { made, colours, paper, is_compiling: false, post: post.clone() }
    }

    /// Forgets those in other colours, and those of files, which may have changed.
    pub fn renew(&mut self, colours: &'static BoardColours) {
        let is_same = std::mem::replace(&mut self.colours, colours) == colours;
        self.made.retain(|source, _| is_same && source.path().is_none());
    }

    pub fn count(&self) -> usize {
        self.made.len()
    }

    pub fn has_faults(&self, source: &Source) -> bool {
        self.made.get(source).is_some_and(Option::is_none)
    }

    /// Draws a game's picture, or a blank until there is one.
    pub fn draw(&mut self, source: &Source, area: Rect) {
        let paper = palette().card.to_rgb();
        if std::mem::replace(&mut self.paper, paper) != paper {
            self.made.clear();
        }
        match self.made.get_mut(source) {
            Some(Some(picture)) => {
                picture.scale(area.w, area.h, true, true);
                let Rect { x, y, w, h } = Rect::around(area.centre(), picture.w(), picture.h());
                picture.draw(x, y, w, h);
            }
            made => {
                paint::rounded(area, paint::RADIUS, palette().stripe);
                if made.is_none() && !self.is_compiling {
                    self.compile(source.clone());
                }
            }
        }
    }

    fn compile(&mut self, source: Source) {
        let post = self.post.clone();
        let compiler = thread::Builder::new().spawn(move || {
            let variant = source.load().ok();
            post.send(Compiled(source, variant));
        });
        self.is_compiling = compiler.is_ok();
    }

    /// Keeps only the picture, as compiled rules can take megabytes.
    pub fn take(&mut self, Compiled(source, variant): Compiled) {
        self.is_compiling = false;
        self.made.insert(source, variant.and_then(|variant| self.picture(variant)));
    }

    fn picture(&self, variant: Arc<Variant>) -> Option<RgbImage> {
        let set = pictures::sets(&variant)[0].name.to_owned();
        let look = Miniature { variant, set, colours: self.colours };
        // The rim lies just outside the cells.
        let board = look.layout(ROOM).extent().inset(-1, -1);
        let surface = ImageSurface::new(board.w, board.h, true);
        ImageSurface::push_current(&surface);
        paint::fill(Rect { x: 0, y: 0, ..board }, palette().card);
        look.draw_position(&look.variant.start, ROOM.moved(-board.x, -board.y));
        let picture = surface.image();
        ImageSurface::pop_current();
        picture
    }
}
