//! What can be done in the designer from outside its forms.

/// What the menus and the keyboard can do to a design.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Action {
    StartAnother,
    Undo,
    Redo,
    Save,
    SaveCopy,
    TryIt,
    Train,
    ShowTab(Tab),
    ToggleText,
    Close,
    Escape,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tab {
    Options,
    Pieces,
    Moves,
    Auras,
    Changes,
    Start,
    Endings,
    More,
    Playtest,
}
