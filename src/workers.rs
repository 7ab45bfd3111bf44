//! Sharing numbered games among threads.

use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::mpsc;
use std::{iter, thread};

/// Plays games 1 to `games`, and hands each result to `take` on this thread as it comes.
///
/// Each thread makes itself one `worker`, and ends when that returns nothing. After an error from
/// `take` no game is begun.
pub fn share<T: Send, E, Worker: FnMut(u32) -> Option<T>>(
    games: u32,
    threads: NonZeroUsize,
    worker: impl Fn() -> Worker + Sync,
    take: impl FnMut(T) -> Result<(), E>,
) -> Result<(), E> {
    let next = AtomicU32::new(1);
    let take_number = || Some(next.fetch_add(1, Ordering::Relaxed)).filter(|&next| next <= games);
    let worker = &worker;
    thread::scope(|scope| {
        let (sender, results) = mpsc::sync_channel(0);
        for sender in iter::repeat_n(sender, threads.get().min(games as usize)) {
            scope.spawn(move || {
                let mut results = iter::from_fn(take_number).map_while(worker());
                results.try_for_each(|result| sender.send(result).ok())
            });
        }
        results.into_iter().try_for_each(take)
    })
}
