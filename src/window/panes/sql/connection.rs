//! The pane's own connection to the file, which is used only on other threads.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;

use super::Event;
use crate::session::{self, Interrupter, Outsider};
use crate::window::input::Courier;

pub struct Connection {
    pub db_path: PathBuf,
    /// Opened for the first query, and kept so that temporary tables last.
    open: Option<(Arc<Mutex<Outsider>>, Interrupter)>,
    post: Courier<Event>,
}

impl Connection {
    pub fn new(db_path: &Path, post: &Courier<Event>) -> Connection {
        Connection { db_path: db_path.to_owned(), open: None, post: post.clone() }
    }

    /// The work waits for any that is in hand, and then its event is posted.
    pub fn start(
        &mut self,
        work: impl FnOnce(&Outsider) -> Event + Send + 'static,
    ) -> session::Result<()> {
        let (outsider, post) = (self.outsider()?, self.post.clone());
        thread::spawn(move || {
            post.send(work(&outsider.lock().unwrap_or_else(PoisonError::into_inner)));
        });
        Ok(())
    }

    pub fn interrupt(&self) {
        self.open.iter().for_each(|(_, interrupter)| interrupter.interrupt());
    }

    fn outsider(&mut self) -> session::Result<Arc<Mutex<Outsider>>> {
        // A file that was read-only may have been made writable since, and changed.
        self.open.take_if(|(it, _)| it.try_lock().is_ok_and(|it| it.is_read_only()));
        let (outsider, _) = match &mut self.open {
            Some(open) => open,
            none => {
                let outsider = Outsider::open(&self.db_path)?;
                let interrupter = outsider.interrupter();
                none.insert((Arc::new(Mutex::new(outsider)), interrupter))
            }
        };
        Ok(Arc::clone(outsider))
    }
}
