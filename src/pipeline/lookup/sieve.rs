//! Matches many probes against many boards, by walking the trie of probes with a bitmap of boards.
//!
//! A node costs one AND for each of its conditions and each 256 boards, and a subtree is skipped
//! once no board is left. Where many probes go on from few boards, those boards are first copied
//! out, which makes the bitmaps below about N times shorter.

use std::ops::Range;

use super::bitmaps::{BLOCK, Bitmaps, Block, population};
use super::query::Condition;
use super::trie::Trie;
use crate::runtime::Kernel;

/// Copying boards out pays for this many probes, when it leaves behind three quarters of at least
/// this many boards.
const PROBES_TO_COPY: u32 = if cfg!(test) { 3 } else { 200 };
const BOARDS_TO_COPY: usize = if cfg!(test) { 1 } else { 8 * BLOCK };

/// The boards that meet every condition of a node.
pub(super) struct Hits<'a> {
    boards: &'a Bitmaps,
    bitmap: &'a [Block],
}

impl Hits<'_> {
    #[inline(always)]
    pub(super) fn count(&self) -> usize {
        population(self.bitmap)
    }

    /// Their places among the boards that were sieved, ascending. There is at least one.
    pub(super) fn places(&self) -> impl Iterator<Item = usize> {
        self.boards.numbers(self.bitmap)
    }
}

pub(super) struct Sieve<'a> {
    pub trie: &'a Trie,
    size: usize,
    kernel: Kernel,
    /// Working memory that is not in use, kept to spare the allocator.
    spare_boards: Vec<Bitmaps>,
    spare_bitmaps: Vec<Vec<Block>>,
}

impl<'a> Sieve<'a> {
    pub(super) fn new(trie: &'a Trie, size: usize, kernel: Kernel) -> Self {
        Self { trie, size, kernel, spare_boards: Vec::new(), spare_bitmaps: Vec::new() }
    }

    /// Shows `visit` each node where probes end that any of `boards`, end to end, is a hit for.
    pub(super) fn sift(&mut self, boards: &[u8], mut visit: impl FnMut(usize, Hits)) {
        let mut loaded = self.spare_boards();
        self.kernel.compile_for(
            #[inline(always)]
            || loaded.load(boards),
        );
        self.walk_all(Trie::ROOT..self.trie.len(), loaded, &mut visit);
    }

    fn spare_boards(&mut self) -> Bitmaps {
        self.spare_boards.pop().unwrap_or_else(|| Bitmaps::new(self.size))
    }

    /// Walks the subtrees that fill `nodes`, with all of `boards`.
    fn walk_all(
        &mut self,
        nodes: Range<usize>,
        mut boards: Bitmaps,
        visit: &mut impl FnMut(usize, Hits),
    ) {
        let all = boards.all().to_vec();
        self.walk(nodes, &mut boards, &all, visit);
        self.spare_boards.push(boards);
    }

    /// Walks the subtrees that fill `nodes`, with the boards that are `left` above them.
    fn walk(
        &mut self,
        nodes: Range<usize>,
        boards: &mut Bitmaps,
        left: &[Block],
        visit: &mut impl FnMut(usize, Hits),
    ) {
        let (trie, mut bitmap) = (self.trie, self.spare_bitmaps.pop().unwrap_or_default());
        bitmap.resize(left.len(), [0; 4]);
        self.kernel.compile_for(
            #[inline(always)]
            || {
                let mut next = nodes.start;
                while next < nodes.end {
                    let (node, below) = (next, trie.below(next));
                    next = below.end;
                    if trie.live(node) == 0
                        || !narrow(boards, left, trie.conditions(node), &mut bitmap)
                    {
                        continue;
                    }
                    if !trie.probes(node).is_empty() {
                        visit(node, Hits { boards, bitmap: &bitmap });
                    }
                    if below.is_empty() {
                        continue;
                    }
                    let may_copy =
                        trie.live(node) >= PROBES_TO_COPY && boards.len() >= BOARDS_TO_COPY;
                    match may_copy.then(|| population(&bitmap)) {
                        Some(count) if 4 * count <= boards.len() => {
                            let mut copied = self.spare_boards();
                            copied.load_from(boards, &bitmap, count);
                            self.walk_all(below, copied, visit);
                        }
                        _ => self.walk(below, boards, &bitmap, visit),
                    }
                }
            },
        );
        self.spare_bitmaps.push(bitmap);
    }
}

/// Sets `kept` to the boards of `left` that meet all of `conditions`, unless there are none.
#[inline(always)]
fn narrow(
    boards: &mut Bitmaps,
    left: &[Block],
    conditions: &[Condition],
    kept: &mut [Block],
) -> bool {
    let mut are_all_met = true;
    for &condition in conditions {
        are_all_met &= boards.any_meets(condition);
    }
    if !are_all_met {
        return false;
    }
    let Some((&first, rest)) = conditions.split_first() else {
        kept.copy_from_slice(left);
        return !left.is_empty();
    };
    let mut any = [0; 4];
    for ((kept, &left), &meeting) in kept.iter_mut().zip(left).zip(boards.meeting(first)) {
        *kept = both(left, meeting);
        any = either(any, *kept);
    }
    // Two at a time halves the passes over the bitmap, and the tests whether any board is left.
    for two in rest.chunks(2) {
        if any == [0; 4] {
            break;
        }
        any = [0; 4];
        let (one, other) = (boards.meeting(two[0]), boards.meeting(two[two.len() - 1]));
        for ((kept, &one), &other) in kept.iter_mut().zip(one).zip(other) {
            *kept = both(*kept, both(one, other));
            any = either(any, *kept);
        }
    }
    any != [0; 4]
}

#[inline(always)]
fn both(a: Block, b: Block) -> Block {
    [a[0] & b[0], a[1] & b[1], a[2] & b[2], a[3] & b[3]]
}

#[inline(always)]
fn either(a: Block, b: Block) -> Block {
    [a[0] | b[0], a[1] | b[1], a[2] | b[2], a[3] | b[3]]
}
