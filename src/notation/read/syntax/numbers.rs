//! The numbers of a declared value: `8`, `[1, 2]` or `[[4, 1], [3, 3]]`.

use crate::notation::read::fault::{Parsed, SyntaxError, quoted};
use crate::notation::read::segment::comment;

/// The numbers of a value that begins on `line`. With `paired`, each innermost list has two.
pub fn parse(value: &[u8], paired: bool, line: u64) -> Parsed<Vec<u32>> {
    // MiniZinc may wrap a list as `array1d(1..m, [...])`.
    let wrapped = value.starts_with(b"array").then(|| memchr::memchr(b'[', value)).flatten();
    let (mut at, mut numbers, mut group) = (wrapped.unwrap_or(0), Vec::new(), 0);
    let fault = |at: usize, expected: &str, found: String| {
        let lines = memchr::memchr_iter(b'\n', &value[..at]).count() as u64;
        Err(SyntaxError::new(expected, found, "correct the value").at_line(line + lines))
    };
    let run =
        |at: usize, goes_on: fn(&u8) -> bool| value[at..].iter().take_while(|b| goes_on(b)).count();
    while let Some(&byte) = value.get(at) {
        at += match byte {
            b'0'..=b'9'
                if run(at, u8::is_ascii_digit) <= 9
                    && !value[..at].last().is_some_and(u8::is_ascii_digit) =>
            {
                let digits = &value[at..][..run(at, u8::is_ascii_digit)];
                numbers
                    .push(digits.iter().fold(0, |sum, digit| sum * 10 + u32::from(digit - b'0')));
                group += 1;
                let point = usize::from(value[at + digits.len()..].starts_with(b".0"));
                digits.len() + point * (1 + run(at + digits.len() + point, |&byte| byte == b'0'))
            }
            b'[' | b']' | b'(' | b')' | b'{' | b'}' | b'|' => {
                if paired && !matches!(std::mem::take(&mut group), 0 | 2) {
                    return fault(at, "a pair of numbers", "a list of another length".into());
                }
                1
            }
            b',' | b' ' | b'\n' | b'\t' | b'"' | b'\'' => 1,
            b'%' | b'$' | b'#' | b'/' => comment::length(&value[at..]).unwrap_or(1),
            // Essence may end a list with its index domain: `; int(1..3)`.
            b';' => run(at, |&byte| byte != b']'),
            _ => {
                let word = &value[at..][..run(at, |byte| !b",] \n".contains(byte))];
                let found = quoted(&String::from_utf8_lossy(word));
                return fault(at, "a whole number of at most nine digits", found);
            }
        };
    }
    if paired && group != 0 {
        return fault(at, "a list of pairs", "a bare number".into());
    }
    Ok(numbers)
}
