//! Sorting tails by radix.
//!
//! A comparison sort spends several times as long on them. One pass deals the tails into buckets by
//! their first two columns, and each bucket then fits the cache. There, stable passes sort the next
//! columns from the last to the first, until few neighbours tie, and insertion settles those.

/// Up to this many tails, a comparison sort is quicker than clearing the counters.
const FEW: usize = 48;

/// Up to this many, a bucket takes three passes, and beyond it four.
const THREE_PASSES: usize = 2048;

/// Sorts `tails`, and drops repeats.
#[inline(always)]
pub(super) fn sort_tails(tails: &mut Vec<u64>) {
    if tails.len() <= FEW {
        tails.sort_unstable();
    } else {
        sort_many(tails);
    }
    if tails.iter().zip(tails.iter().skip(1)).fold(false, |any, (a, b)| any | (a == b)) {
        tails.dedup();
    }
}

#[inline(always)]
fn sort_many(tails: &mut [u64]) {
    // The first two columns that not all of them share, but high enough to leave four bytes below.
    let differing = tails.iter().fold(0, |differing, tail| differing | tail ^ tails[0]);
    let top = 56 - (differing.leading_zeros() as usize / 4 * 4).min(24);
    let spare = &mut vec![0; tails.len()];
    let [mut cursors] = starts(tails, top);
    deal(tails, spare, top, &mut cursors);
    let mut start = 0;
    for end in cursors.map(|end| end as usize) {
        let (from, to) = (&mut spare[start..end], &mut tails[start..end]);
        if from.len() <= FEW {
            to.copy_from_slice(from);
            to.sort_unstable();
        } else if from.len() <= THREE_PASSES {
            sort_bucket::<3>(from, to, top);
        } else {
            sort_bucket::<4>(from, to, top);
        }
        start = end;
    }
}

/// Writes tails that are equal from bit `top` up to `sorted` in order, and leaves anything in `bucket`.
#[inline(always)]
fn sort_bucket<const PASSES: usize>(bucket: &mut [u64], sorted: &mut [u64], top: usize) {
    let lowest = top - 8 * PASSES;
    let (mut from, mut to) = (&mut *bucket, &mut *sorted);
    for (pass, cursors) in starts::<PASSES>(from, lowest).iter_mut().enumerate() {
        deal(from, to, lowest + 8 * pass, cursors);
        (from, to) = (to, from);
    }
    if PASSES.is_multiple_of(2) {
        sorted.copy_from_slice(bucket);
    }
    insertion_sort(sorted);
}

/// For each of some bytes from bit `lowest` up, where the tails with each value of it will begin.
#[inline(always)]
fn starts<const BYTES: usize>(tails: &[u64], lowest: usize) -> [[u32; 256]; BYTES] {
    let mut starts = [[0; 256]; BYTES];
    for tail in tails {
        for (byte, counts) in starts.iter_mut().enumerate() {
            counts[usize::from((tail >> (lowest + 8 * byte)) as u8)] += 1;
        }
    }
    let mut totals = [0; BYTES];
    for value in 0..256 {
        for (counts, total) in starts.iter_mut().zip(&mut totals) {
            *total += std::mem::replace(&mut counts[value], *total);
        }
    }
    starts
}

/// Moves each tail to the cursor for its byte at bit `shift`, and advances that cursor.
#[inline(always)]
fn deal(from: &[u64], to: &mut [u64], shift: usize, cursors: &mut [u32; 256]) {
    for &tail in from {
        let cursor = &mut cursors[usize::from((tail >> shift) as u8)];
        to[*cursor as usize] = tail;
        *cursor += 1;
    }
}

/// Insertion sort. Nearly every tail moves by one place or none, and that takes no branch.
#[inline(always)]
fn insertion_sort(tails: &mut [u64]) {
    let (mut second, mut greatest) = (0, tails[0]);
    for index in 1..tails.len() {
        let tail = tails[index];
        let lesser = tail.min(greatest);
        greatest = tail.max(greatest);
        (tails[index - 1], tails[index]) = (lesser, greatest);
        if lesser < second {
            let mut place = index - 1;
            while place > 0 && tails[place - 1] > lesser {
                tails[place] = tails[place - 1];
                place -= 1;
            }
            tails[place] = lesser;
        }
        second = second.max(lesser);
    }
}
