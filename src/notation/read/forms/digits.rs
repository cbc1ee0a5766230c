//! A board as one word, with a character for each column: `15863724` or `_4_3____`.
//!
//! A time, a count or an ordinal may have such digits by chance. So the word is a board only if it
//! has empty columns, is a solution, or is like the boards around it.

use super::*;

/// A number of this many digits seldom fits a board by chance.
const LEAST_SURE_DIGITS: usize = 6;

struct Word {
    rows: Vec<u32>,
    /// Its label without digits, which lines of one kind share.
    stem: String,
    /// Whether it has no label, or one like `Solution:` or `Case 2:`. `Start:` names no board.
    is_named: bool,
    /// Whether it may be the ordinal of a title: its label ends with neither a mark nor a number.
    may_be_title: bool,
    /// Whether its label is like `Solution 2:`, which promises a board of any length.
    is_promised: bool,
}

pub fn read(first: &Segment, block: &mut Block) -> Option<Reading> {
    let word = Word::of(first)?;
    let is_value = matches!(first.place, Place::Nested | Place::Picked) || block.depth > 0;
    let is_data = is_value || block.options.form == Some("digits");
    let is_preset = word.rows.contains(&EMPTY) && word.rows.iter().any(|&row| row != EMPTY);
    if !is_data && !is_preset {
        // Once `Solution 1000` has been a title, so is `Solution 1302`.
        let is_like_boards = word.stem.is_empty() && block.kept.was(Style::Digits, word.rows.len());
        require(block.kept.title.as_ref() != Some(&word.stem) || is_like_boards)?;
        if !word.is_board(block) {
            let is_title = (word.is_named || word.may_be_title) && word.leads_others(block);
            block.kept.title = is_title.then_some(word.stem).or(block.kept.title.take());
            return None;
        }
    }
    Item::of_list(word.rows, Style::Digits, &block.options).taking(1)
}

impl Word {
    /// The word of the line that is most like a board, unless the line has a list too.
    fn of(line: &Segment) -> Option<Self> {
        let text = prose::without_comment(line.text().filter(|it| is_like!(it, r"[\d_.]{4}"))?);
        let tokens = tokens::of(text);
        let word = |(at, token): (usize, &Token)| {
            let mut word = Self::of_token(token, tokens.get(at + 1))?;
            let is_tag = line.place == Place::Bracketed || token.gap.starts_with(']');
            if is_tag {
                (word.may_be_title, word.stem) = (true, word.stem + "[");
            }
            Some((word, is_tag))
        };
        // Of several, one in brackets is the line's ordinal.
        let words = tokens.iter().enumerate().filter_map(word);
        let (word, _) = words.max_by_key(|(Self { rows, .. }, is_index)| {
            (rows.contains(&EMPTY), !is_index, rows.len())
        })?;
        (tokens.len() < LEAST_LIKELY_SIZE || runs::find(text).is_empty()).then_some(word)
    }

    fn of_token(token: &Token, next: Option<&Token>) -> Option<Self> {
        let (rows, label) = (lists::compact(token.word)?, token.label);
        let has_unit = next.is_some_and(|next| words::has_word(next.word) && !next.is_key());
        let is_figure = label::names_a_figure(label) || is_like!(label, r"(?i)solutions[:=>\s]*$");
        require(!(is_figure || token.is_key() || (has_unit && token.gap.trim().is_empty())))?;
        let is_in_sentence = label.ends_with(char::is_alphabetic);
        let is_named = match is_in_sentence {
            true => label::names_a_board(label.rsplit(' ').next()?),
            false => label::names_or_numbers_a_board(label),
        };
        // Dots also part a date or a version, and lead from a name to a value.
        require(!is_like!(token.word, r"^(\.+|\d+(\.\d+)*\.\d\d+(\.\d+)*)$"))?;
        require(
            is_named || token.word.contains('_') || !(is_in_sentence || rows.contains(&EMPTY)),
        )?;
        let may_be_title = !label.is_empty() && !is_like!(label, r"([:=>]|\d\W*)$");
        let is_promised =
            is_named && is_like!(label, r"[A-Za-z] #?\d+:$") && label::names_a_board(label);
        let stem = label.replace(char::is_numeric, "");
        Some(Self { rows, stem, is_named, may_be_title, is_promised })
    }

    fn is_board(&self, block: &mut Block) -> bool {
        let Self { rows, stem, is_named, .. } = self;
        let (is_solved, style) = (is_solution(rows), block.kept.style);
        let is_telling = is_solved || rows.len() >= LEAST_SURE_DIGITS;
        match block.kept.size.map(|size| size == rows.len()) {
            None => {
                (is_telling || (*is_named && fits(rows))) && self.is_first_board(is_solved, block)
            }
            Some(true) if style == Style::Digits => *is_named || is_telling,
            Some(false) if style == Style::Digits => {
                self.is_promised || (*is_named && is_full(rows))
            }
            Some(true) => *is_named && (words::has_word(stem) || (is_telling && rows[0] != EMPTY)),
            Some(false) => *is_named && is_solved && style != Style::Grid,
        }
    }

    /// Before boards in another form, it may be their count, their ordinal or a time.
    fn is_first_board(&self, is_solved: bool, block: &mut Block) -> bool {
        let is_alike = |next: &Segment| Self::of(next).is_some_and(|it| it.stem == self.stem);
        match (self.is_named, self.may_be_title, is_solved) {
            (true, false, true) => true,
            (true, false, _) | (true, _, true) => !self.leads_others(block),
            (_, _, true) if self.rows.len() > LEAST_SURE_DIGITS => !self.leads_others(block),
            _ => !self.leads_others(block) && block.contents(1).any(|(_, next)| is_alike(&next)),
        }
    }

    fn is_outdone_by(&self, next: &Self) -> bool {
        !next.may_be_title || next.rows.len() > self.rows.len()
    }

    /// Whether a board of another kind comes before the next line that is like this one.
    fn leads_others(&self, block: &mut Block) -> bool {
        let ahead = Vec::from_iter(block.contents(1).map(|(_, next)| next));
        let is_column =
            |at: usize| ahead[at..].iter().take(3).filter_map(|it| it.value()).count() == 3;
        let is_other = |at: usize| match Self::of(&ahead[at]) {
            Some(next) if next.stem == self.stem => Some(false),
            Some(next) if next.rows.contains(&EMPTY) => Some(true),
            Some(next) if self.may_be_title && at == 0 && self.is_outdone_by(&next) => Some(true),
            _ => (ahead[at].is_boardlike() || is_column(at)).then_some(true),
        };
        (0..ahead.len()).find_map(is_other) == Some(true)
    }
}
