//! Ctrl-C, for the commands that can stop early and keep what they have done.

use std::process;
use std::sync::atomic::{AtomicBool, Ordering};

/// What a shell reports of a program that Ctrl-C has ended.
const INTERRUPTED: i32 = 130;

/// A flag that Ctrl-C sets from now on. A second Ctrl-C ends the program at once.
pub fn flag() -> &'static AtomicBool {
    static IS_PRESSED: AtomicBool = AtomicBool::new(false);
    // If no handler can be set, Ctrl-C ends the program as usual, which harms nothing.
    let _ = ctrlc::set_handler(|| {
        if IS_PRESSED.swap(true, Ordering::Relaxed) {
            process::exit(INTERRUPTED);
        }
    });
    &IS_PRESSED
}
