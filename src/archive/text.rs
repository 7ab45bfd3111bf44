//! A stream of bytes as text, a block of whole lines at a time.

use std::io::{self, BufRead, Read};

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use crate::variant::decode;

/// How many bytes are read at a time.
const BLOCK: usize = 1 << 16;

pub struct Text<R> {
    /// As they come, but that UTF-16 is turned into UTF-8, whose lines can be told apart.
    bytes: DecodeReaderBytes<R, Vec<u8>>,
    /// What has been read and not yet decoded.
    raw: Vec<u8>,
    block: String,
    consumed: usize,
}

impl<R: Read> Text<R> {
    pub fn new(bytes: R) -> Text<R> {
        let bytes =
            DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(bytes);
        Text { bytes, raw: Vec::new(), block: String::new(), consumed: 0 }
    }

    /// The next stretch of text, which is empty only at the end. It never ends within a CR LF.
    pub fn block(&mut self) -> io::Result<&str> {
        str::from_utf8(self.fill_buf()?).map_err(io::Error::other)
    }

    fn read_block(&mut self) -> io::Result<String> {
        let is_last = (&mut self.bytes).take(BLOCK as u64).read_to_end(&mut self.raw)? < BLOCK;
        // No encoding has a space or a line feed inside a character.
        let last = |wanted: u8| self.raw.iter().rposition(|&byte| byte == wanted);
        let end = last(b'\n').or_else(|| last(b' ')).filter(|_| !is_last);
        Ok(decode(self.raw.drain(..end.map_or(self.raw.len(), |at| at + 1)).as_slice()))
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
