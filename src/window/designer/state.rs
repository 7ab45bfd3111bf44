//! The designer's state: the design, what it compiles to, and what of it is on show.

use std::cell::RefCell;
use std::path::PathBuf;
use std::rc::Rc;
use std::sync::Arc;

use super::form::Outcome;
use super::pages::painter::Painter;
use super::pages::rights::Rights;
use super::pages::shelf::Offer;
use super::pages::{Portrait, Tab};
use crate::board::Side;
use crate::describe;
use crate::design::{Checked, Design, Draft, Place, PlacedFault, Refusal, Symmetry};
use crate::rules::{Position, Setup};
use crate::tables::Piece;
use crate::variant::Variant;
use crate::variant::folder::Folder;
use crate::variant::pictures::{self, Picture, Pictures};
use crate::window::board::pictures::{picture_svg, piece_svg, sets};
use crate::window::widgets::palette::{BOARD_COLOURS, BoardColours};

/// What the designer's window is given over to.
#[derive(Clone, PartialEq)]
pub enum Stage {
    /// Choosing what to start from.
    Choosing,
    Editing,
    /// Asking what is to become of unsaved work, before going on.
    Asking(Leaving),
}

/// Something that ends the design in hand.
#[derive(Clone, PartialEq)]
pub enum Leaving {
    Open(Source),
    Close,
    Quit,
}

/// What a design can start from.
#[derive(Clone)]
pub enum Source {
    Blank,
    /// A built-in game's name, or a file's path.
    Named(String),
    /// The path of a Fairy-Stockfish file, and the name of one of its sections.
    Section(String, String),
    /// The rules of a game in the database.
    Stored(Arc<Variant>),
    /// The spare copy of a design that was never saved.
    Spare(PathBuf),
}

impl PartialEq for Source {
    fn eq(&self, other: &Source) -> bool {
        match (self, other) {
            (Source::Named(one), Source::Named(other)) => one == other,
            _ => std::mem::discriminant(self) == std::mem::discriminant(other),
        }
    }
}

/// What the designer asks of the application.
pub enum Request {
    Play(Arc<Variant>),
    Train(Arc<Variant>),
    SetUp(Arc<Variant>, Setup),
    ChooseFile(Wanted),
    ShowBoard,
    Quit,
}

#[derive(Clone, Copy, Debug)]
pub enum Wanted {
    Game,
    Picture,
}

pub struct DesignerState {
    pub design: Design,
    /// Whether `design` is one that the person has opened.
    pub is_open: bool,
    /// When only a position is being set up: its game, and how it stood.
    pub position: Option<(Arc<Variant>, Setup)>,
    /// What that position has besides its pieces.
    pub rights: Rights,
    pub stage: Stage,
    pub tab: Tab,
    /// The chosen piece's place in the list, and that of its chosen move, aura or promotion.
    pub piece: usize,
    pub entry: usize,
    /// None follows what the chosen move has.
    pub symmetry: Option<Symmetry>,
    pub painter: Painter,
    /// The zone whose board is on show, or the list of pieces whose field is.
    pub opened: Option<Place>,
    /// Whether the stroke in hand adds squares to a zone, or takes them out.
    pub is_adding_squares: bool,
    /// Whether the file's text has been asked for, and the line of it that is to be selected.
    pub wants_text: bool,
    pub line: Option<usize>,
    pub offers: Vec<Offer>,
    pub search: String,
    pub colours: &'static BoardColours,
    pub checked: Checked,
    /// That of the piece last shown.
    pub portrait: RefCell<Option<Rc<Portrait>>>,
    /// The control that was last touched, and why that was refused.
    pub touched: Option<String>,
    pub refusal: Option<Refusal>,
    /// How the last save, or the like, went.
    pub news: Option<Result<String, String>>,
    /// The control that is to have the keyboard.
    pub focus: Option<String>,
    pub request: Option<Request>,
}

impl DesignerState {
    pub fn new() -> DesignerState {
        DesignerState {
            design: Design::blank(),
            is_open: false,
            position: None,
            rights: Rights::default(),
            stage: Stage::Choosing,
            tab: Tab::Options,
            piece: 0,
            entry: 0,
            symmetry: None,
            painter: Painter::default(),
            opened: None,
            is_adding_squares: true,
            wants_text: false,
            line: None,
            offers: Vec::new(),
            search: String::new(),
            colours: &BOARD_COLOURS[0],
            checked: Checked::default(),
            portrait: RefCell::default(),
            touched: None,
            refusal: None,
            news: None,
            focus: None,
            request: None,
        }
    }

    pub fn draft(&self) -> &Draft {
        self.design.draft()
    }

    pub fn edit(&mut self, edit: impl FnOnce(&mut Draft)) -> Outcome {
        self.design.edit(|draft| {
            edit(draft);
            Ok(())
        })
    }

    /// An edit that replaces the last, if that came from the same field.
    pub fn retype(&mut self, edit: impl FnOnce(&mut Draft)) -> Outcome {
        self.try_retype(|draft| {
            edit(draft);
            Ok(())
        })
    }

    pub fn try_retype(&mut self, edit: impl FnOnce(&mut Draft) -> Outcome) -> Outcome {
        self.design.retype(edit)
    }

    /// Makes an edit that adds something, and gives what it added.
    pub fn add<T>(
        &mut self,
        add: impl FnOnce(&mut Draft) -> Result<T, Refusal>,
    ) -> Result<T, Refusal> {
        let mut added = None;
        self.design.edit(|draft| add(draft).map(|new| added = Some(new)))?;
        added.ok_or_else(Refusal::new)
    }

    /// Changes only what is on show.
    pub fn view(&mut self, change: impl FnOnce(&mut DesignerState)) -> Outcome {
        change(self);
        Ok(())
    }

    pub fn faults(&self) -> impl Iterator<Item = &PlacedFault> {
        self.checked.faults.iter()
    }

    pub fn has_fault(&self, place: &Place) -> bool {
        self.faults().any(|fault| fault.place.is_within(place))
    }

    pub fn refusal_of(&self, control: &str) -> Option<&str> {
        self.refusal.as_deref().filter(|_| self.touched.as_deref() == Some(control))
    }

    /// The chosen piece's place in the list and its name, unless there are no pieces.
    pub fn chosen_piece(&self) -> Option<(usize, String)> {
        self.draft().pieces().into_iter().enumerate().take(self.piece + 1).next_back()
    }

    pub fn choose_piece(&mut self, name: &str) {
        self.piece = self.draft().pieces().iter().position(|piece| piece == name).unwrap_or(0);
        self.choose_entry(0);
    }

    pub fn choose_entry(&mut self, entry: usize) {
        (self.entry, self.symmetry) = (entry, None);
    }

    /// A piece's first form, as the last game that compiled has it.
    pub fn sketched(&self, name: &str) -> Option<(&Arc<Variant>, Piece)> {
        let sketch = self.checked.sketch.as_ref()?;
        let kind = sketch.rules.kinds().find(|&kind| sketch.rules.kind(kind).name == name)?;
        Some((sketch, Piece::new(describe::owner(&sketch.rules, kind), kind)))
    }

    pub fn picture_of(&self, name: &str) -> String {
        match self.sketched(name) {
            Some((sketch, piece)) => piece_svg(sketch, piece, sets(sketch)[0].name, false),
            None => self.figure(&self.draft().picture(name), &self.draft().letter(name)),
        }
    }

    /// A picture by the name that a game file gives it.
    pub fn figure(&self, picture: &str, letters: &str) -> String {
        let none = Pictures::default();
        let own = self.checked.sketch.as_ref().map_or(&none, |sketch| &sketch.pictures);
        picture_svg(own, picture, letters, Side::FIRST)
    }

    /// The name that the game goes by in the database.
    fn name(&self) -> String {
        let stem = self.design.path().and_then(|path| path.file_stem());
        let unsaved = || Folder::user().map(|folder| folder.free_name(self.draft().title()));
        stem.map(|stem| stem.to_string_lossy().into_owned()).or_else(unsaved).unwrap_or_default()
    }

    /// Takes up what the draft has compiled to. If nothing of it could be drawn, the old sketch serves.
    pub fn take_check(&mut self, mut checked: Checked) {
        if checked.sketch.is_none() {
            checked.sketch = self.checked.sketch.take();
        }
        self.checked = checked;
    }

    fn take_up(&mut self, design: Design) {
        self.design.drop_spare();
        let checked = design.version().check(design.draft().title());
        let painter = Painter::for_draft(design.draft());
        let (stage, colours) = (Stage::Editing, self.colours);
        let wants_text = self.wants_text || design.version().is_broken();
        *self = DesignerState {
            design,
            is_open: true,
            stage,
            painter,
            checked,
            colours,
            wants_text,
            ..DesignerState::new()
        };
    }

    pub fn choose_afresh(&mut self, in_play: Option<&Arc<Variant>>) {
        (self.stage, self.offers) =
            (Stage::Choosing, Offer::all(in_play, self.design.spare_path()));
        (self.focus, self.news) = (Some(self.first_control()), None);
        self.search.clear();
    }

    /// Whether it is a whole game that is designed, and not only a position.
    pub fn is_design(&self) -> bool {
        self.position.is_none()
    }

    /// The control that has the keyboard when a stage begins.
    pub fn first_control(&self) -> String {
        match (&self.stage, self.is_design()) {
            (Stage::Choosing, _) => "field:Search".to_owned(),
            (Stage::Editing, true) => format!("tab:{}", self.tab.title()),
            (Stage::Editing, false) => "canvas:Board".to_owned(),
            (Stage::Asking(_), true) => "button:Save".to_owned(),
            (Stage::Asking(_), false) => "button:Keep editing".to_owned(),
        }
    }

    pub fn show_tab(&mut self, tab: Tab) {
        self.tab = tab;
        self.choose_entry(0);
    }

    /// A text that the forms cannot read is always on show.
    pub fn shows_text(&self) -> bool {
        self.stage == Stage::Editing && (self.wants_text || self.design.version().is_broken())
    }

    pub fn show_text(&mut self, is_wanted: bool) {
        self.wants_text = is_wanted;
        self.focus = Some(if is_wanted { "editor:Game file" } else { "button:Text" }.to_owned());
    }

    pub fn go_to_line(&mut self, line: Option<usize>) {
        self.show_text(true);
        self.line = line;
    }

    /// Keeps a copy of unsaved work against a crash. If the folder cannot be written, Save will say so.
    pub fn keep_spare(&mut self) {
        if let Some(folder) = Folder::user().filter(|_| self.is_open && self.is_design()) {
            self.design.keep_spare(&folder).ok();
        }
    }

    pub fn has_unsaved_work(&self) -> bool {
        self.is_open && self.design.is_unsaved()
    }

    /// Opens a game. Of a file with several sections, it offers those to choose from.
    pub fn open(&mut self, source: Source) {
        match Offer::sections(&source) {
            sections if sections.len() > 1 => {
                self.choose_afresh(None);
                self.offers = sections;
            }
            mut only => self.leave(Leaving::Open(only.pop().map_or(source, |it| it.source))),
        }
    }

    /// Goes on at once if nothing would be lost, and otherwise asks first.
    pub fn leave(&mut self, leaving: Leaving) {
        if self.has_unsaved_work() {
            self.stage = Stage::Asking(leaving);
        } else {
            self.leave_now(leaving);
        }
    }

    pub fn leave_now(&mut self, leaving: Leaving) {
        let opened = match leaving {
            Leaving::Open(Source::Blank) => Ok(Design::blank()),
            Leaving::Open(Source::Named(name)) => Design::open(&name),
            Leaving::Open(Source::Section(path, name)) => Design::of_section(&path, &name),
            Leaving::Open(Source::Stored(variant)) => Design::of_stored(&variant),
            Leaving::Open(Source::Spare(path)) => Design::of_spare(&path),
            Leaving::Close | Leaving::Quit => {
                let request =
                    if leaving == Leaving::Quit { Request::Quit } else { Request::ShowBoard };
                self.design.drop_spare();
                return *self = DesignerState { request: Some(request), ..DesignerState::new() };
            }
        };
        match opened {
            Ok(design) => self.take_up(design),
            Err(error) => (self.stage, self.news) = (Stage::Choosing, Some(Err(error))),
        }
    }

    /// Says how it went, and whether the design is now safe.
    pub fn save(&mut self, as_copy: bool) -> bool {
        let saved = Folder::user().ok_or("This system has no folder for your games.".to_owned());
        let saved = saved.and_then(|folder| {
            let save = if as_copy { Design::save_copy } else { Design::save };
            save(&mut self.design, &folder).map_err(|error| error.to_string())
        });
        self.news = Some(saved.map(|path| format!("Saved as {}", path.display())));
        matches!(self.news, Some(Ok(_)))
    }

    /// Has the design played or trained, or else shows what is wrong with it.
    pub fn hand_over(&mut self, request: fn(Arc<Variant>) -> Request) {
        self.take_check(self.design.version().check(&self.name()));
        let Some(game) = self.checked.game().cloned() else { return self.go_to_fault() };
        // A design that is saved is played as its file, which the picker then knows again.
        let file = self.design.path().filter(|_| !self.design.is_unsaved());
        let saved = file.and_then(|path| Variant::load(&path.to_string_lossy()).ok());
        self.request = Some(request(saved.map_or(game, Arc::new)));
    }

    pub fn go_to_fault(&mut self) {
        let Some(place) = self.checked.faults.first().map(|fault| fault.place.clone()) else {
            return self.go_to_line(self.checked.lines.first().and_then(|fault| fault.line));
        };
        self.tab = Tab::of(&place);
        if let ["pieces", piece, ..] = place.keys()[..] {
            self.choose_piece(piece);
            let entries = self.tab.entries(self.draft(), piece);
            self.choose_entry(entries.iter().position(|entry| place.is_within(entry)).unwrap_or(0));
        }
    }

    /// The position that is being set up, and what is wrong with it.
    pub fn set_up(&self) -> Option<(Setup, Vec<String>)> {
        let (game, mut setup) = self.position.clone()?;
        self.draft().arrangement().apply(&game.rules, &mut setup);
        self.rights.apply(&game.rules, &mut setup);
        let problems = Position::new(&game.rules, &setup).err().map(|problems| problems.0);
        Some((setup, problems.unwrap_or_default()))
    }

    pub fn take_file(&mut self, wanted: Wanted, path: Result<PathBuf, String>) {
        let taken = path.and_then(|path| match wanted {
            Wanted::Game => {
                self.open(Source::Named(path.to_string_lossy().into_owned()));
                Ok(())
            }
            Wanted::Picture => {
                let picture = Picture::import(&path).map_err(|error| error.to_string())?;
                let (_, piece) = self.chosen_piece().unwrap_or_default();
                let name = pictures::name_for(&path);
                self.edit(|draft| draft.bring_picture(&piece, &name, &picture.data_uri()))
            }
        });
        if let Err(error) = taken {
            self.refusal = matches!(wanted, Wanted::Picture).then(|| error.clone());
            self.news = Some(Err(error));
        }
    }
}
