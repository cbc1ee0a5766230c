//! One share of a run that is split over machines.

use std::fmt;
use std::str::FromStr;

use crate::error::{Error, Result, ensure_within};

/// Part I of M, numbered from 1. Parts need no coordination, and split the same way everywhere.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Part {
    index: u32,
    of: u32,
}

impl Part {
    /// The whole run: part 1 of 1.
    pub const WHOLE: Self = Self { index: 1, of: 1 };

    const MAX_PARTS: u32 = 1_000_000;

    /// Part `index` of `of`.
    pub fn new(index: u32, of: u32) -> Result<Self> {
        ensure_within("the number of parts", of, 1..=Self::MAX_PARTS)?;
        ensure_within("the part", index, 1..=of)?;
        Ok(Self { index, of })
    }

    /// I, from 1.
    pub fn index(self) -> u32 {
        self.index
    }

    /// M, the number of parts.
    pub fn of(self) -> u32 {
        self.of
    }
}

impl Default for Part {
    fn default() -> Self {
        Self::WHOLE
    }
}

impl FromStr for Part {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let numbers = text.split_once('/').map(|(index, of)| (index.parse(), of.parse()));
        match numbers {
            Some((Ok(index), Ok(of))) => Self::new(index, of),
            _ => Err(Error::invalid(format!("expected a part such as 3/8, found {text:?}"))),
        }
    }
}

impl fmt::Display for Part {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.of)
    }
}
