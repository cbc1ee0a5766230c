//! How statements look in Essence, MiniZinc and ASP.

use super::instance::Key;
use super::rows::LEAST_LIKELY_SIZE;

/// Words with which statements begin.
const FIRST_WORDS: [&str; 10] =
    ["letting", "board", "blocked", "blocks", "queen", "init", "diags", "numdiags", "row", "col"];

/// How a statement begins.
pub struct Start {
    pub name: String,
    /// The bytes before the value.
    pub length: usize,
    pub syntax: Syntax,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Syntax {
    Letting,
    Assignment,
    Fact,
}

impl Start {
    pub fn parse(head: &[u8]) -> Option<Self> {
        let text = head.trim_ascii_start();
        let keyword = text.strip_prefix(b"letting ").or(text.strip_prefix(b"#const "));
        let text = keyword.unwrap_or(text).trim_ascii_start();
        let is_name = |byte: &&u8| byte.is_ascii_alphanumeric() || **byte == b'_';
        let (name, rest) = text.split_at(text.iter().take_while(is_name).count());
        let (rest, syntax) = match rest.trim_ascii_start() {
            _ if !name.first()?.is_ascii_alphabetic() => return None,
            [b'=', rest @ ..] | [b'b', b'e', rest @ ..] if keyword.is_some() => {
                (rest, Syntax::Letting)
            }
            [b'=', rest @ ..] => (rest, Syntax::Assignment),
            _ if rest.starts_with(b"(") => (rest, Syntax::Fact),
            _ => return None,
        };
        let name = String::from_utf8_lossy(name).to_lowercase();
        Some(Self { name, length: head.len() - rest.len(), syntax })
    }

    pub fn key(&self) -> Option<Key> {
        match (self.syntax, self.name.as_str()) {
            (Syntax::Fact, "board" | "size" | "n" | "row" | "col" | "column" | "num") => {
                Some(Key::Size)
            }
            (Syntax::Fact, "block" | "blocked") => Some(Key::Blocks),
            (Syntax::Fact, "queen" | "q") => Some(Key::QueenFacts),
            (Syntax::Fact, _) => None,
            (_, name) => Key::named(name),
        }
    }

    /// Whether a second statement like this one belongs to the same instance.
    pub fn may_repeat(&self) -> bool {
        self.syntax == Syntax::Fact && !matches!(self.name.as_str(), "board" | "size" | "n")
    }

    /// The length of this statement in `head`, if it is as brief as `name(1,2)` or `name = 3;`.
    pub fn brief_length(&self, head: &[u8]) -> Option<usize> {
        let (others, close, most): (&[u8], _, _) = match self.syntax {
            Syntax::Fact => (b"(,.; ", b')', head.len()),
            // More digits may be a board.
            _ => (b" ", b';', LEAST_LIKELY_SIZE),
        };
        let value = &head[self.length..];
        let length =
            value.iter().position(|byte| !byte.is_ascii_digit() && !others.contains(byte))?;
        ((1..=most).contains(&length) && value[length] == close).then_some(self.length + length + 1)
    }
}

fn is_fact(line: &[u8]) -> bool {
    Start::parse(line)
        .is_some_and(|start| start.syntax == Syntax::Fact && start.brief_length(line).is_some())
}

/// Whether the line begins with two facts and no full stop, as a solver's answer does.
pub fn is_answer(line: &[u8]) -> bool {
    let rest = memchr::memchr(b')', line)
        .filter(|_| is_fact(line))
        .map_or(&[][..], |close| &line[close + 1..]);
    is_fact(rest.strip_prefix(b",").unwrap_or(rest))
}

/// Whether words that were not understood are a statement or a rule, and so no title.
pub fn is_code(line: &str) -> bool {
    let is_begun = |start: Start| match start.syntax {
        Syntax::Assignment => line.contains(';') || line.ends_with('='),
        _ => line.ends_with(['.', ')']) || !line.contains(')'),
    };
    let is_rule = line.contains(":-") || (line.ends_with(").") && !line.contains(' '));
    let is_spaced_fact = line.ends_with(").") && is_fact(line.replacen(" (", "(", 1).as_bytes());
    is_rule
        || is_spaced_fact
        || line.starts_with("letting")
        || Start::parse(line.as_bytes()).is_some_and(is_begun)
}

/// Whether the line may be all that is left of a statement.
pub fn is_stub(line: &str) -> bool {
    FIRST_WORDS.iter().any(|word| word.starts_with(line))
}
