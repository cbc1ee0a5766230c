//! The textbook method, recursion over three bitmasks, which every speed is measured against.

use std::io::{BufWriter, Write};

/// Counts with the first queen in one half of an even board, and doubles the result.
pub fn count(size: u32) -> u64 {
    let all = (1 << size) - 1;
    let first_queens = (0..size / 2).map(|row| 1 << row);
    2 * first_queens.map(|queen| below(all, queen, queen >> 1, queen << 1)).sum::<u64>()
}

fn below(all: u32, rows: u32, rising: u32, falling: u32) -> u64 {
    if rows == all {
        return 1;
    }
    let (mut open, mut count) = (all & !(rows | rising | falling), 0);
    while open != 0 {
        let queen = open & open.wrapping_neg();
        open ^= queen;
        count += below(all, rows | queen, (rising | queen) >> 1, (falling | queen) << 1);
    }
    count
}

/// Prints every solution in order.
pub fn print_solutions(size: u32) {
    let mut out = BufWriter::with_capacity(1 << 16, std::io::stdout().lock());
    list((1 << size) - 1, [0; 3], &mut Vec::new(), &mut out);
    out.flush().unwrap();
}

fn list(all: u32, [rows, rising, falling]: [u32; 3], line: &mut Vec<u8>, out: &mut impl Write) {
    if rows == all {
        *line.last_mut().unwrap() = b'\n';
        return out.write_all(line).unwrap();
    }
    let (mut open, length) = (all & !(rows | rising | falling), line.len());
    while open != 0 {
        let queen = open & open.wrapping_neg();
        open ^= queen;
        let row = queen.trailing_zeros() as u8;
        if row >= 10 {
            line.push(b'0' + row / 10);
        }
        line.extend([b'0' + row % 10, b' ']);
        list(all, [rows | queen, (rising | queen) >> 1, (falling | queen) << 1], line, out);
        line.truncate(length);
    }
}
