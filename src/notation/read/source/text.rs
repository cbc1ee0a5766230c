//! A window that slides over the text, in which every line ends in LF, the last one too.

use std::io::{self, Read};

use memchr::{memchr, memchr_iter, memrchr};

use super::Stream;
use crate::notation::limits::{MAX_COMPRESSED_LINE, MAX_LIST, MAX_TEXT};
use crate::notation::read::fault::{Halt, SyntaxError};

/// Bytes asked for in one read.
const CHUNK: usize = 1 << 16;

const DECOMPRESS_FIRST: &str = "for a larger board, pipe the file through its decompressor";

pub struct Text<'a> {
    /// None once the end is reached.
    input: Option<Stream<'a>>,
    is_compressed: bool,
    buffer: Vec<u8>,
    /// The window is `start..end`, and `end..filled` is a line that is not yet shown.
    start: usize,
    end: usize,
    filled: usize,
    last_byte: u8,
    line: u64,
    offset: u64,
    failure: Option<Halt>,
}

impl<'a> Text<'a> {
    pub fn new(input: Stream<'a>, is_compressed: bool) -> Self {
        Self { input: Some(input), is_compressed, ..Self::of(Vec::new(), 1) }
    }

    /// Text already in hand, which begins on `line` of its source and is empty or ends in LF.
    pub fn of(buffer: Vec<u8>, line: u64) -> Self {
        let (end, is_compressed) = (buffer.len(), false);
        let (start, offset, last_byte) = (0, 0, b'\n');
        let (input, failure, filled) = (None, None, end);
        Self { input, is_compressed, buffer, start, end, filled, last_byte, line, offset, failure }
    }

    #[inline]
    pub fn window(&self) -> &[u8] {
        &self.buffer[self.start..self.end]
    }

    /// The line on which the window begins.
    pub fn line(&self) -> u64 {
        self.line
    }

    /// How many bytes lie before the window.
    pub fn offset(&self) -> u64 {
        self.offset
    }

    /// Refuses a list that has grown to `length` bytes, if that is too long.
    pub fn admit_list(&self, length: u64) -> Result<(), SyntaxError> {
        let (limit, advice) = match self.is_compressed {
            true => (MAX_COMPRESSED_LINE, DECOMPRESS_FIRST),
            false => (MAX_LIST, "check that the file holds boards"),
        };
        if length <= limit as u64 {
            Ok(())
        } else {
            Err(SyntaxError::too_long("a list", limit, advice))
        }
    }

    pub fn advance(&mut self, length: usize) {
        self.advance_lines(length, memchr_iter(b'\n', &self.window()[..length]).count() as u64);
    }

    /// Moves past `length` bytes that are known to hold so many line ends.
    #[inline]
    pub fn advance_lines(&mut self, length: usize, lines: u64) {
        self.line += lines;
        self.start += length;
        self.offset += length as u64;
    }

    /// The first place that `search` finds within `limit` bytes. It sees each byte once.
    #[inline]
    pub fn find(
        &mut self,
        limit: usize,
        mut search: impl FnMut(&[u8]) -> Option<usize>,
    ) -> Result<Option<usize>, Halt> {
        let mut seen = 0;
        loop {
            let shown = self.window().len().min(limit);
            if let Some(place) = search(&self.window()[seen..shown]) {
                return Ok(Some(seen + place));
            }
            seen = shown;
            if seen == limit || !self.widen()? {
                return Ok(None);
            }
        }
    }

    /// As `find`, but none only if the text ends first.
    pub fn find_within_limit(
        &mut self,
        search: impl FnMut(&[u8]) -> Option<usize>,
    ) -> Result<Option<usize>, Halt> {
        let place = self.find(MAX_TEXT, search)?;
        if place.is_none() && self.window().len() >= MAX_TEXT {
            let advice =
                "write a large board as a plain list of rows, and many boards one to a line";
            return Err(SyntaxError::too_long("a line or value", MAX_TEXT, advice).into());
        }
        Ok(place)
    }

    /// The length of the line, if that is under `limit`.
    #[inline]
    pub fn find_line_end(&mut self, limit: usize) -> Result<Option<usize>, Halt> {
        self.find(limit, |bytes| memchr(b'\n', bytes))
    }

    /// Shows `length` bytes, if there are so many. A failure is held back until more is needed.
    pub fn read_ahead(&mut self, length: usize) {
        if let Err(halt) = self.find(length, |_| None) {
            self.failure = Some(halt);
        }
    }

    /// Shows more of the text, if there is more.
    ///
    /// Compressed input is shown in whole lines, so that an endless one is refused at the speed of
    /// the decompressor, whatever it is made of.
    #[cold]
    fn widen(&mut self) -> Result<bool, Halt> {
        if self.input.is_none() || self.failure.is_some() {
            return self.failure.take().map_or(Ok(false), Err);
        }
        if self.start > 0 {
            self.buffer.copy_within(self.start..self.filled, 0);
            (self.end, self.filled) = (self.end - self.start, self.filled - self.start);
            self.start = 0;
        }
        let shown = self.end;
        while self.end == shown && self.input.is_some() {
            let old = self.filled;
            self.read()?;
            if !self.is_compressed {
                self.end = self.filled;
            } else if let Some(place) = memrchr(b'\n', &self.buffer[old..self.filled]) {
                self.end = old + place + 1;
            } else if self.filled - shown > MAX_COMPRESSED_LINE {
                let what = "a compressed line";
                return Err(
                    SyntaxError::too_long(what, MAX_COMPRESSED_LINE, DECOMPRESS_FIRST).into()
                );
            }
        }
        Ok(self.end > shown)
    }

    fn read(&mut self) -> io::Result<()> {
        let Some(mut input) = self.input.take() else { return Ok(()) };
        // Small at first, because a reader may be made for each of many short strings.
        let chunk = (2 * self.buffer.len()).clamp(1 << 9, CHUNK);
        self.buffer.resize(self.buffer.len().max(self.filled + chunk), 0);
        let room = &mut self.buffer[self.filled..][..chunk];
        match input.read(room) {
            Ok(0) => {
                room[0] = b'\n';
                self.filled += usize::from(!matches!(self.last_byte, b'\n' | b'\r'));
                return Ok(());
            }
            Ok(length) => self.filled += unify_line_ends(&mut room[..length], &mut self.last_byte),
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(error) => return Err(error),
        }
        self.input = Some(input);
        Ok(())
    }
}

/// Turns CR LF and lone CR into LF, and returns the new length.
fn unify_line_ends(bytes: &mut [u8], last_byte: &mut u8) -> usize {
    if *last_byte != b'\r' && memchr(b'\r', bytes).is_none() {
        *last_byte = bytes[bytes.len() - 1];
        return bytes.len();
    }
    let mut kept = 0;
    for index in 0..bytes.len() {
        let byte = bytes[index];
        bytes[kept] = if byte == b'\r' { b'\n' } else { byte };
        kept += usize::from(byte != b'\n' || *last_byte != b'\r');
        *last_byte = byte;
    }
    kept
}
