//! A count of what a reader passed over.

use super::{Content, Event, Origin, Skip};

/// How many skipped lines are kept as examples.
const MAX_EXAMPLES: usize = 5;

/// The text and the files that held no boards. Comments and layout are not counted.
///
/// ```
/// use queenside::{ReadOptions, Reader, Skips};
///
/// let mut skips = Skips::default();
/// let reader = Reader::new("My boards\n# the first\n1 3 0 2\n".as_bytes(), ReadOptions::new());
/// reader.events().for_each(|event| skips.add(&event));
/// assert_eq!((skips.lines, skips.examples[0].1.as_str()), (1, "My boards"));
/// ```
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Skips {
    /// The lines of titles, totals and other text, in the sources that have boards.
    pub lines: u64,
    /// The first few of those lines, and how each begins.
    pub examples: Vec<(Origin, String)>,
    /// The files of folders and archives that have no boards.
    pub files: Vec<String>,
    /// The latest line that was counted, and the count before its source.
    latest: Option<(Origin, u64)>,
}

impl Skips {
    /// Counts an event, if it is skipped text or a skipped file.
    #[inline]
    pub fn add(&mut self, event: &Event) {
        match &event.content {
            Content::Skipped(Skip::Text(text)) => self.add_text(event, text),
            Content::Skipped(Skip::File) => {
                self.forget(&event.origin);
                self.files.push(event.origin.name().to_owned());
            }
            Content::Halted(_) if event.origin.line == 0 => self.forget(&event.origin),
            _ => {}
        }
    }

    fn add_text(&mut self, Event { origin, last_line, .. }: &Event, text: &str) {
        let latest = self.latest.take().filter(|(latest, _)| latest.is_beside(origin));
        let (counted, before) = latest.map_or((0, self.lines), |(at, before)| (at.line, before));
        self.lines += last_line.saturating_sub(counted.max(origin.line.saturating_sub(1)));
        if origin.line > counted && self.examples.len() < MAX_EXAMPLES {
            self.examples.push((origin.clone(), text.to_owned()));
        }
        self.latest = Some((origin.at(counted.max(*last_line)), before));
    }

    /// Takes back the lines of a source that is reported as a whole.
    fn forget(&mut self, source: &Origin) {
        if let Some((_, before)) = self.latest.take_if(|(latest, _)| latest.is_beside(source)) {
            self.lines = before;
            self.examples.retain(|(origin, _)| !origin.is_beside(source));
        }
    }
}
