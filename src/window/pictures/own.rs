//! A game's own pictures, each on a medal of its side's colour, and a rule file's as they are.
//!
//! FLTK's SVG reader draws no images, so a document that has one is rasterised by `resvg`. It refers
//! to the image by a hash, since documents are copied and compared at every redraw.

use std::cell::RefCell;
use std::collections::HashMap;
use std::io::Cursor;
use std::sync::Arc;

use fltk::app;
use fltk::enums::ColorDepth;
use fltk::image::RgbImage;
use image::ImageFormat;
use resvg::usvg::{ImageHrefResolver, ImageKind, Options, Resolvers, Tree};

use crate::variant::Bitmap;
use crate::variant::pictures::{Picture, fitted, render};

/// The radius of the medal's face, inside its rim.
const FACE: f32 = 34.0;
/// Images are sampled, not averaged, so a document is drawn this many times too large and then reduced.
const OVERSAMPLING: u32 = 3;

thread_local! {
    /// Every picture that a document has referred to, as a PNG file.
    static FILES: RefCell<HashMap<String, Arc<Vec<u8>>>> = RefCell::default();
}

/// A photograph is cropped to the face. A cut-out figure is shown whole, and may overlap the rim.
pub fn medal(picture: &Picture) -> String {
    let reference = lodge(picture);
    let (half, fitting) = if picture.is_opaque() {
        (FACE, r#"preserveAspectRatio="xMidYMid slice""#)
    } else {
        (FACE - 1.0, r#"filter="url(#edge)""#)
    };
    let (corner, side) = (50.0 - half, 2.0 * half);
    let image = format!(
        r#"<image href="{reference}" x="{corner}" y="{corner}" width="{side}" height="{side}" {fitting}/>"#
    );
    let circle = format!(r#"<circle cx="50" cy="50" r="{FACE}""#);
    let face = if picture.is_opaque() {
        format!(
            r#"<clipPath id="face">{circle}/></clipPath><g clip-path="url(#face)">{image}</g>{circle} fill="none" stroke-width="1.2"/>"#
        )
    } else {
        format!(
            r#"<filter id="edge"><feDropShadow dx="0" dy="0" stdDeviation="1" flood-opacity=".8"/></filter>{circle} fill="white" stroke-width="1.2"/>{image}"#
        )
    };
    format!(r#"<circle cx="50" cy="50" r="45"/>{face}"#)
}

/// A whole document, which the picture fills as far as its shape allows.
pub fn bitmap(bitmap: &Bitmap) -> String {
    let reference = format!("own-{:x}", bitmap.hash);
    FILES.with_borrow_mut(|files| files.insert(reference.clone(), Arc::clone(&bitmap.file)));
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="100" height="100"><image href="{reference}" width="100" height="100"/></svg>"#
    )
}

/// Keeps a picture for [`rasterise`], and returns the reference by which a document asks for it.
fn lodge(picture: &Picture) -> String {
    let reference = format!("own-{:x}", picture.hash());
    FILES.with_borrow_mut(|files| {
        files.entry(reference.clone()).or_insert_with(|| {
            let mut file = Cursor::new(Vec::new());
            let written = picture.pixels().write_to(&mut file, ImageFormat::Png);
            Arc::new(written.map(|()| file.into_inner()).unwrap_or_default())
        });
    });
    reference
}

pub fn is_in(document: &str) -> bool {
    document.contains("<image ")
}

/// A document at the screen's true resolution, to be drawn `size` units across.
pub fn rasterise(document: &str, size: i32) -> Option<RgbImage> {
    let pixels = pixels(document, (size as f32 * app::screen_scale(0)).round() as u32)?;
    RgbImage::new(&pixels, pixels.width() as i32, pixels.height() as i32, ColorDepth::Rgba8).ok()
}

pub fn pixels(document: &str, side: u32) -> Option<image::RgbaImage> {
    let image_href = ImageHrefResolver {
        resolve_data: Box::new(|_, _, _, _| None),
        resolve_string: Box::new(|reference, _, _| {
            FILES.with_borrow(|files| files.get(reference).cloned()).map(ImageKind::PNG)
        }),
    };
    let tree = Tree::from_str(document, &Options::default(), &Resolvers { image_href }).ok()?;
    let large = side * OVERSAMPLING;
    Some(fitted(render(&tree, large as f32 / tree.size().width(), (large, large))?, side))
}
