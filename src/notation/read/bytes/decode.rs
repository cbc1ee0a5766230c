//! Undoes what wraps the text, known by its first bytes: zstd, UTF-16, or a NumPy array.

use std::io::{self, BufRead, Cursor, Read};

use super::npy;
use crate::notation::limits::MAX_WINDOW_LOG;

pub(super) type Stream<'a> = Box<dyn Read + Send + 'a>;

type ByteOrder = fn([u8; 2]) -> u16;

/// Bytes converted at a time.
const CHUNK: u64 = 1 << 15;

/// Containers that are not read, each with the command that opens it.
const FOREIGN: [(&[u8], &str); 4] = [
    (b"\x1f\x8b", "it is gzip data; pipe it through `gzip -dc`"),
    (b"\xfd7zXZ", "it is xz data; pipe it through `xz -dc`"),
    (b"BZh9", "it is bzip2 data; pipe it through `bzip2 -dc`"),
    (b"PK\x03\x04", "it is a zip archive or a spreadsheet; unpack it, or save it as CSV"),
];

/// The UTF-8 text of `input`, and whether it was compressed.
pub(super) fn decode(input: Stream<'_>) -> io::Result<(Stream<'_>, bool)> {
    let (magic, input) = peek(input)?;
    let is_zstd = matches!(
        magic[..],
        [0x28, 0xb5, 0x2f, 0xfd, ..] | [0x50..=0x5f, 0x2a, 0x4d, 0x18, ..] // or a skippable frame
    );
    if !is_zstd {
        return Ok((to_utf8(&magic, input)?, false));
    }
    let mut decoder = zstd::Decoder::new(input)?;
    decoder.window_log_max(MAX_WINDOW_LOG)?;
    let (magic, input) = peek(Box::new(Unzstd(decoder)))?;
    Ok((to_utf8(&magic, input)?, true))
}

fn peek(mut input: Stream<'_>) -> io::Result<(Vec<u8>, Stream<'_>)> {
    let mut magic = Vec::new();
    input.by_ref().take(6).read_to_end(&mut magic)?;
    Ok((magic.clone(), Box::new(Cursor::new(magic).chain(input))))
}

fn to_utf8<'a>(magic: &[u8], mut input: Stream<'a>) -> io::Result<Stream<'a>> {
    if let Some((_, reason)) = FOREIGN.iter().find(|(start, _)| magic.starts_with(start)) {
        return Err(io::Error::other(*reason));
    }
    let (mark, byte_order): (u64, Option<ByteOrder>) = match magic {
        b"\x93NUMPY" => return npy::as_text(input),
        [0xef, 0xbb, 0xbf, ..] => (3, None),
        [0xff, 0xfe, ..] => (2, Some(u16::from_le_bytes)),
        [0xfe, 0xff, ..] => (2, Some(u16::from_be_bytes)),
        [1..=255, 0, 1..=255, 0, ..] => (0, Some(u16::from_le_bytes)),
        [0, 1..=255, 0, 1..=255, ..] => (0, Some(u16::from_be_bytes)),
        _ => (0, None),
    };
    io::copy(&mut input.by_ref().take(mark), &mut io::sink())?;
    Ok(match byte_order {
        Some(unit) => from_utf16(input, unit),
        None => input,
    })
}

fn from_utf16(mut input: Stream<'_>, unit: ByteOrder) -> Stream<'_> {
    let mut bytes = Vec::new();
    converted(move |text| {
        bytes.clear();
        input.by_ref().take(CHUNK).read_to_end(&mut bytes)?;
        if bytes.last_chunk().is_some_and(|&pair| (0xd800..0xdc00).contains(&unit(pair))) {
            input.by_ref().take(2).read_to_end(&mut bytes)?;
        }
        let units = bytes.as_chunks().0.iter().map(|&pair| unit(pair));
        for letter in char::decode_utf16(units) {
            match letter.unwrap_or(char::REPLACEMENT_CHARACTER) {
                ascii @ ..'\u{80}' => text.push(ascii as u8),
                other => text.extend(other.encode_utf8(&mut [0; 4]).bytes()),
            }
        }
        Ok(())
    })
}

/// The stream of what `refill` appends, until it appends nothing.
pub(super) fn converted<'a>(
    refill: impl FnMut(&mut Vec<u8>) -> io::Result<()> + Send + 'a,
) -> Stream<'a> {
    Box::new(Converted { refill, ready: Cursor::default() })
}

struct Converted<F> {
    refill: F,
    ready: Cursor<Vec<u8>>,
}

impl<F: FnMut(&mut Vec<u8>) -> io::Result<()>> Read for Converted<F> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.ready.fill_buf()?.is_empty() {
            self.ready.set_position(0);
            self.ready.get_mut().clear();
            (self.refill)(self.ready.get_mut())?;
        }
        self.ready.read(buffer)
    }
}

/// Says that an error comes from zstd, whose own words do not.
struct Unzstd<R>(R);

impl<R: Read> Read for Unzstd<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer).map_err(|error| {
            io::Error::new(error.kind(), format!("zstd: {error}; check it with `zstd -t`"))
        })
    }
}
