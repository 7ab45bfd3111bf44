//! Numeric annotation glyphs, and the symbols that people write for them.

/// A glyph's usual symbol comes before any other.
const SYMBOLS: [(&str, u8); 36] = [
    ("!", 1),
    ("?", 2),
    ("!!", 3),
    ("‼", 3),
    ("??", 4),
    ("⁇", 4),
    ("!?", 5),
    ("⁉", 5),
    ("?!", 6),
    ("⁈", 6),
    ("□", 7),
    ("=", 10),
    ("∞", 13),
    ("~", 13),
    ("+=", 14),
    ("+/=", 14),
    ("⩲", 14),
    ("=+", 15),
    ("=/+", 15),
    ("⩱", 15),
    ("±", 16),
    ("+/-", 16),
    ("+/−", 16),
    ("∓", 17),
    ("-/+", 17),
    ("−/+", 17),
    ("+-", 18),
    ("+−", 18),
    ("+–", 18),
    ("-+", 19),
    ("−+", 19),
    ("–+", 19),
    ("⨀", 22),
    ("↑", 36),
    ("→", 40),
    ("⇆", 132),
];

/// A new move in the opening, written as a word of its own: `N` or `TN`.
pub(super) const NOVELTY: u8 = 146;

/// The symbol for `$1`, `$2` and so on, where there is one.
pub fn glyph_symbol(glyph: u8) -> Option<&'static str> {
    let symbols = SYMBOLS.iter().chain(&[("N", NOVELTY)]);
    symbols.copied().find(|&(_, number)| number == glyph).map(|(symbol, _)| symbol)
}

/// The glyph that a text begins with, and the length of its symbol.
pub(super) fn leading(text: &str) -> Option<(u8, usize)> {
    let found = SYMBOLS.iter().filter(|(symbol, _)| text.starts_with(symbol));
    found.map(|&(symbol, glyph)| (glyph, symbol.len())).max_by_key(|&(_, length)| length)
}

/// A move without the symbols that are joined to its end. A lone `=` stays: it declines a promotion.
pub(super) fn without_symbols(word: &str) -> &str {
    if word.ends_with(|c: char| c.is_ascii_alphanumeric()) {
        return word;
    }
    let is_joined = |&(at, _): &(usize, char)| {
        let (head, tail) = word.split_at(at);
        head.contains(|c: char| c.is_alphanumeric())
            && !tail.contains(|c: char| c.is_alphanumeric())
            && tail != "="
            && leading(tail).is_some()
    };
    word.char_indices().find(is_joined).map_or(word, |(at, _)| &word[..at])
}
