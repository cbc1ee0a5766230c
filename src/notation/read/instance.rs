//! A board declared as named values, in Essence, MiniZinc, ASP or a JSON object.

use super::fault::{Parsed, SyntaxError};
use super::reading::Item;
use super::syntax::numbers;
use super::{ReadOptions, Setting, rows};
use crate::board::{Diagonal, Preset, Square};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Key {
    /// N.
    Size,
    /// Blocked `[row, column]`, from 1 in a statement and from 0 in JSON.
    Blocks,
    /// Queens as `[row, column]`, from 0.
    Init,
    /// Excluded `[number, 1]` where row + column is the number, and `[number, 0]` the other way.
    Diags,
    DiagCount,
    /// MiniZinc's blocked squares: their number, their rows and their columns, from 1.
    BlockCount,
    BlockRows,
    BlockColumns,
    /// ASP's `queen(row, column)`, from 1.
    QueenFacts,
}

impl Key {
    pub fn named(name: &str) -> Option<Self> {
        Some(match name {
            "n" => Self::Size,
            "blocks" | "blocked" => Self::Blocks,
            "init" => Self::Init,
            "diags" => Self::Diags,
            "numdiags" => Self::DiagCount,
            "m" => Self::BlockCount,
            "row" => Self::BlockRows,
            "col" => Self::BlockColumns,
            _ => return None,
        })
    }

    pub fn is_list(self) -> bool {
        !matches!(self, Self::Size | Self::DiagCount | Self::BlockCount)
    }
}

#[derive(Default)]
pub struct Instance {
    values: [Option<Vec<u32>>; Key::QueenFacts as usize + 1],
    fault: Option<SyntaxError>,
}

impl Instance {
    pub fn has(&self, key: Key) -> bool {
        self.values[key as usize].is_some()
    }

    pub fn size(&self) -> Option<u32> {
        self.get(Key::Size).iter().copied().max()
    }

    /// Whether there is anything here beside a size.
    pub fn has_content(&self) -> bool {
        use Key::*;
        let lists = [Blocks, Init, Diags, BlockRows, BlockColumns, QueenFacts];
        self.fault.is_some() || lists.into_iter().any(|key| self.has(key))
    }

    /// Adds the numbers of a value that begins on `line`.
    pub fn add(&mut self, key: Key, value: &[u8], line: u64) {
        let paired = matches!(key, Key::Blocks | Key::Init | Key::Diags | Key::QueenFacts);
        let parsed = numbers::parse(value, paired, line);
        let numbers = self.values[key as usize].get_or_insert_default();
        match parsed {
            Ok(parsed) if numbers.is_empty() => *numbers = parsed,
            Ok(parsed) => numbers.extend(parsed),
            Err(fault) => self.spoil(fault),
        }
    }

    /// Whether the queens fill a board, so that the queen of `fact` is another board's.
    pub fn is_full_in(&self, fact: &[u8]) -> bool {
        let queens = self.pairs(Key::QueenFacts);
        let next = numbers::parse(fact, true, 0).unwrap_or_default();
        next.first().is_some_and(|&row| row as usize <= queens.len())
            && self.size().is_none_or(|size| size as usize == queens.len())
            && rows::covered_size(queens, 1).is_some()
    }

    pub fn spoil(&mut self, fault: SyntaxError) {
        self.fault.get_or_insert(fault);
    }

    fn get(&self, key: Key) -> &[u32] {
        self.values[key as usize].as_deref().unwrap_or_default()
    }

    fn pairs(&self, key: Key) -> &[[u32; 2]] {
        self.get(key).as_chunks().0
    }

    /// The board, with the pairs of `blocks` counted from `block_base`. `queens` is a board that
    /// was given in some other form.
    pub fn board(
        &self,
        queens: Option<&Item>,
        block_base: u32,
        options: &ReadOptions,
    ) -> Parsed<Preset> {
        if let Some(fault) = &self.fault {
            return Err(fault.clone());
        }
        let is_column_first = queens.is_some_and(|item| item.is_column_first);
        if is_column_first && (self.has(Key::Blocks) || self.has(Key::Init)) {
            let found =
                "queens as pairs, which begin with their column, beside [row, column] pairs";
            let advice = format!(
                "give the queens as a list of rows, or use {} if theirs begin with the row too",
                Setting::ByRow
            );
            return Err(SyntaxError::new("one order for all pairs", found, advice));
        }
        let mut preset = match queens.and_then(Item::board) {
            Some(board) => board.clone()?,
            None => {
                let covered = || rows::covered_size(self.pairs(Key::QueenFacts), 1);
                let size = self.size().or(options.size).or_else(covered);
                rows::empty(size.ok_or_else(rows::size_unknown)?, options)?
            }
        };
        let size = preset.size();
        let squares =
            |key, base| self.pairs(key).iter().map(move |&at| rows::square(at, base, size));
        for square in squares(Key::Init, 0).chain(squares(Key::QueenFacts, 1)) {
            preset.place(square?)?;
        }
        for square in squares(Key::Blocks, block_base).chain(self.parallel_blocks(size)?) {
            preset.block(square?)?;
        }
        self.exclude_diagonals(&mut preset, options)?;
        Ok(preset)
    }

    fn parallel_blocks(&self, size: u32) -> Parsed<impl Iterator<Item = Parsed<Square>>> {
        let (rows, columns) = (self.get(Key::BlockRows), self.get(Key::BlockColumns));
        ensure_length("col", columns.len(), rows.len(), "row has")?;
        if let (&[count], false) = (self.get(Key::BlockCount), self.has(Key::Blocks)) {
            ensure_length("row", rows.len(), count as usize, "m says")?;
        }
        Ok(rows
            .iter()
            .zip(columns)
            .map(move |(&row, &column)| rows::square([row, column], 1, size)))
    }

    fn exclude_diagonals(&self, preset: &mut Preset, options: &ReadOptions) -> Parsed<()> {
        let diagonals = self.pairs(Key::Diags);
        if let &[count] = self.get(Key::DiagCount) {
            ensure_length("diags", diagonals.len(), count as usize, "numdiags says")?;
        }
        let count = options.diagonals.filter(|_| self.has(Key::Diags)).unwrap_or(diagonals.len());
        let taken = diagonals.get(..count).ok_or_else(|| {
            let advice = format!("give {} a lower count", Setting::Diagonals);
            SyntaxError::new(format!("at least {count} diagonals"), diagonals.len(), advice)
        })?;
        let last = 2 * preset.size() - 2;
        taken.iter().try_for_each(|&pair| match pair {
            [number, 1] if number <= last => Ok(preset.exclude(Diagonal::Rising(number))?),
            [number, 0] if number <= last => Ok(preset.exclude(Diagonal::Falling(number))?),
            _ => {
                let expected = format!("a diagonal from 0 to {last} and a direction, 0 or 1");
                Err(SyntaxError::new(expected, format!("{pair:?}"), "check n and the list"))
            }
        })
    }
}

fn ensure_length(list: &str, found: usize, wanted: usize, because: &str) -> Parsed<()> {
    if found == wanted {
        return Ok(());
    }
    let expected = format!("{wanted} entries in {list}, as {because}");
    Err(SyntaxError::new(expected, found, "check whether the file was cut short"))
}
