//! Comments that span lines, and those between the lists of a list.

use super::{HEAD, Parser};
use crate::notation::read::fault::{Fault, Halt};
use crate::notation::read::forms::comment::{self, Comment};

impl Parser<'_> {
    /// Takes the block comment with which the first `head` bytes begin, if they do.
    pub(super) fn take_block_comment(&mut self, head: usize) -> Result<bool, Halt> {
        let rest = self.text.window()[..head].trim_ascii_start();
        if !comment::is_block(rest) {
            return Ok(false);
        }
        self.skip_comment(head - rest.len())?;
        // The end of the comment's line is no empty line.
        self.end_statement(b"")?;
        Ok(true)
    }

    /// Takes a comment that only commas part from the latest bracket. It may hold whole lists.
    pub(super) fn take_comment_between(&mut self) -> Result<bool, Halt> {
        let is_more = |byte: &u8| !byte.is_ascii_whitespace() && *byte != b',';
        match self.text.find(HEAD, |bytes| bytes.iter().position(is_more))? {
            // In `[#, ., .]` it is a blocked square.
            Some(gap) if !self.text.window().starts_with(b"#") => self.skip_comment(gap),
            _ => Ok(false),
        }
    }

    /// Moves past the comment that begins `at` bytes ahead, if one does.
    fn skip_comment(&mut self, at: usize) -> Result<bool, Halt> {
        let mark = self.text.window()[at];
        let Some(mut comment) = Comment::begun_by(mark) else { return Ok(false) };
        self.text.advance(at + 1);
        let last =
            self.find_within_limit(|bytes| bytes.iter().position(|&byte| comment.ends_with(byte)))?;
        let unclosed = || {
            let expected = format!("*{} to close the comment", char::from(mark));
            let advice = "close it, or put a space before the * if it is a comment of one line";
            Fault::new(expected, "the end of the text", advice)
        };
        self.text.advance(last.ok_or_else(unclosed)? + 1);
        Ok(true)
    }
}
