//! Files that say where things are on the screen, so that tests and scripts can click them.

use std::io;
use std::path::PathBuf;

use fltk::app;
use fltk::prelude::{WidgetExt, WindowExt};
use fltk::window::Window;

use crate::archive;
use crate::window::geometry::Rect;

/// A CSV file of `name,x,y,w,h` in screen pixels, named by an environment variable.
pub struct LayoutFile {
    path: PathBuf,
    written: Vec<u8>,
}

impl LayoutFile {
    pub fn named_by(variable: &str) -> Option<LayoutFile> {
        let path = std::env::var_os(variable).filter(|path| !path.is_empty())?;
        Some(LayoutFile { path: path.into(), written: Vec::new() })
    }

    /// Replaces the file, in one step, if anything has moved. A failure is reported and play goes on.
    pub fn write(&mut self, window: &Window, places: impl Iterator<Item = (String, Rect)>) {
        if let Err(error) = self.try_write(window, places) {
            eprintln!("rankfile: cannot write {}: {error}", self.path.display());
        }
    }

    fn try_write(
        &mut self,
        window: &Window,
        places: impl Iterator<Item = (String, Rect)>,
    ) -> io::Result<()> {
        let scale = app::screen_scale(window.screen_num());
        let pixels = |units: i32| (units as f32 * scale).round() as i32;
        let mut lines = csv::Writer::from_writer(Vec::new());
        for (name, Rect { x, y, w, h }) in places {
            lines.serialize((
                name,
                pixels(window.x() + x),
                pixels(window.y() + y),
                pixels(w),
                pixels(h),
            ))?;
        }
        let lines = lines.into_inner().map_err(|error| error.into_error())?;
        if lines != self.written {
            self.written = lines;
            archive::replace(&self.path, |file| file.write_all(&self.written))?;
        }
        Ok(())
    }
}
