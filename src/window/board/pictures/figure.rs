//! The built-in figures' shapes, and their placing on the 100 by 100 canvas.

use super::ink::OUTLINE;
use crate::variant::pictures::figure_file;

/// A figure's shapes as `set` draws them.
pub fn drawing(figure: &str, set: &str) -> &'static str {
    let shapes = figure_file(figure, set).split_once('>').map_or("", |(_, shapes)| shapes);
    shapes.trim_end().trim_end_matches("</svg>")
}

/// A drawing shrunk to `scale` with its centre at `(x, y)`. Outlines shrink less, so that small figures stay crisp.
pub fn placed(drawing: &str, (x, y): (f32, f32), scale: f32) -> String {
    let outline = OUTLINE / scale.sqrt();
    format!(
        r#"<g transform="translate({x} {y}) scale({scale}) translate(-50 -50)" stroke-width="{outline:.2}">{drawing}</g>"#
    )
}

/// A drawing turned clockwise about the middle of the canvas.
pub fn turned(drawing: &str, degrees: f32) -> String {
    format!(r#"<g transform="rotate({degrees:.1} 50 50)">{drawing}</g>"#)
}
