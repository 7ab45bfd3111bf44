//! Turning SVG documents into pixels.
//!
//! A document refers to a bitmap by a hash, since documents are copied and compared at every redraw.

use std::cell::RefCell;
use std::collections::HashMap;
use std::sync::Arc;

use fltk::app;
use fltk::enums::ColorDepth;
use fltk::image::RgbImage;
use fltk::prelude::ImageExt;
use resvg::usvg::{ImageHrefResolver, ImageKind, Options, Resolvers, Tree};

use crate::variant::pictures::{fitted, render};

/// Bitmaps are sampled, not averaged, so they are drawn this many times too large and then reduced.
const OVERSAMPLING: u32 = 3;

thread_local! {
    /// Every bitmap that a document has referred to, as a PNG file.
    static FILES: RefCell<HashMap<String, Arc<Vec<u8>>>> = RefCell::default();
}

/// Keeps a PNG file, and returns the reference by which a document asks for it.
pub fn lodge(hash: u64, file: impl FnOnce() -> Arc<Vec<u8>>) -> String {
    let reference = format!("own-{hash:x}");
    FILES.with_borrow_mut(|files| _ = files.entry(reference.clone()).or_insert_with(file));
    reference
}

pub fn has_bitmap(document: &str) -> bool {
    document.contains("<image ")
}

/// A square document at the screen's true resolution, to be drawn `size` units across.
pub fn rasterise(document: &str, size: i32) -> Option<RgbImage> {
    let pixels = pixels(document, (size as f32 * app::screen_scale(0)).round() as u32)?;
    let (width, height) = (pixels.width() as i32, pixels.height() as i32);
    let mut image = RgbImage::new(&pixels, width, height, ColorDepth::Rgba8).ok()?;
    image.scale(size, size, false, true);
    Some(image)
}

pub fn pixels(document: &str, side: u32) -> Option<image::RgbaImage> {
    let image_href = ImageHrefResolver {
        resolve_data: Box::new(|_, _, _, _| None),
        resolve_string: Box::new(|reference, _, _| {
            FILES.with_borrow(|files| files.get(reference).cloned()).map(ImageKind::PNG)
        }),
    };
    let tree = Tree::from_str(document, &Options::default(), &Resolvers { image_href }).ok()?;
    let large = side * if has_bitmap(document) { OVERSAMPLING } else { 1 };
    Some(fitted(render(&tree, large as f32 / tree.size().width(), (large, large))?, side))
}
