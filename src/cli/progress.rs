//! The progress bar of the long commands. It is drawn on standard error, if that is a terminal.

use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

const TEMPLATE: &str = "{bar:30} {pos}/{len} {prefix}, {elapsed} gone, {eta} left  {wide_msg}";
const TICK: Duration = Duration::from_millis(500);

/// A bar that counts up to `total` of `unit`, and clears itself away when it is dropped.
pub fn bar(total: u64, unit: &'static str) -> ProgressBar {
    let style = ProgressStyle::with_template(TEMPLATE).expect("the template is well formed");
    let bar = ProgressBar::new(total).with_style(style).with_prefix(unit);
    bar.enable_steady_tick(TICK);
    bar.with_finish(ProgressFinish::AndClear)
}
