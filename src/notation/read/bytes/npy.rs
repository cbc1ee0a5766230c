//! Reads a NumPy array as text, with a line for each run along its last axis.

use std::io::{self, BufReader, Cursor, Read, Write};

use super::decode::{Stream, converted};
use crate::notation::limits::MAX_TEXT;
use crate::words::Bytes;

/// NumPy's own limit on a header.
const MAX_HEADER: u64 = 10_000;
/// Values converted at a time.
const CHUNK: u64 = 1 << 12;

struct Layout {
    /// NumPy's letter: `b`ool, `i`nteger, `u`nsigned or `f`loat.
    kind: u8,
    bytes: usize,
    big_endian: bool,
    /// Whether the first axis runs fastest in the file, as it does in pandas' `values`.
    is_fortran: bool,
    /// The lengths that are above 1.
    axes: Vec<u64>,
    /// The length of the last axis.
    width: u64,
    values: u64,
}

pub(super) fn as_text(input: Stream<'_>) -> io::Result<Stream<'_>> {
    let mut input = BufReader::new(input);
    let layout = Layout::parse(&header(&mut input)?)
        .ok_or_else(|| io::Error::other("expected a NumPy array of numbers; use astype(float)"))?;
    if layout.is_fortran {
        input = BufReader::new(Box::new(Cursor::new(layout.in_c_order(input)?)));
    }
    let (mut done, mut no_board) = (0, false);
    Ok(converted(move |text| {
        for _ in 0..CHUNK.min(layout.values - done) {
            let value = layout.read(&mut input).map_err(|_| cut_short())?;
            // A row that is all -2, -3 or -4 holds the place of a preset that was not completed.
            no_board = (no_board || done % layout.width == 0) && (-4.0..-1.0).contains(&value);
            if no_board && done % layout.width == 0 {
                text.extend(b"# ");
            }
            done += 1;
            match value {
                -1.0 => text.push(b'_'),
                _ if value.fract() == 0.0 => write!(text, "{}", value as i64)?,
                _ => write!(text, "{value:e}")?,
            }
            text.push(if done % layout.width == 0 { b'\n' } else { b' ' });
        }
        Ok(())
    }))
}

fn cut_short() -> io::Error {
    io::Error::other("the NumPy array is cut short")
}

fn header(input: &mut impl Read) -> io::Result<String> {
    let (mut start, mut length) = ([0; 8], [0; 8]);
    input.read_exact(&mut start).map_err(|_| cut_short())?;
    input.read_exact(&mut length[..if start[6] == 1 { 2 } else { 4 }]).map_err(|_| cut_short())?;
    let mut header = Vec::new();
    input.take(u64::from_le_bytes(length).min(MAX_HEADER)).read_to_end(&mut header)?;
    Ok(String::from_utf8_lossy(&header).replace([' ', '\'', '"'], ""))
}

impl Layout {
    fn parse(header: &str) -> Option<Self> {
        let &[order, kind, bytes, b',' | b'}', ..] = header.split_once("descr:")?.1.as_bytes()
        else {
            return None;
        };
        let shape = header.split_once("shape:(")?.1.split_once(')')?.0;
        let axes = shape.split_terminator(',').map(|length| length.parse().ok());
        let axes: Vec<u64> = axes.collect::<Option<_>>()?;
        let known = matches!(
            (kind, bytes),
            (b'b' | b'i' | b'u', b'1' | b'2' | b'4' | b'8') | (b'f', b'4' | b'8')
        );
        if !known {
            return None;
        }
        Some(Self {
            kind,
            bytes: usize::from(bytes - b'0'),
            big_endian: order == b'>',
            is_fortran: header.contains("fortran_order:True"),
            width: *axes.last()?,
            values: axes.iter().try_fold(1u64, |product, &length| product.checked_mul(length))?,
            axes: axes.into_iter().filter(|&length| length > 1).collect(),
        })
    }

    /// The bytes of an array in Fortran order, with the last axis running fastest.
    fn in_c_order(&self, mut input: impl Read) -> io::Result<Vec<u8>> {
        if self.values > (MAX_TEXT / self.bytes) as u64 {
            let most = Bytes(MAX_TEXT as u128);
            let message =
                format!("expected at most {most} in Fortran order; use np.ascontiguousarray");
            return Err(io::Error::other(message));
        }
        let mut stored = vec![0; self.values as usize * self.bytes];
        input.read_exact(&mut stored).map_err(|_| cut_short())?;
        let value = |index: u64| {
            let step = |(rest, place), length| (rest / length, place * length + rest % length);
            let (_, place) = self.axes.iter().rev().fold((index, 0), step);
            &stored[place as usize * self.bytes..][..self.bytes]
        };
        Ok((0..self.values).flat_map(value).copied().collect())
    }

    fn read(&self, input: &mut impl Read) -> io::Result<f64> {
        let mut bytes = [0; 8];
        input.read_exact(&mut bytes[..self.bytes])?;
        if self.big_endian {
            bytes[..self.bytes].reverse();
        }
        let (bits, unused) = (u64::from_le_bytes(bytes), 64 - 8 * self.bytes);
        Ok(match (self.kind, self.bytes) {
            (b'f', 4) => f32::from_bits(bits as u32).into(),
            (b'f', _) => f64::from_bits(bits),
            (b'i', _) => ((bits << unused) as i64 >> unused) as f64,
            _ => bits as f64,
        })
    }
}
