//! The board and all that is drawn on and round it.
//!
//! [`state`] is what the person is doing, a [`scene`] is what that looks like, and the [`widget`]
//! draws it. [`status`] has the words that go with it.

pub mod backdrop;
mod chooser;
mod drawing;
pub mod ground;
pub mod health;
pub mod layout;
pub mod light;
pub mod marks;
pub mod motion;
pub mod pictures;
pub mod ruling;
pub mod scene;
pub mod seam;
pub mod selection;
pub mod sound;
pub mod state;
pub mod status;
pub mod status_bar;
mod strip;
pub mod view;
pub mod widget;
