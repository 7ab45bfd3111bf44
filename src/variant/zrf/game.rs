//! The games and variants of a file, and the sections of one of them once merged.

use itertools::Itertools;

use super::layout::Layout;
use super::options::{self, Options};
use super::piece::{self, PieceType};
use super::syntax::{Node, Tree};
use crate::variant::Fault;
use crate::variant::faults::{MAX_FAULTS, did_you_mean};

/// The most games and variants that a file may offer.
const MAX_GAMES: usize = 2000;
/// The most lists that a game, a variant or a piece may hold.
const MAX_SECTIONS: usize = 5000;
const MAX_PLAYERS: usize = 32;
/// A title is cut to so many characters, and other prose to so many.
const LONGEST_TITLE: usize = 200;
const LONGEST_PROSE: usize = 100_000;
/// A shorter line of prose is a heading or an item of a list.
const LONG_LINE: usize = 55;

const GOALS: [&str; 4] = ["win-condition", "loss-condition", "draw-condition", "count-condition"];
const SECTIONS: [&str; 17] = [
    "title",
    "description",
    "history",
    "strategy",
    "players",
    "turn-order",
    "board",
    "board-setup",
    "piece",
    "move-priorities",
    "option",
    "default",
    "solution",
    "engine",
    "music",
    "thumbnail",
    "translate",
];

/// Whether a list that begins with this word belongs in a game.
pub fn is_section(head: &str) -> bool {
    [&SECTIONS[..], &GOALS, &options::NAMES].iter().any(|heads| heads.contains(&head))
        || head.ends_with("-sound")
}

/// One of the games that a file offers: a `game`, or a `variant` of one.
#[derive(Clone, Copy, Debug)]
pub struct Offer<'t> {
    game: Node<'t>,
    variant: Option<Node<'t>>,
}

/// What a file offers, in its order, but with each game before its variants.
pub fn offers(tree: &Tree) -> Result<Vec<Offer<'_>>, Fault> {
    let Some(mut game) = tree.top().headed("game").next() else {
        return Err(tree.fault("there is no `(game …)` in it"));
    };
    let (mut offers, mut has_met_a_game) = (vec![Offer { game, variant: None }], false);
    for list in tree.top() {
        match list.headed().map(|(head, _)| head) {
            Some("game") if has_met_a_game => {
                game = list;
                offers.push(Offer { game, variant: None });
            }
            Some("game") => has_met_a_game = true,
            Some("variant") => offers.push(Offer { game, variant: Some(list) }),
            Some("version" | "translate") => {}
            _ => return Err(list.unexpected("`(game …)`, `(variant …)` or `(define …)`")),
        }
        if offers.len() > MAX_GAMES {
            return Err(list.fault(format!("a file may have at most {MAX_GAMES} games")));
        }
    }
    offers.iter().try_for_each(|offer| check_sections(offer.own()))?;
    // A menu's separator is written as a variant.
    offers.retain(|offer| offer.variant.is_none() || offer.title() != "-");
    Ok(offers)
}

pub(super) fn check_sections(list: Node<'_>) -> Result<(), Fault> {
    let refuse =
        |extra: Node<'_>| extra.fault(format!("`{list}` may hold at most {MAX_SECTIONS} lists"));
    list.rest().nth(MAX_SECTIONS).map(refuse).map_or(Ok(()), Err)
}

impl<'t> Offer<'t> {
    pub fn title(&self) -> String {
        let title: String = self.prose("title").chars().take(LONGEST_TITLE).collect();
        title.split_whitespace().join(" ")
    }

    /// Whether the file asks for it to be opened first.
    pub fn is_default(&self) -> bool {
        self.own().rest().headed("default").next().is_some()
    }

    /// The text of `description`, `history` or `strategy`.
    pub fn prose(&self, head: &str) -> String {
        self.sections(&[head]).last().map(|&section| prose(section)).unwrap_or_default()
    }

    fn own(&self) -> Node<'t> {
        self.variant.unwrap_or(self.game)
    }

    /// The game's sections, then the variant's.
    fn all_sections(&self) -> impl Iterator<Item = Node<'t>> + use<'t> {
        [self.game].into_iter().chain(self.variant).flat_map(Node::rest)
    }

    /// The variant's sections with these heads if it has any, and otherwise the game's.
    fn sections(&self, heads: &[&str]) -> Vec<Node<'t>> {
        let is_wanted = |it: &Node<'t>| it.headed().is_some_and(|(head, _)| heads.contains(&head));
        let of = |list: Node<'t>| list.rest().filter(is_wanted).collect_vec();
        Some(of(self.own())).filter(|own| !own.is_empty()).unwrap_or_else(|| of(self.game))
    }

    /// What the sections with this head hold.
    fn items(&self, head: &str) -> Vec<Node<'t>> {
        self.sections(&[head]).into_iter().flat_map(Node::rest).collect()
    }

    fn needed(&self, head: &str) -> Result<Vec<Node<'t>>, Fault> {
        let items = Some(self.items(head)).filter(|items| !items.is_empty());
        items.ok_or_else(|| self.own().fault(format!("this game lacks its `({head} …)`")))
    }

    /// Refuses a game whose rules may be in a Windows program.
    pub fn refuse_plug_in(&self) -> Result<(), Fault> {
        let Some(&engine) = self.sections(&["engine"]).first() else { return Ok(()) };
        let name = engine.rest().peek().map(|name| format!(" {name}")).unwrap_or_default();
        let message = format!("this game needs the engine plug-in{name}, which only Zillions runs");
        Err(engine.fault(message))
    }

    pub fn read(&self) -> Result<Game<'t>, Fault> {
        self.refuse_plug_in()?;
        let (mut options, mut pieces, mut warnings) = (Options::default(), Vec::new(), Vec::new());
        for section in self.all_sections() {
            match section.headed().map(|(head, _)| head) {
                Some("piece") => pieces.push(section),
                Some(head) if head == "option" || options::NAMES.contains(&head) => {
                    options.set(section)?;
                }
                Some(head) if is_section(head) => {}
                _ if warnings.len() >= MAX_FAULTS => {}
                head => {
                    let known = SECTIONS.into_iter().chain(GOALS);
                    let hint = did_you_mean(head.unwrap_or_default(), known);
                    let message = format!("`{section}` is no part of a game, and is ignored{hint}");
                    warnings.push(section.fault(message));
                }
            }
        }
        let players = self.players()?;
        if pieces.is_empty() {
            return Err(self.own().fault("this game has no `(piece …)`"));
        }
        self.needed("board")?;
        self.sections(&["board-setup"]).into_iter().try_for_each(check_sections)?;
        Ok(Game {
            node: self.own(),
            turn_order: self.needed("turn-order")?,
            layout: Layout::read(&self.sections(&["board"]), &players, &self.items("board-setup"))?,
            pieces: piece::read_all(&pieces, &mut warnings)?,
            setup: self.items("board-setup"),
            priorities: self.items("move-priorities"),
            goals: self.sections(&GOALS),
            players,
            options,
            warnings,
        })
    }

    fn players(&self) -> Result<Vec<&'t str>, Fault> {
        let nodes = self.needed("players")?;
        if let Some(twice) = nodes.iter().duplicates_by(|node| node.word()).next() {
            return Err(twice.fault(format!("the player `{twice}` is listed twice")));
        }
        if let Some(extra) = nodes.get(MAX_PLAYERS) {
            return Err(extra.fault(format!("a game may have at most {MAX_PLAYERS} players")));
        }
        nodes.into_iter().map(|node| node.name("a player's name")).collect()
    }
}

/// The strings of a section as paragraphs. `\` breaks a line, and `` ` `` is a double quote.
pub(super) fn prose(section: Node<'_>) -> String {
    let letters = section.rest().filter_map(Node::spelling).flat_map(|it| it.chars().chain([' ']));
    let text = letters.take(LONGEST_PROSE).collect::<String>().replace('`', "\"");
    let lines = text.split('\\').map(|line| line.split_whitespace().join(" ")).collect_vec();
    // Authors also break long lines by hand, in the middle of a sentence.
    let runs_on = |line: &String, next: &String| {
        line.len() > LONG_LINE
            && !line.ends_with(['.', '!', '?', ':', ';'])
            && next.starts_with(|letter: char| letter.is_alphabetic() || letter == '(')
    };
    let paragraphs = lines.chunk_by(runs_on).map(|lines| lines.join(" "));
    paragraphs.filter(|paragraph| !paragraph.is_empty()).join("\n\n")
}

/// One game, free of macros, with its variant's changes made.
#[derive(Debug)]
pub struct Game<'t> {
    /// The `game` or `variant` itself, for a fault of the whole.
    pub node: Node<'t>,
    /// As listed. The layout numbers players in this order.
    pub players: Vec<&'t str>,
    /// What `(turn-order …)` holds, which is never nothing.
    pub turn_order: Vec<Node<'t>>,
    pub layout: Layout,
    /// In the game's order, then those that the variant adds.
    pub pieces: Vec<PieceType<'t>>,
    /// What `(board-setup …)` holds: `(White (Pawn a2 b2) (Stone off 30))`.
    pub setup: Vec<Node<'t>>,
    /// What `(move-priorities …)` holds.
    pub priorities: Vec<Node<'t>>,
    /// Each `(win-condition …)` and the like, whole and in the file's order.
    pub goals: Vec<Node<'t>>,
    pub options: Options,
    /// What was ignored.
    pub warnings: Vec<Fault>,
}
