//! The members of classes, in bulk and in the form in which they are sorted.
//!
//! The eight images of a board are its rows and its columns, read from either end, as they are or
//! upside down. So a batch takes one transposition, and the rest is arithmetic on words.

use super::code::{TAIL_COLUMNS, TailCode, padded};
use crate::board::Batch;
use crate::runtime::Kernel;

/// The columns in a head.
pub(crate) const HEAD_COLUMNS: usize = 8;

/// Boards are turned this many at a time, so that their images stay in the cache.
const AT_ONCE: usize = 512;

/// A board of at most 24 columns as two words, which sort as the board does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Member {
    /// The first rows, a byte each from the highest down.
    pub head: u64,
    /// In the code with the shortest prefix.
    pub tail: u64,
}

/// Which members of a board's class are wanted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Members {
    /// The board alone.
    Itself,
    /// The least.
    Least,
    /// Those that sort before their mirror images, which are the others.
    UpperHalf,
}

impl Members {
    /// The wanted members for each of `boards`, in no useful order.
    pub(crate) fn of(self, boards: &Batch, kernel: Kernel) -> Vec<Member> {
        if self == Self::Itself {
            let words = heads(boards).into_iter().zip(boards.tails(kernel));
            return words.map(|(head, tail)| Member { head, tail }).collect();
        }
        let mut members =
            Vec::with_capacity(boards.len() * if self == Self::Least { 1 } else { 4 });
        let mut some = Batch::new(boards.size());
        for rows in boards.bytes().chunks(AT_ONCE * boards.size()) {
            rows.clone_into(some.bytes_mut());
            self.append_images(&some, kernel, &mut members);
        }
        members
    }

    fn append_images(self, boards: &Batch, kernel: Kernel, members: &mut Vec<Member>) {
        let transposed = boards.transposed();
        let [rows, columns] = [boards, &transposed].map(|boards| Upper::new(boards, kernel));
        let [turned_rows, turned_columns] =
            [boards, &transposed].map(|boards| Upper::new(&boards.reversed(), kernel));
        for (at, back) in (0..boards.len()).zip((0..boards.len()).rev()) {
            let images =
                [rows.get(at), columns.get(at), turned_rows.get(back), turned_columns.get(back)];
            if self == Self::Least {
                let whole = |image: Member| u128::from(image.head) << 64 | u128::from(image.tail);
                let least = images.into_iter().map(whole).fold(u128::MAX, u128::min);
                members.push(Member { head: (least >> 64) as u64, tail: least as u64 });
            } else if images[0] != images[2] {
                members.extend(images);
            } else {
                // A half turn fixes the board, and perhaps a quarter turn does.
                members.extend(&images[..if images[0] == images[1] { 1 } else { 2 }]);
            }
        }
    }
}

/// For each board of a batch, the lesser of it and its mirror image.
struct Upper {
    heads: Vec<u64>,
    tails: Vec<u64>,
}

impl Upper {
    fn new(boards: &Batch, kernel: Kernel) -> Self {
        let (mut heads, mut tails) = (heads(boards), boards.tails(kernel));
        let last_rows =
            u64::from_be_bytes([boards.size() as u8 - 1; 8]) & own_columns(boards.size());
        let last_ranks = TailCode::last_ranks(boards.size().min(TAIL_COLUMNS));
        kernel.compile_for(
            #[inline(always)]
            || {
                for (head, tail) in heads.iter_mut().zip(&mut tails) {
                    let is_lower = 2 * *head as i64 > last_rows as i64;
                    let mirrored = (last_rows.wrapping_sub(*head), last_ranks.wrapping_sub(*tail));
                    (*head, *tail) =
                        std::hint::select_unpredictable(is_lower, mirrored, (*head, *tail));
                }
            },
        );
        Self { heads, tails }
    }

    #[inline(always)]
    fn get(&self, index: usize) -> Member {
        Member { head: self.heads[index], tail: self.tails[index] }
    }
}

fn heads(boards: &Batch) -> Vec<u64> {
    let (rows, size, own) = (boards.bytes(), boards.size(), own_columns(boards.size()));
    (0..boards.len()).map(|index| u64::from_be_bytes(padded(&rows[index * size..])) & own).collect()
}

/// The bytes of a head that a board of `size` has.
fn own_columns(size: usize) -> u64 {
    u64::MAX << (8 * HEAD_COLUMNS.saturating_sub(size))
}
