//! Giving every drawn position a file and a rank.
//!
//! A position that is already named like a square keeps that name, so that `e2e4` means what its
//! author meant. The others fall into columns and rows by their centres.

use std::collections::{BTreeMap, HashMap};

use itertools::Itertools;

use crate::board::{Board, MAX_SPAN};
use crate::variant::Rectangle;

/// A file and a rank, counted from 0.
type Square = (usize, usize);

#[derive(Debug)]
pub struct Grid {
    pub files: Vec<String>,
    pub ranks: usize,
    /// By rank and file: the position there.
    taken: BTreeMap<(usize, usize), usize>,
}

/// A column or a row of the picture.
#[derive(Clone, Copy)]
struct Band {
    /// Its number among the others, from the left or from the bottom.
    number: usize,
    centre: i32,
}

impl Grid {
    /// Lays out at most [`crate::board::MAX_CELLS`] positions.
    pub fn new(positions: &[(&str, Rectangle)]) -> Grid {
        let columns = bands(positions.iter().map(|(_, it)| (it.centre().0, it.width)));
        let rows = bands(positions.iter().map(|(_, it)| (-it.centre().1, it.height)));
        Grid::by_names(positions, &columns, &rows).unwrap_or_else(|| {
            let wanted = columns.iter().zip(&rows).map(|(column, row)| (column.number, row.number));
            Grid::settle(Vec::new(), &wanted.enumerate().collect_vec())
        })
    }

    /// The positions along each rank, from the bottom rank up.
    pub fn cells(&self) -> impl Iterator<Item = usize> {
        self.taken.values().copied()
    }

    pub fn has_cell(&self, file: usize, rank: usize) -> bool {
        self.taken.contains_key(&(rank, file))
    }

    /// The grid that keeps the file's names, if at least half of them are like `e4`. Any other
    /// position shares the file or rank of those in line with it, or else has a new one.
    fn by_names(positions: &[(&str, Rectangle)], columns: &[Band], rows: &[Band]) -> Option<Grid> {
        let squares = positions.iter().map(|(name, _)| as_square(name)).collect_vec();
        let (named, others): (Vec<usize>, Vec<usize>) =
            (0..positions.len()).partition(|&position| squares[position].is_some());
        if named.len() < others.len() {
            return None;
        }
        let square = |position: usize| squares[position].clone().unwrap_or_default();
        let label_in: HashMap<usize, String> =
            named.iter().map(|&it| (columns[it].number, square(it).0)).collect();
        let mut rank_in: HashMap<usize, usize> =
            named.iter().map(|&it| (rows[it].number, square(it).1)).collect();

        // A file is known by its label, or by its column until it is given one.
        let file_of = |position: usize| {
            let column = columns[position].number;
            let own = squares[position].as_ref().map(|(label, _)| label);
            own.or(label_in.get(&column)).ok_or(column)
        };
        let centres = (0..positions.len()).map(|it| (file_of(it), i64::from(columns[it].centre)));
        let mean = |centres: Vec<i64>| centres.iter().sum::<i64>() / centres.len() as i64;
        let files = centres.into_group_map().into_iter().map(|(file, its)| (mean(its), file));
        let files = files.sorted().map(|(_, file)| file).collect_vec();

        let mut ranks = named.iter().map(|&position| square(position).1 + 1).max()?;
        for row in others.iter().map(|&position| rows[position].number).sorted() {
            rank_in.entry(row).or_insert_with(|| {
                ranks += 1;
                ranks - 1
            });
        }
        if files.len().max(ranks) > MAX_SPAN {
            return None;
        }
        let wanted = named.iter().chain(&others).map(|&position| {
            let file = files.iter().position(|&file| file == file_of(position));
            let rank = squares[position].as_ref().map(|&(_, rank)| rank);
            Some((position, (file?, rank.or(rank_in.get(&rows[position].number).copied())?)))
        });
        let labels = files.iter().map(|file| file.ok().cloned()).collect();
        Some(Grid::settle(labels, &wanted.collect::<Option<Vec<_>>>()?))
    }

    /// Gives each position the square that it wants, or the nearest free one if others lie on
    /// top of it, and gives each file a label.
    fn settle(mut labels: Vec<Option<String>>, wanted: &[(usize, Square)]) -> Grid {
        let mut files = wanted.iter().map(|&(_, (file, _))| file + 1).max().unwrap_or(1);
        let mut ranks = wanted.iter().map(|&(_, (_, rank))| rank + 1).max().unwrap_or(1);
        while files * ranks < wanted.len() {
            *if files <= ranks { &mut files } else { &mut ranks } += 1;
        }
        let mut holders = vec![vec![None; ranks]; files];
        let mut crowded = Vec::new();
        for &(position, (file, rank)) in wanted {
            if *holders[file][rank].get_or_insert(position) != position {
                crowded.push((position, (file, rank)));
            }
        }
        let squares = || itertools::iproduct!(0..files, 0..ranks);
        for (position, near) in crowded {
            let distance = |&(file, rank): &Square| file.abs_diff(near.0) + rank.abs_diff(near.1);
            let free = squares().filter(|&(file, rank)| holders[file][rank].is_none());
            if let Some((file, rank)) = free.min_by_key(distance) {
                holders[file][rank] = Some(position);
            }
        }
        let taken = squares().filter_map(|(file, rank)| Some(((rank, file), holders[file][rank]?)));

        labels.resize(files, None);
        let given = labels.clone();
        let mut spare =
            (0..).map(Board::file_label).filter(|it| !given.contains(&Some(it.clone())));
        let labels = labels.into_iter().filter_map(|label| label.or_else(|| spare.next()));
        Grid { files: labels.collect(), ranks, taken: taken.collect() }
    }
}

/// The file's label and the rank, from 0, in a name such as `e4` or `E4`.
fn as_square(name: &str) -> Option<(String, usize)> {
    let (label, number) = name.split_at(name.find(|letter: char| !letter.is_ascii_alphabetic())?);
    let rank = number.parse::<usize>().ok().filter(|rank| (1..=MAX_SPAN).contains(rank))?;
    // Two letters are more often a level and a file, as in `Aa1`, than a file after `z`.
    let is_label = label.len() == 1 || (label.len() == 2 && label == label.to_lowercase());
    (is_label && number == rank.to_string()).then(|| (label.to_lowercase(), rank - 1))
}

/// Sorts centres along one axis into bands, given each with its position's size on that axis.
/// Centres within a third of the usual size are in line, or more where that makes too many bands.
fn bands(positions: impl Iterator<Item = (i32, i32)>) -> Vec<Band> {
    let (centres, sizes): (Vec<i32>, Vec<i32>) = positions.unzip();
    let usual = sizes.iter().copied().sorted().nth(sizes.len() / 2).unwrap_or(0);
    let mut slack = usual / 3;
    let starts = loop {
        let sorted = centres.iter().copied().sorted();
        let starts = sorted.coalesce(|start, next| match next - start <= slack {
            true => Ok(start),
            false => Err((start, next)),
        });
        match starts.collect_vec() {
            starts if starts.len() <= MAX_SPAN => break starts,
            _ => slack += 1 + slack / 4,
        }
    };
    let band = |centre| Band { number: starts.partition_point(|&it| it <= centre) - 1, centre };
    centres.into_iter().map(band).collect()
}
