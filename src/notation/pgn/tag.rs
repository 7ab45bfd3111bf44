//! Tag pairs: `[Event "The \"Big\" Open"]`.

use std::borrow::Cow;

/// The tags that every game has, in the order in which they are written.
pub const ROSTER: [&str; 7] = ["Event", "Site", "Date", "Round", "White", "Black", "Result"];

/// The longest name of a tag, in bytes.
const MAX_NAME: usize = 255;
const OPENING_QUOTES: [char; 4] = ['"', '“', '„', '”'];

/// A tag at the start of a text.
pub(super) struct TagText<'a> {
    pub name: &'a str,
    pub value: Cow<'a, str>,
    pub rest: &'a str,
}

fn is_in_name(c: char) -> bool {
    c.is_alphanumeric() || "_+#=:-.".contains(c)
}

/// The name after a `[`, and what follows it. Some programs put spaces in a name.
fn name(text: &str) -> Option<(&str, &str)> {
    let text = text.strip_prefix('[')?.trim_start_matches([' ', '\t']);
    let end = text.find(|c| !is_in_name(c) && c != ' ' && c != '\t')?;
    let is_name = text.starts_with(char::is_alphabetic) && end <= MAX_NAME;
    is_name.then(|| (text[..end].trim_end(), &text[end..]))
}

/// Whether a text begins as only a tag does.
pub(super) fn begins(text: &str) -> bool {
    name(text).is_some_and(|(_, rest)| rest.starts_with(OPENING_QUOTES))
}

/// Reads a tag with its value in quotes.
pub(super) fn quoted(text: &str) -> Option<TagText<'_>> {
    let (name, rest) = name(text)?;
    let (value, rest) = split_value(rest.strip_prefix(OPENING_QUOTES)?);
    Some(TagText { name, value: unescaped(value), rest })
}

/// Reads a tag such as `[Round 3]`.
pub(super) fn unquoted(text: &str) -> Option<TagText<'_>> {
    let text = text.strip_prefix('[')?;
    let (inside, rest) = text.split_at(text.find([']', '[', '\n'])?);
    let (name, value) = inside.trim().split_once([' ', '\t']).unwrap_or((inside, ""));
    let is_name = name.starts_with(char::is_alphabetic) && name.chars().all(is_in_name);
    let value = value.trim().trim_matches('\'').into();
    is_name.then_some(TagText { name, value, rest: rest.strip_prefix(']')? })
}

/// A value ends at a quote before a `]`, so quotes within it need not be escaped.
fn split_value(text: &str) -> (&str, &str) {
    let closed = |at: usize| text[at + 1..].trim_start_matches([' ', '\t']).strip_prefix(']');
    let mut bytes = text.bytes().enumerate();
    while let Some((at, byte)) = bytes.next() {
        match byte {
            b'\\' if text[at + 1..].starts_with(['"', '\\']) => _ = bytes.next(),
            b'"' => {
                if let Some(rest) = closed(at) {
                    return (&text[..at], rest);
                }
            }
            b'\n' if !is_wrapped(&text[..at], &text[at + 1..]) => break,
            _ => {}
        }
    }
    // A quote or the bracket is missing, or the value ends in a backslash.
    let (line, rest) = text.split_at(text.find('\n').unwrap_or(text.len()));
    let line = line.trim_end();
    let line = line.strip_suffix(']').unwrap_or(line).trim_end();
    (line.strip_suffix(['"', '”', '“']).unwrap_or(line), rest)
}

/// Whether a mailer has broken a value over two lines.
fn is_wrapped(before: &str, after: &str) -> bool {
    let next = after.lines().next().unwrap_or_default().trim();
    !before.trim_end().ends_with(']') && !next.starts_with('[') && next.ends_with("\"]")
}

fn unescaped(value: &str) -> Cow<'_, str> {
    if !value.contains(['\\', '\n']) {
        return value.into();
    }
    let (mut chars, mut text) = (value.chars().peekable(), String::new());
    while let Some(c) = chars.next() {
        text.push(match c {
            '\\' => chars.next_if(|next| ['"', '\\'].contains(next)).unwrap_or(c),
            '\n' => ' ',
            _ => c,
        });
    }
    text.into()
}

/// Appends a tag's line. Whatever its name and value hold, it stays one tag.
pub fn write_tag(out: &mut String, name: &str, value: &str) {
    out.push('[');
    if !name.starts_with(char::is_alphabetic) {
        out.push_str("Tag");
    }
    out.extend(name.chars().map(|c| if is_in_name(c) { c } else { '_' }));
    out.push_str(" \"");
    for c in value.chars() {
        match c {
            '"' | '\\' => out.extend(['\\', c]),
            _ if c.is_control() => out.push(' '),
            _ => out.push(c),
        }
    }
    out.push_str("\"]\n");
}
