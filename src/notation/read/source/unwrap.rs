//! Undoes compression and text encodings, each known by its first bytes.

use std::io::{self, BufRead, BufReader, Cursor, Read};

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};
use liblzma::stream;

use super::Stream;
use crate::notation::limits::MAX_WINDOW_LOG;

/// The first block of a tar archive, which holds its mark.
const TAR_BLOCK: u64 = 512;
/// The longest of the other marks.
const MARK: u64 = 6;

/// What a file is, once it is decompressed.
#[derive(Clone, Copy, PartialEq)]
pub enum Container {
    /// With the encoding, if that is UTF-16 without a byte-order mark.
    Text(Option<&'static Encoding>),
    Npy,
    Tar,
    Zip,
}

/// What `input` is, its bytes, and whether they were compressed.
pub fn decompressed(input: Stream<'_>) -> io::Result<(Container, Stream<'_>, bool)> {
    let (start, input) = peek(input)?;
    let (tool, decoder): (_, Stream) = match start[..] {
        // A zstd file may begin with a skippable frame.
        [0x28, 0xb5, 0x2f, 0xfd, ..] | [0x50..=0x5f, 0x2a, 0x4d, 0x18, ..] => {
            let mut decoder = zstd::Decoder::new(input)?;
            decoder.window_log_max(MAX_WINDOW_LOG)?;
            ("zstd", Box::new(decoder))
        }
        [0x1f, 0x8b, ..] => ("gzip", Box::new(flate2::read::MultiGzDecoder::new(input))),
        [0xfd, b'7', b'z', b'X', b'Z', ..] => {
            let memory = (1 << MAX_WINDOW_LOG) + (1 << 20);
            let decoder = stream::Stream::new_stream_decoder(memory, stream::CONCATENATED)?;
            ("xz", Box::new(liblzma::read::XzDecoder::new_stream(input, decoder)))
        }
        [b'B', b'Z', b'h', b'1'..=b'9', b'1' | 0x17, ..] => {
            ("bzip2", Box::new(bzip2::read::MultiBzDecoder::new(input)))
        }
        _ => return Ok((container(&start), input, false)),
    };
    let (start, input) = peek(Box::new(Named(tool, decoder)))?;
    Ok((container(&start), input, true))
}

fn container(start: &[u8]) -> Container {
    match start {
        [0x93, b'N', b'U', b'M', b'P', b'Y', ..] => Container::Npy,
        [b'P', b'K', 3, 4, ..] | [b'P', b'K', 5, 6, ..] => Container::Zip,
        _ if matches!(start.get(257..262), Some(b"ustar")) && start.contains(&0) => Container::Tar,
        [1..=255, 0, 1..=255, 0, ..] => Container::Text(Some(UTF_16LE)),
        [0, 1..=255, 0, 1..=255, ..] => Container::Text(Some(UTF_16BE)),
        _ => Container::Text(None),
    }
}

/// The first bytes, and the whole stream. It waits for no more once it has a line, which may be
/// all that a pipe holds for now.
fn peek(input: Stream<'_>) -> io::Result<(Vec<u8>, Stream<'_>)> {
    let (mut input, mut start) = (BufReader::with_capacity(TAR_BLOCK as usize, input), Vec::new());
    input.by_ref().take(MARK).read_to_end(&mut start)?;
    let more = if start.contains(&b'\n') { 0 } else { TAR_BLOCK - MARK };
    input.by_ref().take(more).read_until(b'\n', &mut start)?;
    Ok((start.clone(), Box::new(Cursor::new(start).chain(input))))
}

/// Says which decompressor an error comes from, as their own words do not.
struct Named<'a>(&'static str, Stream<'a>);

impl Read for Named<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let Self(tool, decoder) = self;
        decoder.read(buffer).map_err(|error| {
            io::Error::new(error.kind(), format!("{tool}: {error}; check it with `{tool} -t`"))
        })
    }
}
