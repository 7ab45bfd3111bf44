//! A network as a file: a line that names the format, and then one Zstandard frame with a checksum.
//! The frame has the rules' key, the experience, and every number, the low bytes before the high.

use std::io::{self, Read, Write};
use std::path::Path;
use std::sync::Arc;

use itertools::Itertools;

use super::{Lanes, Layout, Network, WIDTH};
use crate::opponent::Weights;
use crate::replace::replace;
use crate::tables::Rules;

const FORMAT: &[u8] = b"rankfile network 1\n";
pub(super) const ENDING: &str = "net";
const COMPRESSION: i32 = 9;

#[derive(Debug, thiserror::Error)]
pub enum NetworkError {
    #[error("this game has too many kinds of piece for a network")]
    TooLarge,
    #[error("it is not a network of this version of rankfile")]
    Format,
    #[error("it was trained for other rules")]
    Foreign,
    #[error("it is damaged ({0})")]
    Damaged(io::Error),
    #[error("it cannot be read ({0})")]
    Unreadable(io::Error),
}

impl Network {
    /// Reads no more than a network for these rules can hold.
    pub fn read(rules: &Rules, mut file: impl Read) -> Result<Network, NetworkError> {
        let mut format = Vec::new();
        let head = file.by_ref().take(FORMAT.len() as u64).read_to_end(&mut format);
        head.map_err(NetworkError::Unreadable)?;
        if format != FORMAT {
            return Err(NetworkError::Format);
        }
        let layout = Arc::new(Layout::new(rules, &Weights::derived(rules))?);
        let mut frame = zstd::Decoder::new(file).map_err(NetworkError::Damaged)?.single_frame();
        let [mut key, mut experience] = [[0; 8]; 2];
        frame.read_exact(&mut key).map_err(NetworkError::Damaged)?;
        if u64::from_le_bytes(key) != layout.key {
            return Err(NetworkError::Foreign);
        }
        let count = layout.rows() * WIDTH + layout.worths();
        let mut bytes = vec![0; 2 * count];
        // The checksum is tested by reading on to the end.
        let rest = (frame.read_exact(&mut experience))
            .and_then(|()| frame.read_exact(&mut bytes))
            .and_then(|()| frame.read(&mut [0]));
        if rest.map_err(NetworkError::Damaged)? > 0 {
            return Err(NetworkError::Damaged(io::Error::other("it is too long")));
        }
        let (low, high) = bytes.split_at(count);
        let numbers = low.iter().zip(high).map(|(&low, &high)| joined(low, high)).collect_vec();
        let (rows, worths) = numbers.split_at(layout.rows() * WIDTH);
        Ok(Network {
            rows: rows.as_chunks().0.iter().copied().map(Lanes).collect(),
            worths: worths.to_vec(),
            experience: u64::from_le_bytes(experience),
            layout,
        })
    }

    /// Fails unless a path is named as a network, so that a slip destroys no other file.
    pub fn may_replace(path: &Path) -> io::Result<()> {
        match path.extension().is_some_and(|ending| ending == ENDING) {
            true => Ok(()),
            false => Err(io::Error::other("its name does not end in .net")),
        }
    }

    pub fn save_copy(&self, path: &Path) -> io::Result<()> {
        Network::may_replace(path).and_then(|()| replace(path, |file| self.write(file)))
    }

    pub fn write(&self, file: &mut dyn Write) -> io::Result<()> {
        file.write_all(FORMAT)?;
        let mut frame = zstd::Encoder::new(file, COMPRESSION)?;
        frame.include_checksum(true)?;
        frame.write_all(&self.layout.key.to_le_bytes())?;
        frame.write_all(&self.experience.to_le_bytes())?;
        let numbers = self.rows.iter().flat_map(|row| &row.0).chain(&self.worths);
        let (low, high): (Vec<u8>, Vec<u8>) = numbers.map(|&number| halves(number)).unzip();
        frame.write_all(&low)?;
        frame.write_all(&high)?;
        frame.finish().map(drop)
    }
}

/// The low byte is signed, so that the high one is zero for every small number.
fn halves(number: i16) -> (u8, u8) {
    (number as u8, (number.wrapping_sub((number as i8).into()) >> 8) as u8)
}

fn joined(low: u8, high: u8) -> i16 {
    (i16::from(high) << 8).wrapping_add((low as i8).into())
}
