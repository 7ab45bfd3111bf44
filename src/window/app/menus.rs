//! The menu bar, rebuilt whenever what it offers has changed.

use fltk::enums::{Event, FrameType, Key, Shortcut};
use fltk::menu::{MenuBar, MenuFlag};
use fltk::prelude::{MenuExt, WidgetBase, WidgetExt};

use crate::archive::Format;
use crate::opponent::Level;
use crate::protocol::Protocol;
use crate::session::Player;
use crate::window::archive;
use crate::window::board::pictures;
use crate::window::board::scene::Style;
use crate::window::board::state::{BoardState, Standing};
use crate::window::designer::Action;
use crate::window::input::practice::{self, Course};
use crate::window::input::{Aid, Browse, Command, Input, Page, Pane, Post, Setting, tree};
use crate::window::panes::side_panel::PANES;
use crate::window::picker::new_game::rated;
use crate::window::settings::Preferences;
use crate::window::widgets::palette::{BOARD_COLOURS, Theme, palette};
use crate::window::widgets::{self, damage, menu_literal};

/// Room for every menu's title.
pub const WIDTH: i32 = 400;

pub struct Menus {
    pub bar: MenuBar,
    items: Vec<Item>,
    post: Post,
}

#[derive(PartialEq)]
struct Item {
    path: String,
    shortcut: Shortcut,
    flags: MenuFlag,
    command: Input,
}

impl Item {
    fn new(path: impl Into<String>, command: impl Into<Input>) -> Item {
        let (path, command) = (path.into(), command.into());
        Item { path, shortcut: Shortcut::None, flags: MenuFlag::Normal, command }
    }

    fn control(self, letter: char) -> Item {
        // FLTK leaves no gap between the longest label and its shortcut.
        Item { path: self.path + "   ", shortcut: Shortcut::Command | letter, ..self }
    }

    fn control_shift(self, letter: char) -> Item {
        let item = self.control(letter);
        Item { shortcut: item.shortcut | Shortcut::Shift, ..item }
    }

    fn control_key(self, key: Key) -> Item {
        Item { shortcut: Shortcut::Command | key, ..self }
    }

    fn key(self, key: Key) -> Item {
        Item { shortcut: Shortcut::from_key(key), ..self }
    }

    fn flagged(self, flag: MenuFlag, wanted: bool) -> Item {
        Item { flags: if wanted { self.flags | flag } else { self.flags }, ..self }
    }

    fn enabled(self, enabled: bool) -> Item {
        self.flagged(MenuFlag::Inactive, !enabled)
    }

    fn radio(self, is_on: bool) -> Item {
        self.flagged(MenuFlag::Radio, true).flagged(MenuFlag::Value, is_on)
    }

    fn toggle(self, is_on: bool) -> Item {
        self.flagged(MenuFlag::Toggle, true).flagged(MenuFlag::Value, is_on)
    }

    fn hidden(self) -> Item {
        self.flagged(MenuFlag::Invisible, true)
    }

    fn divided(self) -> Item {
        self.flagged(MenuFlag::MenuDivider, true)
    }
}

impl Menus {
    pub fn new(post: &Post) -> Menus {
        let mut bar = MenuBar::default();
        widgets::dress_menu(&mut bar);
        bar.set_frame(FrameType::FlatBox);
        bar.set_color(palette().card);
        // What is pasted has to be sent to some widget, and this one is on every page.
        bar.handle({
            let post = post.clone();
            move |_, event| {
                if event == Event::Paste {
                    post.input(archive::Action::Pasted(fltk::app::event_text()).into());
                }
                event == Event::Paste
            }
        });
        Menus { bar, items: Vec::new(), post: post.clone() }
    }

    pub fn show(&mut self, state: Option<&BoardState>, style: &Style, liked: &Preferences) {
        let mut items = game_menu();
        if let Some(state) = state {
            items.extend(edit_menu());
            items.extend(move_menu(state));
            items.extend(players_menu(state, liked));
            items.extend(advice_menu(state, liked));
            items.extend(practice_menu());
            items.extend(view_menu(state, style, liked));
        }
        self.offer(items);
    }

    /// The designer has the keys that save and undo, and none of those that would change the game.
    pub fn show_for_designer(&mut self, page: Page) {
        self.offer(if page == Page::Designer { design_menu() } else { position_menu() });
    }

    fn offer(&mut self, items: Vec<Item>) {
        if items != self.items {
            self.bar.clear();
            for item in &items {
                self.bar.add(
                    &item.path,
                    item.shortcut,
                    item.flags,
                    self.post.callback(item.command.clone()),
                );
            }
            damage::redraw(&self.bar, widgets::area(&self.bar));
            self.items = items;
        }
    }
}

fn game_menu() -> Vec<Item> {
    vec![
        Item::new("&Game/&New game…", Command::Show(Page::NewGame)).control('n'),
        Item::new("&Game/&Open a stored game…", Command::Show(Page::Games)).control('o'),
        Item::new("&Game/Open a game or rule &file…", Command::ChooseGameFile).control('l'),
        Item::new("&Game/&Rules of this game", Command::Show(Page::Rules)).key(Key::F1).divided(),
        Item::new("&Game/&Analysis board", Command::AnalysisBoard).control_shift('a'),
        Item::new("&Game/&Enter a scoresheet…", Command::EnterScoresheet),
        Item::new("&Game/De&tails of this game…", Command::Show(Page::Details)).divided(),
        Item::new("&Game/&Design a game…", Command::Show(Page::Designer)).control('d'),
        Item::new("&Game/Set &up a position…", Command::Show(Page::SetUp)).control('u').divided(),
        Item::new("&Game/&Import games…", archive::Action::Import).control('i'),
        Item::new("&Game/Save this game as &PGN…", archive::Action::Export(Format::Pgn))
            .control('e'),
        Item::new("&Game/Save this game as &KIF…", archive::Action::Export(Format::Kif)),
        Item::new("&Game/&Save this game as CSV…", archive::Action::Export(Format::Csv))
            .control('s')
            .divided(),
        Item::new("&Game/&Quit", Command::Quit).control('q'),
    ]
}

fn edit_menu() -> Vec<Item> {
    let mut items = vec![
        Item::new("&Edit/Copy the position as &FEN", archive::Action::CopyFen).control('c'),
        Item::new("&Edit/Copy the game as P&GN", archive::Action::CopyPgn).control_shift('c'),
        Item::new("&Edit/&Paste FEN or PGN", archive::Action::Paste).control('v').divided(),
    ];
    items.extend(crate::window::tree::actions().into_iter().map(|(label, action)| {
        let item = Item::new(format!("&Edit/{label}"), action.clone());
        match action {
            tree::Action::EditComment => item.control('k'),
            tree::Action::Promote => item.control_shift('p'),
            tree::Action::Delete => item.key(Key::Delete).divided(),
            _ => item,
        }
    }));
    items
}

fn practice_menu() -> Vec<Item> {
    let item =
        |title, course| Item::new(format!("Prac&tice/{title}"), practice::Action::Begin(course));
    vec![
        item("Learn from your &mistakes", Course::Mistakes),
        item("&Puzzles", Course::Puzzles),
        item("A first &lesson in this game", Course::Lesson),
    ]
}

fn design_menu() -> Vec<Item> {
    let item =
        |title: &str, action: Action| Item::new(format!("&Design/{title}"), Input::Design(action));
    vec![
        item("Start a&nother…", Action::StartAnother).control('n'),
        item("&Save", Action::Save).control('s'),
        item("Save a co&py", Action::SaveCopy).divided(),
        item("&Undo", Action::Undo).control('z'),
        item("&Redo", Action::Redo).control('y').divided(),
        item("&Try it", Action::TryIt).key(Key::F5),
        item("Show or hide the te&xt", Action::ToggleText).control('t'),
        Item::new("&Design/Look at the &board", Command::Show(Page::Board)).control('b').divided(),
        item("&Close the design", Action::Close).control('w'),
        Item::new("&Design/&Quit", Command::Quit).control('q'),
    ]
}

fn position_menu() -> Vec<Item> {
    let item = |title: &str, action: Action| {
        Item::new(format!("&Position/{title}"), Input::Design(action))
    };
    vec![
        item("&Undo", Action::Undo).control('z'),
        item("&Redo", Action::Redo).control('y').divided(),
        item("&Cancel", Action::Close).control('w'),
        Item::new("&Position/&Quit", Command::Quit).control('q'),
    ]
}

/// Items with a shortcut stay enabled: a key may be pressed before the menu has caught up.
fn move_menu(state: &BoardState) -> Vec<Item> {
    let in_play = !state.snapshot.legal_moves().is_empty();
    vec![
        Item::new("&Move/&Undo", Command::Undo).control('z'),
        Item::new("&Move/&Redo", Command::Redo).control('y').divided(),
        Item::new("&Move/Go to the &start", Command::Browse(Browse::Start)).key(Key::Home),
        // X11 would call these keys Prior and Next, so they belong to items that are not shown.
        Item::new("&Move/Step &back (Left)", Command::Browse(Browse::Back)),
        Item::new("&Move/Step &forward (Right)", Command::Browse(Browse::Forward)),
        Item::new("&Move/Page Up", Command::Browse(Browse::Back)).key(Key::PageUp).hidden(),
        Item::new("&Move/Page Down", Command::Browse(Browse::Forward)).key(Key::PageDown).hidden(),
        Item::new("&Move/The line above", Command::Browse(Browse::Branch(-1))).control_key(Key::Up),
        Item::new("&Move/The line below", Command::Browse(Browse::Branch(1)))
            .control_key(Key::Down),
        Item::new("&Move/Go to the &end", Command::Browse(Browse::Present)).key(Key::End),
        Item::new("&Move/P&lay on from here, as a new game", archive::Action::PlayOn).divided(),
        Item::new("&Move/&Pause", Command::Pause).control('p'),
        Item::new("&Move/&Go on", Command::GoOn).control('g').divided(),
        Item::new("&Move/Offer a &draw", Command::OfferDraw).enabled(in_play).divided(),
        Item::new("&Move/Resig&n…", Command::Resign).enabled(in_play),
    ]
}

fn players_menu(state: &BoardState, liked: &Preferences) -> Vec<Item> {
    let (snapshot, mut items) = (&state.snapshot, Vec::new());
    for side in snapshot.rules().sides() {
        let (name, now) = (menu_literal(&snapshot.rules().side(side).name), snapshot.player(side));
        let item = |title: String, player: Player| {
            let is_on = (now.level, &now.engine) == (player.level, &player.engine);
            Item::new(format!("&Players/{name}/{title}"), Command::Seat(side, player))
                .radio(is_on)
                .enabled(state.standing == Standing::InPlay)
        };
        let computer = |level: Level| {
            item(format!("Computer, level {}", rated(level)), Player::computer(level))
        };
        let engine =
            |name: &String| item(format!("Engine: {}", menu_literal(name)), Player::engine(name));
        items.push(item("Person".to_owned(), Player::person()));
        items.extend(Level::all().map(computer).chain(liked.engines.keys().map(engine)));
    }
    items.push(Item::new("&Players/Add a &UCI engine…", Command::AddEngine(Protocol::Uci)));
    items.push(Item::new("&Players/Add a US&I engine…", Command::AddEngine(Protocol::Usi)));
    items.push(Item::new("&Players/Add an &XBoard engine…", Command::AddEngine(Protocol::Xboard)));
    items
}

fn advice_menu(state: &BoardState, liked: &Preferences) -> Vec<Item> {
    let item = |title: &str, aid: Aid| Item::new(format!("&Advice/{title}"), Command::Aid(aid));
    let mut items = vec![
        item("&Hint", Aid::Hint).control('h'),
        item("&Move now", Aid::MoveNow).control('m'),
        item("&Why that move?", Aid::Why).control('w'),
        Item::new("&Advice/&Analysis", Command::ShowPane(Pane::Analysis)),
        Item::new("&Advice/&Review this game", archive::Action::Review).control('r').divided(),
        Item::new("&Advice/Warn before I &drop a piece", Command::Change(Setting::Warnings))
            .toggle(liked.warnings),
        Item::new(
            "&Advice/Mark where a piece would be &lost",
            Command::Change(Setting::DangerMarks),
        )
        .toggle(state.liking.shows_danger),
    ];
    let analysts = [None].into_iter().chain(liked.engines.keys().map(Some));
    items.extend(analysts.filter(|_| !liked.engines.is_empty() || liked.analyst.is_some()).map(
        |name| {
            let title = name
                .map_or("The computer".to_owned(), |it| format!("Engine: {}", menu_literal(it)));
            let setting = Command::Change(Setting::Analyst(name.cloned()));
            Item::new(format!("&Advice/Analyse and review &by/{title}"), setting)
                .radio(liked.analyst.as_ref() == name)
        },
    ));
    items
}

fn view_menu(state: &BoardState, style: &Style, liked: &Preferences) -> Vec<Item> {
    let variant = &state.snapshot.variant;
    let item = |title: &str, command: Command| Item::new(format!("&View/{title}"), command);
    let setting = |title: &str, setting: Setting| item(title, Command::Change(setting));
    let mut items = vec![item("&Flip the board", Command::Flip).control('f').divided()];
    let panes = PANES.iter().zip('1'..);
    items.extend(
        panes.map(|(&(pane, title), digit)| item(title, Command::ShowPane(pane)).control(digit)),
    );
    items.push(item("Hide the pane", Command::TogglePane).toggle(liked.pane_hidden).key(Key::F9));
    items.push(item("Focus the p&ane", Command::FocusPane).key(Key::F6));
    items.push(item("Focus the &board", Command::Show(Page::Board)).control('b').divided());
    items.extend(pictures::sets(variant).iter().map(|set| {
        let title = format!("&Pieces/{}", menu_literal(set.title));
        setting(&title, Setting::Set(set.name.to_owned())).radio(set.name == style.set)
    }));
    items.extend(BOARD_COLOURS.iter().map(|colours| {
        let title = format!("Board &colours/{}", colours.title);
        setting(&title, Setting::Colours(colours.title)).radio(colours == style.ground.colours)
    }));
    if variant.rules.kinds.iter().any(|kind| kind.english.is_some()) {
        items.push(setting("&English names", Setting::EnglishNames).toggle(liked.english_names));
    }
    if variant.look.coordinates.tradition().is_some() {
        let title = "&Moves as its players write them";
        items.push(setting(title, Setting::TraditionalMoves).toggle(liked.traditional_moves));
    }
    items.extend([
        setting("C&hequered", Setting::Chequers).toggle(style.ground.chequered).divided(),
        setting("&Dark theme", Setting::DarkTheme).toggle(liked.theme == Theme::Dark).control('t'),
        setting("&Gliding moves", Setting::Glide).toggle(liked.glide),
        setting("&Sounds", Setting::Sound).toggle(liked.sound),
    ]);
    items
}
