//! The way from a widget or a thread to the window's loop.

use std::ops::Deref;
use std::sync::Arc;

use super::{Command, Input};

/// Posts a person's input.
#[derive(Clone)]
pub struct Post(Arc<dyn Fn(Input) + Send + Sync>);

/// Posts the events of one part of the window as well, from any thread.
pub struct Courier<Event> {
    post: Post,
    deliver: Arc<dyn Fn(Event) + Send + Sync>,
}

impl Post {
    pub fn input(&self, input: Input) {
        self.0(input);
    }

    pub fn command(&self, command: Command) {
        self.input(Input::Command(command));
    }

    /// A widget's callback that posts a command.
    pub fn callback<W, I: Into<Input>>(&self, command: I) -> impl FnMut(&mut W) + use<W, I> {
        let (post, input) = (self.clone(), command.into());
        move |_| post.input(input.clone())
    }
}

impl<Event: 'static> Courier<Event> {
    /// `of_input` makes an event of a person's input.
    pub fn new(
        deliver: impl Fn(Event) + Send + Sync + 'static,
        of_input: fn(Input) -> Event,
    ) -> Courier<Event> {
        let deliver = Arc::new(deliver);
        let deliver_input = Arc::clone(&deliver);
        Courier { post: Post(Arc::new(move |input| deliver_input(of_input(input)))), deliver }
    }

    pub fn send(&self, event: Event) {
        (self.deliver)(event);
    }

    /// One for a smaller part, whose events are wrapped in these.
    pub fn for_part<Part: 'static>(&self, wrap: fn(Part) -> Event) -> Courier<Part> {
        let deliver = Arc::clone(&self.deliver);
        Courier { post: self.post.clone(), deliver: Arc::new(move |part| deliver(wrap(part))) }
    }
}

impl<Event> Clone for Courier<Event> {
    fn clone(&self) -> Courier<Event> {
        Courier { post: self.post.clone(), deliver: Arc::clone(&self.deliver) }
    }
}

impl<Event> Deref for Courier<Event> {
    type Target = Post;

    fn deref(&self) -> &Post {
        &self.post
    }
}
