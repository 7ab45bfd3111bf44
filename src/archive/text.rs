//! A stream of bytes as UTF-8, however its parts were saved.

use std::io::{self, BufRead, Read};
use std::{mem, str};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};
use itertools::Itertools;

/// How many bytes are read at a time.
const BLOCK: usize = 1 << 16;

/// Collections are made by joining files, so UTF-8 and an older encoding may take turns in one.
pub struct Text<R> {
    bytes: DecodeReaderBytes<R, Vec<u8>>,
    /// What has been read and not yet decoded.
    raw: Vec<u8>,
    /// It is shown every line that is not UTF-8.
    detector: EncodingDetector,
    block: String,
    consumed: usize,
}

impl<R: Read> Text<R> {
    pub fn new(bytes: R) -> Text<R> {
        Text {
            bytes: DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(bytes),
            raw: Vec::new(),
            detector: EncodingDetector::new(Iso2022JpDetection::Deny),
            block: String::new(),
            consumed: 0,
        }
    }

    /// The next stretch of text, which is empty only at the end. It never ends within a CR LF.
    pub fn block(&mut self) -> io::Result<&str> {
        self.fill_buf()?;
        Ok(&self.block[self.block.ceil_char_boundary(self.consumed)..])
    }

    fn read_block(&mut self) -> io::Result<String> {
        let is_last = (&mut self.bytes).take(BLOCK as u64).read_to_end(&mut self.raw)? < BLOCK;
        // No encoding has a space or a line feed inside a character.
        let last = |wanted: u8| self.raw.iter().rposition(|&byte| byte == wanted);
        let end = last(b'\n').or_else(|| last(b' ')).filter(|_| !is_last);
        let rest = self.raw.split_off(end.map_or(self.raw.len(), |at| at + 1));
        let block = mem::replace(&mut self.raw, rest);
        Ok(String::from_utf8(block).unwrap_or_else(|block| self.decode(block.as_bytes())))
    }

    fn decode(&mut self, block: &[u8]) -> String {
        let lines = block.split_inclusive(|byte| b"\r\n".contains(byte));
        let lines = lines.map(|line| str::from_utf8(line).map_err(|_| line)).collect_vec();
        lines
            .iter()
            .filter_map(|line| line.err())
            .for_each(|line| _ = self.detector.feed(line, false));
        let encoding = self.detector.guess(None, Utf8Detection::Deny);
        let decoded = |line| encoding.decode_without_bom_handling(line).0;
        lines.into_iter().map(|line| line.map_or_else(decoded, Into::into)).collect()
    }
}

impl<R: Read> BufRead for Text<R> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        if self.consumed == self.block.len() {
            (self.block, self.consumed) = (self.read_block()?, 0);
        }
        Ok(&self.block.as_bytes()[self.consumed..])
    }

    fn consume(&mut self, amount: usize) {
        self.consumed += amount;
    }
}

impl<R: Read> Read for Text<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let amount = self.fill_buf()?.read(buffer)?;
        self.consume(amount);
        Ok(amount)
    }
}
