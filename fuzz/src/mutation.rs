//! Changes to a text that mostly keep its grammar, and so get further than changes to its bytes.

use std::ops::Range;

use fastrand::Rng;
use itertools::Itertools;

const NUMBERS: &str = "0 1 2 3 4 5 6 7 8 9 10 16 26 27 32 33 63 64 65 99 127 128 255 256 1000 32767 \
    65535 65536 1000000 2147483647 4294967295 9223372036854775807 -1 -2 -128 -32768 -2147483648";

/// What is put into a text, by the kind of part that it replaces.
pub struct Stock([Vec<String>; PARTS.len()]);

type Part = fn(&str) -> Vec<Range<usize>>;

const PARTS: [Part; 6] = [
    |text| runs(text, |c| c.is_ascii_digit()),
    |text| runs(text, |c| c.is_alphanumeric() || "-_?".contains(c)),
    |text| runs(text, |c| !c.is_whitespace()),
    |text| runs(text, |c| c != '\n'),
    |text| runs(text, |c| c != '"' && c != '\n'),
    brackets,
];

impl Stock {
    pub fn new(seeds: &[String], dictionary: &str) -> Stock {
        let mut stock = PARTS.map(|part| {
            let parts = seeds.iter().flat_map(|seed| part(seed).into_iter().map(|at| &seed[at]));
            parts.filter(|part| part.len() < 400).unique().map(String::from).collect_vec()
        });
        stock[0] = NUMBERS.split_whitespace().map(String::from).collect();
        for words in &mut stock[1..=2] {
            words.extend(dictionary.split_whitespace().map(String::from));
        }
        Stock(stock)
    }

    /// Drops or repeats one part, or replaces or follows it with another of its kind.
    pub fn mutate(&self, text: &str, random: &mut Rng) -> Option<String> {
        let (part, stock) = random.choice(PARTS.iter().zip(&self.0))?;
        let parts = part(text);
        let at = random.choice(&parts)?.clone();
        let new = if random.u8(..4) == 0 {
            &text[random.choice(&parts)?.clone()]
        } else {
            random.choice(stock)?
        };
        let (before, old, after) = (&text[..at.start], &text[at.clone()], &text[at.end..]);
        let gap = if after.starts_with('\n') { "\n" } else { random.choice([" ", ""])? };
        Some(match random.u8(..16) {
            0..2 => format!("{before}{after}"),
            2 => format!("{before}{}{after}", format!("{old}{gap}").repeat(random.usize(2..70))),
            3..8 => format!("{before}{old}{gap}{new}{after}"),
            _ => format!("{before}{new}{after}"),
        })
    }
}

fn runs(text: &str, belongs: fn(char) -> bool) -> Vec<Range<usize>> {
    let letters = text.char_indices().filter(|&(_, c)| belongs(c));
    let join = |run: Range<usize>, next: Range<usize>| match run.end == next.start {
        true => Ok(run.start..next.end),
        false => Err((run, next)),
    };
    letters.map(|(at, c)| at..at + c.len_utf8()).coalesce(join).collect()
}

/// Each pair of brackets, with what is between them.
fn brackets(text: &str) -> Vec<Range<usize>> {
    let (mut open, mut pairs) = (Vec::new(), Vec::new());
    for (at, c) in text.char_indices() {
        match c {
            '(' | '[' | '{' => open.push(at),
            ')' | ']' | '}' => pairs.extend(open.pop().map(|start| start..at + 1)),
            _ => {}
        }
    }
    pairs
}
