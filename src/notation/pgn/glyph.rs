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
    let is_in_symbol = |c: char| c == '#' || SYMBOLS.iter().any(|(symbol, _)| symbol.contains(c));
    if word.ends_with(|c: char| c.is_ascii_alphanumeric()) {
        return word;
    }
    let head = word.trim_end_matches(is_in_symbol);
    let tail = &word[head.len()..];
    let begins_symbol = |&at: &usize| &tail[at..] != "=" && leading(&tail[at..]).is_some();
    match tail.char_indices().map(|(at, _)| at).find(begins_symbol) {
        Some(at) if !head.is_empty() => &word[..head.len() + at],
        _ => word,
    }
}
