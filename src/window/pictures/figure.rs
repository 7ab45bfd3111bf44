//! The drawings in `data/pieces`, found by name, and their placing on the 100 by 100 canvas.

use include_dir::{Dir, include_dir};

use super::ink::OUTLINE;

static FILES: Dir = include_dir!("$CARGO_MANIFEST_DIR/data/pieces");

/// Other names that pieces go by, and the figure that each stands for.
pub const ALIASES: [(&str, &str); 29] = [
    ("alfil", "elephant"),
    ("baidaq", "pawn"),
    ("cardinal", "archbishop"),
    ("centaur", "baronet"),
    ("dabbaba", "war-machine"),
    ("dabbabah", "war-machine"),
    ("empress", "chancellor"),
    ("faras", "knight"),
    ("ferz", "general"),
    ("fil", "elephant"),
    ("firzan", "general"),
    ("gnu", "wildebeest"),
    ("gold-general", "gold"),
    ("horse", "knight"),
    ("jamal", "camel"),
    ("kangaroo", "long-leaper"),
    ("lion", "lioness"),
    ("man", "commoner"),
    ("marshal", "chancellor"),
    ("marshall", "chancellor"),
    ("princess", "archbishop"),
    ("rukh", "rook"),
    ("shah", "king"),
    ("silver-general", "silver"),
    ("snake", "sissa"),
    ("taliah", "picket"),
    ("vizier", "vizir"),
    ("wazir", "vizir"),
    ("zarafah", "giraffe"),
];

/// The figure's own name, if `name` is a figure or an alias of one.
pub fn named(name: &str) -> Option<&'static str> {
    let alias = ALIASES.iter().find(|(alias, _)| *alias == name).map(|(_, figure)| *figure);
    alias.or_else(|| names().find(|figure| *figure == name))
}

/// Every figure of the Staunton set, which has them all.
pub fn names() -> impl Iterator<Item = &'static str> {
    FILES.files().filter_map(|file| file.path().to_str()?.strip_suffix(".svg"))
}

/// A figure's shapes as `set` draws them, or as the Staunton set does if `set` has no such figure.
pub fn drawing(figure: &str, set: &str) -> &'static str {
    let file = FILES
        .get_file(format!("{set}/{figure}.svg"))
        .or_else(|| FILES.get_file(format!("{figure}.svg")));
    let text = file.and_then(|file| file.contents_utf8()).unwrap_or_default();
    text.split_once('>').map_or("", |(_, shapes)| shapes.trim_end().trim_end_matches("</svg>"))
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
