//! NumPy arrays, as a list for each run along the last axis. A file may hold several arrays.

use std::io::{self, BufRead, BufReader, Cursor, Read};

use npyz::{Deserialize, NpyHeader, Order, TypeRead};

use super::Stream;
use crate::board::{EMPTY, MAX_SIZE};
use crate::notation::limits::{MAX_COMPRESSED_LINE, MAX_TEXT};
use crate::notation::read::{Body, Segment, SyntaxError};
use crate::words::Bytes;

/// NumPy's own limit on a header.
const MAX_HEADER: u64 = 10_000;

type ReadValue = Box<dyn Fn(&mut dyn Read) -> io::Result<f64> + Send>;

struct Array {
    read_value: ReadValue,
    /// The values of a list, the lists of a matrix, and the lists that are still to come.
    width: u64,
    height: u64,
    lists_left: u64,
    /// The values in the usual order, if the file has them in Fortran's.
    reordered: Option<Cursor<Vec<u8>>>,
}

/// The lists of all the arrays, with an end after each matrix. A list's line is its number.
pub fn lists(input: Stream, is_compressed: bool) -> impl Iterator<Item = io::Result<Segment>> {
    let widest = if is_compressed { MAX_COMPRESSED_LINE as u64 / 8 } else { MAX_SIZE.into() };
    let (mut input, mut array, mut line, mut is_at_end) = (BufReader::new(input), None, 0, false);
    let mut next = move || match array.as_mut().filter(|array: &&mut Array| array.lists_left > 0) {
        _ if std::mem::take(&mut is_at_end) => Ok(Some(Segment::new(line, Body::End))),
        Some(array) => {
            (line, array.lists_left) = (line + 1, array.lists_left - 1);
            is_at_end = array.lists_left % array.height == 0;
            Ok(Some(Segment::new(line, array.next_list(&mut input)?)))
        }
        None if input.fill_buf()?.is_empty() => Ok(None),
        None => {
            array = Some(Array::open(&mut input, widest)?);
            Ok(Some(Segment::new(line, Body::Gap)))
        }
    };
    let explain = |error: io::Error| match error.kind() {
        io::ErrorKind::UnexpectedEof => io::Error::other("the NumPy array is cut short"),
        _ => error,
    };
    std::iter::from_fn(move || next().map_err(explain).transpose())
}

impl Array {
    fn open(input: &mut impl Read, widest: u64) -> io::Result<Self> {
        let not_numbers =
            || io::Error::other("expected a NumPy array of numbers; use astype(float)");
        let header = header(input)?.ok_or_else(not_numbers)?;
        macro_rules! reader {
            ($($number:ty),*) => { None$(.or(reader(&header, |value: $number| value as f64)))* };
        }
        let of_numbers = reader!(i8, i16, i32, i64, u8, u16, u32, u64, f32, f64);
        let read_value =
            of_numbers.or(reader::<bool>(&header, f64::from)).ok_or_else(not_numbers)?;
        // A last axis of one, as image models want it, adds nothing.
        let shape = header.shape().strip_suffix(&[1]).filter(|axes| axes.len() > 1);
        let mut axes = shape.unwrap_or(header.shape()).iter().rev().copied();
        let (width, height) = (axes.next().unwrap_or(1), axes.next().unwrap_or(1));
        if width > widest {
            return Err(io::Error::other(format!("expected lists of at most {widest} rows")));
        }
        let reordered = (header.order() == Order::Fortran).then(|| in_c_order(&header, input));
        let lists_left = header.len().checked_div(width).unwrap_or(0);
        Ok(Self { read_value, width, height, lists_left, reordered: reordered.transpose()? })
    }

    fn next_list(&mut self, input: &mut dyn Read) -> io::Result<Body> {
        let input = if let Some(values) = &mut self.reordered { values } else { input };
        let (mut rows, mut odd) = (Vec::new(), None);
        for index in 0..self.width as usize {
            match (self.read_value)(input)? {
                value if value == -1.0 || value.is_nan() => rows.push(EMPTY),
                value @ 0.0..1e9 if value.fract() == 0.0 => rows.push(value as u32),
                value => odd = odd.or(Some((index, value))),
            }
        }
        // A list that is all -2, -3 or -4 holds the place of a preset that was not completed.
        Ok(match odd {
            None => Body::Rows(rows),
            Some((_, code @ (-2.0 | -3.0 | -4.0))) if rows.is_empty() => {
                Body::Text(["impossible", "unknown", "error"][-code as usize - 2].into())
            }
            Some((index, value)) => Body::Broken(SyntaxError::not_a_row(&value.to_string(), index)),
        })
    }
}

/// What reads one value, if the array holds those of type `T`.
fn reader<T>(header: &NpyHeader, widen: fn(T) -> f64) -> Option<ReadValue>
where
    T: Deserialize<TypeReader: Send + 'static> + 'static,
{
    let reader = T::reader(&header.dtype()).ok()?;
    Some(Box::new(move |input| reader.read_one(input).map(widen)))
}

/// The parser trusts a header's length, its nesting and its shape, so those are bounded first.
fn header(input: &mut impl Read) -> io::Result<Option<NpyHeader>> {
    let (mut start, mut length, mut text) = ([0; 8], [0; 8], Vec::new());
    input.read_exact(&mut start)?;
    let length_bytes = if start[6] == 1 { 2 } else { 4 };
    input.read_exact(&mut length[..length_bytes])?;
    input.take(u64::from_le_bytes(length).min(MAX_HEADER)).read_to_end(&mut text)?;
    let shown = String::from_utf8_lossy(&text);
    let mut shape = shown.split(['(', ')']).nth(1).unwrap_or("").split_terminator(',');
    let times =
        |values: u64, axis: &str| values.checked_mul(axis.trim().parse::<u64>().ok()?.max(1));
    let is_flat = shown.matches(['(', '[', '{']).count() == 2 && shape.try_fold(1, times).is_some();
    let whole = start.chain(&length[..length_bytes]).chain(&text[..]);
    let is_whole = text.len() as u64 == u64::from_le_bytes(length);
    Ok((is_whole && is_flat).then(|| NpyHeader::from_reader(whole).ok()).flatten())
}

/// The bytes of an array in Fortran order, with the last axis running fastest.
fn in_c_order(header: &NpyHeader, input: &mut impl Read) -> io::Result<Cursor<Vec<u8>>> {
    let (bytes, most) = (header.dtype().num_bytes().unwrap_or(1), Bytes(MAX_TEXT as u128));
    if header.len() > (MAX_TEXT / bytes) as u64 {
        let message = format!("expected at most {most} in Fortran order; use np.ascontiguousarray");
        return Err(io::Error::other(message));
    }
    let mut stored = vec![0; header.len() as usize * bytes];
    input.read_exact(&mut stored)?;
    let axes: Vec<_> = header.shape().iter().filter(|&&length| length > 1).rev().collect();
    let step = |(rest, place), &length| (rest / length, place * length + rest % length);
    let value = |index| &stored[axes.iter().fold((index, 0), step).1 as usize * bytes..][..bytes];
    Ok(Cursor::new((0..header.len()).flat_map(value).copied().collect()))
}
