//! The lines of an Interactive Diagram definition, from plain text or a saved page.

use itertools::Itertools;

/// A parameter or a piece, with the line that it is on.
#[derive(Debug)]
pub struct Item<'a> {
    pub line: usize,
    pub content: Content<'a>,
}

impl Item<'_> {
    /// In bytes, with its separators.
    pub fn length(&self) -> usize {
        let with_ends = |fields: &[&str]| fields.iter().map(|field| field.len() + 1).sum();
        match &self.content {
            Content::Parameter { key, value } => with_ends(&[key, value]),
            Content::Piece(PieceLine { name, id, moves, image, squares, in_hand }) => {
                with_ends(&[name, id, moves, image, squares, in_hand])
            }
        }
    }
}

#[derive(Debug)]
pub enum Content<'a> {
    Parameter { key: &'a str, value: &'a str },
    Piece(PieceLine),
}

/// `name:id:move:image:squares[:in hand]`
#[derive(Debug)]
pub struct PieceLine {
    pub name: String,
    pub id: String,
    pub moves: String,
    pub image: String,
    pub squares: String,
    pub in_hand: String,
}

fn is_piece(text: &str) -> bool {
    !text.contains('=') && text.matches(':').count() >= 4
}

/// The items of a definition. Anything else is passed over, as the diagram script does.
pub fn items(text: &str) -> Vec<Item<'_>> {
    let (before, definition) = element(text).unwrap_or(("", text));
    let lines = (before.matches('\n').count() + 1..).zip(definition.lines());
    lines
        .flat_map(|(line, text)| {
            contents(text).into_iter().map(move |content| Item { line, content })
        })
        .collect()
}

/// The text before and inside a page's diagram element.
fn element(page: &str) -> Option<(&str, &str)> {
    let marks = ["class=\"idiagram\"", "class='idiagram'", "id=\"diagram\"", "id='diagram'"];
    let mark = marks.into_iter().filter_map(|mark| page.find(mark)).min()?;
    let (before, inside) = page.split_at(mark + page[mark..].find('>')? + 1);
    let tag = page[..mark].rsplit('<').next()?.split_whitespace().next()?;
    Some((before, inside.split(&format!("</{tag}")).next()?))
}

/// A line's items. It has several where copying from a page has made blanks of the line breaks.
fn contents(line: &str) -> Vec<Content<'_>> {
    let mut parts = line
        .split("<br")
        .map(|part| part.trim_start_matches(['/', ' ']).trim_start_matches('>'))
        .collect_vec();
    // What follows a line's only `<br>` is a comment.
    if parts.len() == 2 {
        parts.pop();
    }
    let mut contents = Vec::new();
    for part in parts {
        let is_item = |word: &&str| word.contains('=') || is_piece(word);
        if part.split_whitespace().filter(is_item).count() < 2 {
            contents.extend(content(&[], part.trim()));
            continue;
        }
        let mut name_so_far = Vec::new();
        for word in part.split_whitespace() {
            match content(&name_so_far, word) {
                Some(content) => {
                    contents.push(content);
                    name_so_far.clear();
                }
                None => name_so_far.push(word),
            }
        }
    }
    contents
}

fn content<'a>(name_so_far: &[&str], text: &'a str) -> Option<Content<'a>> {
    if let Some((key, value)) = text.split_once('=') {
        return Some(Content::Parameter { key: key.trim(), value: value.trim() });
    }
    let mut fields = is_piece(text).then(|| text.split(':').map(str::trim))?;
    let name = name_so_far.iter().copied().chain(fields.next()).join(" ");
    let [id, moves, image, squares, in_hand] =
        [(); 5].map(|()| fields.next().unwrap_or_default().to_owned());
    Some(Content::Piece(PieceLine { name, id, moves, image, squares, in_hand }))
}

/// The moves of a piece whose line gives none.
pub fn usual_moves(name: &str, files: usize) -> &'static str {
    match name.to_lowercase().as_str() {
        "pawn" => "fmWfceFifmnD",
        "knight" => "N",
        "bishop" => "B",
        "rook" => "R",
        "queen" => "Q",
        "king" if files > 8 => "KisO3",
        "king" => "KisO2",
        "archbishop" | "cardinal" => "BN",
        "chancellor" | "marshall" => "RN",
        "amazon" => "QN",
        "lion" => "KNADcaKmcabK",
        "mao" | "horse" => "afsW",
        "elephant" => "nA",
        "cannon" | "pao" => "mRcpR",
        "advisor" | "ferz" => "F",
        "lance" => "fR",
        "copper" => "fFvW",
        "silver" => "FfW",
        "gold" => "WfF",
        "man" | "commoner" => "K",
        "camel" => "C",
        "zebra" => "Z",
        "nightrider" => "NN",
        "grasshopper" => "gQ",
        "griffon" | "gryphon" => "FyafsF",
        "wizard" => "FC",
        "champion" => "WAD",
        "falcon" => "afafsKafsafKaflafrKafraflK",
        _ => "",
    }
}
