//! Finds the end of a comment: that of its line, or the `*/` or `*%` that closes a block.

/// The text of a comment so far.
pub struct Comment {
    /// The byte that began it.
    mark: u8,
    /// How many blocks are open, once the second byte has shown that. Those of ASP nest.
    depth: Option<usize>,
    previous: u8,
}

impl Comment {
    /// The comment that this byte begins, if it does.
    #[inline]
    pub fn begun_by(mark: u8) -> Option<Self> {
        matches!(mark, b'%' | b'$' | b'#' | b'/').then_some(Self { mark, depth: None, previous: 0 })
    }

    /// Takes the next byte, and says whether it is the last.
    pub fn ends_with(&mut self, byte: u8) -> bool {
        let depth = match self.depth {
            None if is_block(&[self.mark, byte]) => 1,
            None | Some(0) => {
                self.depth = Some(0);
                return byte == b'\n';
            }
            Some(depth) if [self.previous, byte] == [b'*', self.mark] => depth - 1,
            Some(depth) if [self.previous, byte] == *b"%*" && self.mark == b'%' => depth + 1,
            Some(depth) => {
                self.previous = byte;
                depth
            }
        };
        // No byte belongs to two marks.
        if self.depth.replace(depth) != Some(depth) {
            self.previous = 0;
        }
        depth == 0
    }
}

/// Whether the text begins with a block comment.
pub fn is_block(text: &[u8]) -> bool {
    matches!(text, [b'%' | b'/', b'*', ..])
}

/// The length of the comment with which the text begins, if it does.
pub fn length(text: &[u8]) -> Option<usize> {
    let mut comment = Comment::begun_by(*text.first()?)?;
    Some(text[1..].iter().position(|&byte| comment.ends_with(byte)).map_or(text.len(), |at| at + 2))
}

/// The text after the spaces and comments with which it begins.
pub fn after(mut text: &[u8]) -> &[u8] {
    while let Some(length) = length(text.trim_ascii_start()) {
        text = &text.trim_ascii_start()[length..];
    }
    text.trim_ascii_start()
}
