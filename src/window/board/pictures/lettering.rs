//! Letters, digits and Chinese characters as outlines, so that no picture depends on an installed font.

use crate::variant::pictures::outline;

const EM: f32 = 1000.0;

/// `text` centred on `(x, y)`, `size` units to the em, or smaller if it would be wider than `room`.
pub fn write(text: &str, (x, y): (f32, f32), size: f32, room: f32, colour: &str) -> String {
    let glyphs: Vec<_> =
        text.chars().filter_map(|character| outline(character).or_else(|| outline('?'))).collect();
    let width: f32 = glyphs.iter().map(|(width, _)| width).sum();
    let scale = (size / EM).min(room / width);
    let mut pen = -width / 2.0;
    let mut paths = String::new();
    for (advance, path) in glyphs {
        paths += &format!(r#"<path transform="translate({pen} 0)" d="{path}"/>"#);
        pen += advance;
    }
    // A thin stroke keeps the hairlines of the typeface visible on a small board.
    format!(
        r#"<g transform="translate({x} {y}) scale({scale:.4})" fill="{colour}" stroke="{colour}" stroke-width="22">{paths}</g>"#
    )
}
