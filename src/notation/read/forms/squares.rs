//! Chess squares, such as `b4 d5`. Row 0 is rank N.

use super::*;

pub fn read(first: &Segment, block: &mut Block) -> Option<Reading> {
    let text = prose::without_comment(first.text().filter(|text| is_like!(text, r"[A-Za-z]\d"))?);
    let (tokens, options) = (tokens::of(text), &block.options);
    let square =
        |token: &Token| words::square(token.word.trim_end_matches('.')).filter(|_| !token.is_key());
    let tokens = &tokens[tokens.iter().position(|token| square(token).is_some())?..];
    let pairs = Vec::from_iter(tokens.iter().map_while(square));
    let (own, rest) = tokens.split_at(pairs.len());
    let (label, gap) = (own[0].label, own[own.len() - 1].gap);

    // A word such as `N8` or `run2` is a title, unless it is set apart and lies on the board.
    let widest = options.size.unwrap_or(0).max(if pairs.len() > 1 { 26 } else { 8 });
    let is_apart = !label.ends_with(char::is_alphabetic)
        && (gap != " " || rest.first().is_none_or(Token::is_key) || pairs.len() > 1);
    let is_meant = (is_apart
        && (label::names_or_numbers_a_board(label) || is_like!(label, "(?i)sol|board|state")))
        || block.kept.style == Style::Squares
        || is_like!(own[0].word, "^Q[a-z]")
        || words::is_mostly(text, |word| words::square(word).is_some());
    require(pairs.len() >= LEAST_LIKELY_SIZE || (is_meant && pairs[0][0] <= widest))?;

    let is_spoiled =
        |next: &Token| gap == own[0].gap && is_like!(next.word, r"^[A-Za-z]([^A-Za-z]|$)");
    let goes_on = rest.iter().any(|token| square(token).is_some());
    if let Some(next) = rest.first().filter(|next| goes_on || is_spoiled(next)) {
        let fault = fault!("a square such as b4", quoted(next.word), "correct it");
        return fault.at_token(pairs.len()).taking(1);
    }
    let Some(size) = options.size.or(rows::covered_size(&pairs, 1)) else {
        return rows::size_unknown().taking(1);
    };
    let queens = pairs.iter().enumerate().map(|(at, &[file, rank])| {
        if file <= size && (1..=size).contains(&rank) {
            return Ok(Square::new(file - 1, size - rank));
        }
        let found = quoted(own[at].word);
        Err(fault!("a square of a board of {size}", found, "check the size given to {Size}")
            .at_token(at))
    });
    Item::of_board(rows::placed(size, queens, options), Style::Squares).taking(1)
}
