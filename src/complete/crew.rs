//! One search shared by many threads, with the same course on any number of them.
//!
//! The tree is divided among members, whose number does not depend on the threads. In a round each
//! member does a fixed amount of work, alone. Between rounds, empty places are filled with branches
//! split from the others, in a fixed order. Of the completions met in a round, that of the first
//! member wins. Members far apart in the tree also keep one bad early choice from costing much.

use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::thread;

use super::tree::{AnyTree, Effort, Step};
use super::tuning::{CREW_COLUMNS, CREW_PLACES, MOST_GATHERED, SHIFT_WORK};
use super::watch::{Halt, Watch};
use crate::board::Square;

/// What is wanted of the completions.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Goal {
    First,
    Count,
    Gather,
}

/// A part of the tree, and what its latest shift came to.
struct Member<'a> {
    tree: AnyTree<'a>,
    step: Step,
    nodes: u64,
    found: u64,
    gathered: Vec<Vec<Square>>,
}

impl<'a> Member<'a> {
    fn new(tree: AnyTree<'a>) -> Self {
        Self { tree, step: Step::Paused, nodes: 0, found: 0, gathered: Vec::new() }
    }

    /// Works a shift. It ends on `Step::Found` only if that is all that the crew needs.
    fn work(&mut self, goal: Goal) {
        let mut effort = Effort::of(SHIFT_WORK);
        self.found = 0;
        loop {
            self.step = self.tree.advance(&mut effort);
            if self.step != Step::Found {
                break;
            }
            self.found += 1;
            if goal != Goal::Count {
                self.gathered.push(self.tree.queens());
            }
            if goal == Goal::First || self.gathered.len() == MOST_GATHERED {
                break;
            }
        }
        self.nodes = effort.nodes;
    }
}

pub(super) struct Crew<'a> {
    members: Vec<Member<'a>>,
    goal: Goal,
    /// The places in the next round, and in any.
    places: usize,
    most_places: usize,
    pub nodes: u64,
    pub found: u128,
    /// The added queens of the completions found, unless they are only counted.
    pub gathered: Vec<Vec<Square>>,
}

impl<'a> Crew<'a> {
    /// Takes over a search on a board of `size`.
    pub(super) fn new(tree: AnyTree<'a>, size: u32, goal: Goal) -> Self {
        let most_places = (CREW_COLUMNS / size as usize).clamp(1, CREW_PLACES);
        let members = vec![Member::new(tree)];
        Self { members, goal, places: 1, most_places, nodes: 0, found: 0, gathered: Vec::new() }
    }

    pub(super) fn is_done(&self) -> bool {
        self.members.is_empty()
    }

    /// The most work that the next round can take.
    pub(super) fn round_work(&self) -> u64 {
        self.places as u64 * SHIFT_WORK
    }

    pub(super) fn round(&mut self, watch: &Watch) -> Result<(), Halt> {
        self.recruit();
        self.work(watch)?;
        for member in &mut self.members {
            self.nodes += member.nodes;
            self.found += u128::from(member.found);
            self.gathered.append(&mut member.gathered);
            if member.step == Step::Found {
                return Ok(());
            }
        }
        self.members.retain(|member| member.step != Step::Exhausted);
        self.places = (self.places + self.places.div_ceil(2)).min(self.most_places);
        Ok(())
    }

    fn recruit(&mut self) {
        let mut before = 0;
        while before < self.members.len() {
            before = self.members.len();
            for giver in 0..before {
                if self.members.len() < self.places {
                    let branch = self.members[giver].tree.split();
                    self.members.extend(branch.map(Member::new));
                }
            }
        }
    }

    /// Gives each member its shift, except for those after one that has found all it needs.
    fn work(&mut self, watch: &Watch) -> Result<(), Halt> {
        let helpers = watch.borrow(self.members.len().saturating_sub(1));
        let (goal, winner) = (self.goal, AtomicUsize::new(usize::MAX));
        let queue = Mutex::new(self.members.iter_mut().enumerate());
        let next = || queue.lock().ok()?.next().filter(|(place, _)| *place < winner.load(Relaxed));
        let serve = || -> Result<(), Halt> {
            while let Some((place, member)) = next() {
                watch.proceed()?;
                member.work(goal);
                if member.step == Step::Found {
                    winner.fetch_min(place, Relaxed);
                }
            }
            Ok(())
        };
        if helpers.threads == 0 {
            return serve();
        }
        // These are not the pool's threads: one of those, while it waited here, could take up
        // another preset of the batch and spend this one's time on it.
        thread::scope(|scope| {
            // The others do the share of a thread that cannot be started.
            let start = |_| thread::Builder::new().spawn_scoped(scope, serve).ok();
            let started: Vec<_> = (0..helpers.threads).map_while(start).collect();
            started.into_iter().fold(serve(), |outcome, helper| {
                outcome.and(helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
            })
        })
    }
}
