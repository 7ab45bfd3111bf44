//! A game's own pictures, each on a medal of its side's colour, and a rule file's as they are.

use std::io::Cursor;
use std::sync::Arc;

use image::ImageFormat;

use crate::variant::Bitmap;
use crate::variant::pictures::Picture;
use crate::window::widgets::raster;

/// The radius of the medal's face, inside its rim.
const FACE: f32 = 34.0;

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
    let reference = raster::lodge(bitmap.hash, || Arc::clone(&bitmap.file));
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="100" height="100"><image href="{reference}" width="100" height="100"/></svg>"#
    )
}

fn lodge(picture: &Picture) -> String {
    raster::lodge(picture.hash(), || {
        let mut file = Cursor::new(Vec::new());
        let written = picture.pixels().write_to(&mut file, ImageFormat::Png);
        Arc::new(written.map(|()| file.into_inner()).unwrap_or_default())
    })
}
