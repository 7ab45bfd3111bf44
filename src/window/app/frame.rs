//! The window itself, and where its parts go.

use std::path::Path;

use fltk::app;
use fltk::button::Button;
use fltk::enums::{self, Event, FrameType};
use fltk::group::{Flex, Wizard};
use fltk::prelude::{GroupExt, WidgetBase, WidgetExt, WindowExt};
use fltk::window::Window;

use super::menus::{self, Menus};
use super::message::Message;
use crate::variant::Variant;
use crate::window::archive::browser::Browser;
use crate::window::archive::details_page::DetailsPage;
use crate::window::archive::job_bar::JobBar;
use crate::window::archive::report_page::ReportPage;
use crate::window::board::scene;
use crate::window::board::view::View;
use crate::window::board::widget::BoardView;
use crate::window::designer::Designer;
use crate::window::geometry::Rect;
use crate::window::input::{Browse, Command, Courier, Divider, Input, Key, Page, Post};
use crate::window::panes::side_panel::SidePanel;
use crate::window::picker::RulesPage;
use crate::window::picker::new_game::NewGamePage;
use crate::window::settings::Preferences;
use crate::window::training::TrainingPage;
use crate::window::widgets::palette::palette;
use crate::window::widgets::{self, CONTROL_HEIGHT, MARGIN, damage, divider};

const ICON: &str = include_str!("../../../packaging/rankfile.svg");
const ICON_SIZE: i32 = 128;

const USUAL_SIZE: [i32; 2] = [1240, 840];
const LEAST_SIZE: [i32; 2] = [860, 600];

/// The panel gives up width to a wide board, down to what its tabs need.
const NARROWEST_PANEL: i32 = 400;
const WIDEST_PANEL: i32 = 680;

/// The board keeps this much, however the divider is dragged.
const NARROWEST_BOARD: i32 = 300;

/// The space at the right of the board's page, and on its other sides.
const SPACE: i32 = MARGIN / 2;
const EDGE: i32 = 4;

/// The room left on a small screen for the window's title bar.
const TITLE_BAR: i32 = 40;

/// Every widget.
pub struct Frame {
    pub window: Window,
    /// As last seen.
    size: [i32; 2],
    whole: Flex,
    menu_row: Flex,
    pub menus: Menus,
    pub job_bar: JobBar,
    /// On show while a design is open behind another page.
    pub back_to_design: Button,
    pages: Wizard,
    board_page: Flex,
    pub board: BoardView,
    pub divider: fltk::frame::Frame,
    pub panel: SidePanel,
    pub new_game: NewGamePage,
    pub games: Browser,
    pub report: ReportPage,
    pub details: DetailsPage,
    rules_page: Flex,
    pub rules: RulesPage,
    pub designer: Designer,
    pub set_up: Designer,
    pub training: TrainingPage,
}

impl Frame {
    pub fn new(db_path: &Path, liked: &Preferences, post: &Courier<Message>) -> Frame {
        widgets::dress_all();
        let window = window(liked.size.unwrap_or(USUAL_SIZE), post);
        let mut whole = Flex::default_fill().column();
        whole.set_pad(0);
        let (menu_row, menus, job_bar, back_to_design) = menu_row(post);
        whole.fixed(&menu_row, CONTROL_HEIGHT);
        let mut pages = widgets::pages();
        drop_stray_clicks(&mut pages);

        let mut board_page = widgets::row();
        board_page.set_margins(EDGE, EDGE / 2, SPACE, EDGE);
        board_page.set_pad(0);
        step_by_keys(&mut board_page, post);
        let board = BoardView::new(&post.for_part(|_| Message::Resized));
        let divider = divider::new(Divider::Panel, post);
        board_page.fixed(&divider, divider::THICKNESS);
        let mut panel = SidePanel::new(db_path, liked.pane, &post.for_part(Message::Sql));
        if liked.pane_hidden {
            panel.hide_pane();
        }
        board_page.end();

        let (new_game, games) =
            (NewGamePage::new(&post.for_part(Message::Thumbnail)), Browser::new(post));
        let (report, details) = (ReportPage::new(post), DetailsPage::new(post));
        let (rules_page, rules) = rules_page(post);
        let [designer, set_up] = [Page::Designer, Page::SetUp]
            .map(|page| Designer::new(&post.for_part(Message::Designer), page));
        let training = TrainingPage::new(&post.for_part(Message::Training));
        pages.end();
        whole.end();
        window.end();
        window.resizable(&whole);
        Frame {
            size: [window.w(), window.h()],
            window,
            whole,
            menu_row,
            menus,
            job_bar,
            back_to_design,
            pages,
            board_page,
            board,
            divider,
            panel,
            new_game,
            games,
            report,
            details,
            rules_page,
            rules,
            designer,
            set_up,
            training,
        }
    }

    /// Puts the window on the screen, and waits until it can take a click.
    pub fn open(&mut self, liked: &Preferences) {
        self.arrange(None, liked);
        self.show_page(Page::Board);
        self.window.show();
        self.window.wait_for_expose();
    }

    /// The window's size, if that has changed.
    pub fn new_size(&mut self) -> Option<[i32; 2]> {
        let size = [self.window.w(), self.window.h()];
        (std::mem::replace(&mut self.size, size) != size).then_some(size)
    }

    /// Shares out the window, to suit a game's board as it is seen.
    pub fn arrange(&mut self, board: Option<(&Variant, View)>, liked: &Preferences) {
        self.whole.layout();
        self.board_page.layout();
        let shared = self.window.w() - EDGE - SPACE - divider::THICKNESS;
        let room = Rect::new(0, 0, shared - NARROWEST_PANEL, self.board.group.h());
        let wanted = board.map_or(0, |(variant, view)| scene::width_wanted(variant, view, room));
        let usual = (self.window.w() / 2).min(WIDEST_PANEL).min(shared - wanted);
        let width = liked.panel_width.unwrap_or(usual).min(shared - NARROWEST_BOARD);
        self.board_page.fixed(&self.panel.column, width.max(NARROWEST_PANEL));
        self.panel.share = liked.pane_share;
        // A flex would otherwise wait until it is drawn, and the board needs its area now.
        self.board_page.layout();
        self.games.arrange();
        self.panel.arrange();
        self.window.redraw();
    }

    /// The panel's width if its divider is dragged to a place in the window.
    pub fn panel_width_at(&self, x: i32) -> i32 {
        self.window.w() - SPACE - divider::THICKNESS / 2 - x
    }

    pub fn show_page(&mut self, page: Page) {
        match page {
            Page::Board => {
                self.pages.set_current_widget(&self.board_page);
                self.board.take_focus();
            }
            Page::NewGame => {
                self.pages.set_current_widget(&self.new_game.page);
                self.new_game.picker.focus();
            }
            Page::Games => {
                self.pages.set_current_widget(&self.games.page);
                self.games.take_focus();
            }
            Page::Report => {
                self.pages.set_current_widget(&self.report.page);
                app::set_focus(&self.report.page);
            }
            Page::Details => {
                self.pages.set_current_widget(&self.details.page);
                self.details.take_focus();
            }
            Page::Rules => {
                self.pages.set_current_widget(&self.rules_page);
                app::set_focus(&self.rules.group);
            }
            Page::Designer => self.pages.set_current_widget(&self.designer.group),
            Page::SetUp => self.pages.set_current_widget(&self.set_up.group),
            Page::Training => {
                self.pages.set_current_widget(&self.training.page);
                app::set_focus(&self.training.page);
            }
        }
        self.window.redraw();
    }

    pub fn offer_the_design(&mut self, page: Page) {
        let is_behind = self.designer.is_open() && ![Page::Designer, Page::SetUp].contains(&page);
        if is_behind != self.back_to_design.visible() {
            widgets::set_visible(&mut self.back_to_design, is_behind);
            self.menu_row.layout();
            self.menu_row.redraw();
        }
    }

    pub fn set_title(&mut self, title: &str) {
        let title = widgets::shown::line(title);
        if self.window.label() != title {
            self.window.set_label(&title);
        }
    }
}

/// Where the first half of a double click turns the page, the second is not for the new one.
fn drop_stray_clicks(pages: &mut Wizard) {
    let mut last_clicked = None;
    pages.super_handle_first(false);
    pages.handle(move |pages, event| {
        let page = || pages.try_current_widget().map(|page| pages.find(&page));
        event == Event::Push
            && std::mem::replace(&mut last_clicked, page()) != page()
            && app::event_clicks()
    });
}

/// Takes the keys that step through the moves before a pane's scrollbar can, as a shortcut of its own.
fn step_by_keys(page: &mut Flex, post: &Post) {
    let post = post.clone();
    page.handle(move |_, event| {
        let step = match app::event_key() {
            _ if event != Event::KeyDown => return false,
            enums::Key::Home => Browse::Start,
            enums::Key::PageUp | enums::Key::Left => Browse::Back,
            enums::Key::PageDown | enums::Key::Right => Browse::Forward,
            enums::Key::End => Browse::Present,
            _ => return false,
        };
        post.command(Command::Browse(step));
        true
    });
}

fn menu_row(post: &Post) -> (Flex, Menus, JobBar, Button) {
    let mut row = widgets::row();
    row.set_frame(FrameType::FlatBox);
    row.set_color(palette().card);
    row.set_margins(0, 2, SPACE, 2);
    let menus = Menus::new(post);
    row.fixed(&menus.bar, menus::WIDTH);
    let job_bar = JobBar::new(post);
    let show_designer = post.callback(Command::Show(Page::Designer));
    let mut back = widgets::main_button("Back to the design", show_designer);
    back.hide();
    row.fixed(&back, 178);
    row.end();
    (row, menus, job_bar, back)
}

fn rules_page(post: &Post) -> (Flex, RulesPage) {
    let mut page = widgets::column();
    page.set_margin(MARGIN);
    let rules = RulesPage::new();
    let mut row = widgets::row();
    fltk::frame::Frame::default();
    row.fixed(
        &widgets::main_button("Back to the board", post.callback(Command::Show(Page::Board))),
        170,
    );
    row.end();
    page.fixed(&row, CONTROL_HEIGHT);
    page.end();
    (page, rules)
}

/// An open window with the program's name and icon.
pub fn plain_window(place: Rect) -> Window {
    Window::set_default_xclass("rankfile");
    let mut window = Window::new(place.x, place.y, place.w, place.h, "rankfile");
    window.set_icon(widgets::raster::rasterise(ICON, ICON_SIZE));
    window
}

/// An open window in the middle of the screen, as near to a size as fits on it.
fn window([width, height]: [i32; 2], post: &Courier<Message>) -> Window {
    let (x, y, w, h) = app::screen_work_area(0);
    let screen = Rect::new(x, y + TITLE_BAR, w, h - TITLE_BAR);
    let least = [LEAST_SIZE[0].min(screen.w), LEAST_SIZE[1].min(screen.h)];
    let (width, height) = (width.clamp(least[0], screen.w), height.clamp(least[1], screen.h));
    let mut window = plain_window(Rect::around(screen.centre(), width, height));
    damage::heed(&mut window);
    window.size_range(least[0], least[1], 0, 0);
    // FLTK would close the window on Escape too.
    window.set_callback({
        let post = post.clone();
        move |_| match app::event() {
            Event::Close => post.send(Message::Close),
            _ => post.input(Input::Key(Key::Escape)),
        }
    });
    window.resize_callback({
        let post = post.clone();
        move |_, _, _, _, _| post.send(Message::Resized)
    });
    window
}
