//! Every fuzz target in one libFuzzer program. `FUZZ_TARGET` picks one; without it they are listed.
//! It is run in a folder that has the folders `corpus` and `findings`.

#![no_main]

mod mutation;
mod seeds;
mod targets;

use std::sync::{LazyLock, Mutex};
use std::{env, fs, panic, process};

use libfuzzer_sys::{Corpus, fuzz_mutator, fuzz_target, fuzzer_mutate};

use self::mutation::Stock;
use self::targets::{TARGETS, Target};

static TARGET: LazyLock<&Target> = LazyLock::new(|| {
    let Ok(name) = env::var("FUZZ_TARGET") else {
        TARGETS.iter().for_each(|target| println!("{}", target.name));
        process::exit(0);
    };
    TARGETS.iter().find(|target| target.name == name).unwrap_or_else(|| {
        eprintln!("there is no fuzz target called `{name}`");
        process::exit(2);
    })
});
static SEEDS: LazyLock<Vec<String>> = LazyLock::new(|| TARGET.seeds());
static STOCK: LazyLock<Stock> = LazyLock::new(|| {
    let dictionary = seeds::root().join(format!("fuzz/words/{}.txt", TARGET.name));
    Stock::new(&SEEDS, &fs::read_to_string(dictionary).unwrap_or_default())
});

/// Where the last panic was, and what it said.
static PANIC: Mutex<Option<(String, String)>> = Mutex::new(None);

fuzz_target!(init: begin(), |bytes: &[u8]| -> Corpus {
    let Ok(text) = str::from_utf8(bytes) else { return Corpus::Reject };
    let _ = panic::catch_unwind(|| (TARGET.run)(text));
    let Some((place, message)) = PANIC.lock().unwrap().take() else { return Corpus::Keep };
    keep_finding(&place, &message, text);
    Corpus::Reject
});

/// A panic on any thread is noted and fuzzing goes on, so that one fault does not hide the next.
fn begin() {
    for (number, seed) in SEEDS.iter().enumerate() {
        let _ = fs::write(format!("corpus/seed-{number}"), seed);
    }
    panic::set_hook(Box::new(|info| {
        let place = info.location().map(|at| format!("{}-{}", at.file(), at.line()));
        let place = place.unwrap_or_default().rsplit("src/").take(1).collect::<String>();
        PANIC.lock().unwrap().get_or_insert((place.replace('/', "-"), info.to_string()));
    }));
}

/// Keeps the shortest input for each place that panics.
fn keep_finding(place: &str, message: &str, input: &str) {
    let path = format!("findings/{place}.{}", TARGET.name);
    if !fs::read(&path).is_ok_and(|known| known.len() <= input.len()) {
        eprintln!("{path}: {message}");
        fs::write(path, input).unwrap_or_else(|_| process::abort());
    }
}

fuzz_mutator!(|bytes: &mut [u8], length: usize, most: usize, seed: u32| {
    let mut random = fastrand::Rng::with_seed(seed.into());
    let text = str::from_utf8(&bytes[..length]).ok().filter(|_| random.u8(..4) > 0);
    match text.and_then(|text| STOCK.mutate(text, &mut random)).filter(|it| it.len() <= most) {
        Some(mutant) => {
            bytes[..mutant.len()].copy_from_slice(mutant.as_bytes());
            mutant.len()
        }
        None => fuzzer_mutate(bytes, length, most),
    }
});
