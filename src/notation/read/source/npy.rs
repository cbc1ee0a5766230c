//! NumPy arrays, as a list for each run along the last axis. A file may hold several arrays.

use std::io::{self, BufRead, BufReader, Cursor, Read};

use npyz::{DType, Endianness, NpyHeader, Order, TypeChar};

use super::Stream;
use crate::board::{EMPTY, MAX_SIZE};
use crate::notation::limits::{MAX_COMPRESSED_LINE, MAX_TEXT};
use crate::notation::read::fault::{Halt, SyntaxError};
use crate::notation::read::segment::{Body, Segment};
use crate::words::Bytes;

/// NumPy's own limit on a header.
const MAX_HEADER: u64 = 10_000;

pub struct Arrays<'a> {
    input: BufReader<Stream<'a>>,
    /// The most values of one list.
    widest: u64,
    array: Option<Array>,
    line: u64,
    /// Whether the latest list ended a matrix or an array.
    is_at_end: bool,
}

struct Array {
    kind: TypeChar,
    bytes: usize,
    is_big_endian: bool,
    width: u64,
    /// The lists of each matrix.
    height: u64,
    lists_left: u64,
    /// The values in the usual order, if the file has them in Fortran's.
    reordered: Option<Cursor<Vec<u8>>>,
}

impl<'a> Arrays<'a> {
    pub fn new(input: Stream<'a>, is_compressed: bool) -> Self {
        let widest = if is_compressed { MAX_COMPRESSED_LINE as u64 / 8 } else { MAX_SIZE.into() };
        Self { input: BufReader::new(input), widest, array: None, line: 0, is_at_end: false }
    }

    fn next_body(&mut self) -> io::Result<Option<Body>> {
        if std::mem::take(&mut self.is_at_end) {
            return Ok(Some(Body::End));
        }
        let Some(array) = self.array.as_mut().filter(|array| array.lists_left > 0) else {
            if self.input.fill_buf()?.is_empty() {
                return Ok(None);
            }
            self.array = Some(Array::open(&mut self.input, self.widest)?);
            return Ok(Some(Body::Gap));
        };
        (self.line, array.lists_left) = (self.line + 1, array.lists_left - 1);
        self.is_at_end = array.lists_left % array.height == 0;
        array.next_list(&mut self.input).map(Some)
    }
}

impl Iterator for Arrays<'_> {
    type Item = Result<Segment, Halt>;

    fn next(&mut self) -> Option<Self::Item> {
        let body = self.next_body().map_err(|error| match error.kind() {
            io::ErrorKind::UnexpectedEof => io::Error::other("the NumPy array is cut short").into(),
            _ => error.into(),
        });
        Some(body.transpose()?.map(|body| Segment::new(self.line, body)))
    }
}

impl Array {
    fn open(input: &mut impl Read, widest: u64) -> io::Result<Self> {
        let header = header(input)?;
        let DType::Plain(number) = header.dtype() else { return Err(not_numbers()) };
        let (kind, bytes) = (number.type_char(), number.size_field() as usize);
        let is_whole = matches!(kind, TypeChar::Bool | TypeChar::Int | TypeChar::Uint);
        if !(is_whole || (kind == TypeChar::Float && matches!(bytes, 4 | 8))) || bytes > 8 {
            return Err(not_numbers());
        }
        // A last axis of one, as image models want it, adds nothing.
        let shape = match header.shape() {
            [axes @ .., 1] if axes.len() > 1 => axes,
            shape => shape,
        };
        let mut axes = shape.iter().rev().copied();
        let (width, height) = (axes.next().unwrap_or(1), axes.next().unwrap_or(1));
        if width > widest {
            return Err(io::Error::other(format!("expected lists of at most {widest} rows")));
        }
        let is_fortran = header.order() == Order::Fortran;
        let reordered = is_fortran.then(|| in_c_order(&header, bytes, input)).transpose()?;
        let is_big_endian = number.endianness() == Endianness::Big;
        let lists_left = header.len().checked_div(width).unwrap_or(0);
        Ok(Self { kind, bytes, is_big_endian, width, height, lists_left, reordered })
    }

    fn next_list(&mut self, input: &mut impl Read) -> io::Result<Body> {
        let (mut rows, mut odd, mut odd_count) = (Vec::new(), None, 0);
        for index in 0..self.width as usize {
            match self.next_value(input)? {
                value if value == -1.0 || value.is_nan() => rows.push(EMPTY),
                value @ 0.0..1e9 if value.fract() == 0.0 => rows.push(value as u32),
                value => (odd, odd_count) = (odd.or(Some((index, value))), odd_count + 1),
            }
        }
        // A list that is all -2, -3 or -4 holds the place of a preset that was not completed.
        Ok(match (odd, odd_count == self.width) {
            (None, _) => Body::Rows(rows),
            (Some((_, -2.0)), true) => Body::Text("impossible".into()),
            (Some((_, -3.0)), true) => Body::Text("unknown".into()),
            (Some((_, -4.0)), true) => Body::Text("error".into()),
            (Some((index, value)), _) => {
                Body::Broken(SyntaxError::not_a_row(&value.to_string(), index))
            }
        })
    }

    fn next_value(&mut self, input: &mut impl Read) -> io::Result<f64> {
        let mut bytes = [0; 8];
        match &mut self.reordered {
            Some(values) => values.read_exact(&mut bytes[..self.bytes])?,
            None => input.read_exact(&mut bytes[..self.bytes])?,
        }
        if self.is_big_endian {
            bytes[..self.bytes].reverse();
        }
        let (bits, unused) = (u64::from_le_bytes(bytes), 64 - 8 * self.bytes);
        Ok(match (self.kind, self.bytes) {
            (TypeChar::Float, 4) => f32::from_bits(bits as u32).into(),
            (TypeChar::Float, _) => f64::from_bits(bits),
            (TypeChar::Int, _) => ((bits << unused) as i64 >> unused) as f64,
            _ => bits as f64,
        })
    }
}

fn not_numbers() -> io::Error {
    io::Error::other("expected a NumPy array of numbers; use astype(float)")
}

/// The parser trusts a header's length, its nesting and its shape, so those are bounded first.
fn header(input: &mut impl Read) -> io::Result<NpyHeader> {
    let (mut start, mut length, mut text) = ([0; 8], [0; 8], Vec::new());
    input.read_exact(&mut start)?;
    let length_bytes = if start[6] == 1 { 2 } else { 4 };
    input.read_exact(&mut length[..length_bytes])?;
    input.take(u64::from_le_bytes(length).min(MAX_HEADER)).read_to_end(&mut text)?;
    let shown = String::from_utf8_lossy(&text);
    let shape = shown.split(['(', ')']).nth(1).unwrap_or("").split_terminator(',');
    let mut lengths = shape.map(|length| length.trim().parse::<u64>().ok());
    let values = lengths.try_fold(1u64, |product, length| product.checked_mul(length?.max(1)));
    let is_flat = shown.matches(['(', '[', '{']).count() == 2;
    if text.len() as u64 != u64::from_le_bytes(length) || !is_flat || values.is_none() {
        return Err(not_numbers());
    }
    NpyHeader::from_reader(start.chain(&length[..length_bytes]).chain(&text[..]))
        .map_err(|_| not_numbers())
}

/// The bytes of an array in Fortran order, with the last axis running fastest.
fn in_c_order(
    header: &NpyHeader,
    bytes: usize,
    input: &mut impl Read,
) -> io::Result<Cursor<Vec<u8>>> {
    if header.len() > (MAX_TEXT / bytes) as u64 {
        let most = Bytes(MAX_TEXT as u128);
        let message = format!("expected at most {most} in Fortran order; use np.ascontiguousarray");
        return Err(io::Error::other(message));
    }
    let mut stored = vec![0; header.len() as usize * bytes];
    input.read_exact(&mut stored)?;
    let axes: Vec<_> = header.shape().iter().filter(|&&length| length > 1).rev().collect();
    let value = |index: u64| {
        let step = |(rest, place), &length| (rest / length, place * length + rest % length);
        let (_, place) = axes.iter().fold((index, 0), step);
        &stored[place as usize * bytes..][..bytes]
    };
    Ok(Cursor::new((0..header.len()).flat_map(value).copied().collect()))
}
