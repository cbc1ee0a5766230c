//! The report for programs. Counts of boards are decimal strings.

use serde_json::{Value, json};

use super::{FileFault, FileReport, FileVerdict, Size};
use crate::board::{Flaw, Square};

impl FileReport {
    /// The report as JSON.
    pub fn json(&self) -> Value {
        let faults = self.faults().into_iter();
        let faults = faults
            .flat_map(|(kind, faults)| faults.listed.iter().map(move |fault| fault.json(kind)));
        let skipped = self.notes.first_skipped.iter();
        let skipped =
            skipped.map(|(at, text)| json!({"file": at.name(), "line": at.line, "text": text}));
        json!({
            "sound": matches!(self.verdict(), FileVerdict::Sound | FileVerdict::Unproved),
            "complete": self.is_complete(),
            "files": self.files,
            "boards": self.boards().to_string(),
            "unreadable": self.unreadable.count.to_string(),
            "invalid": self.invalid.count.to_string(),
            "repeated": self.repeated.count.to_string(),
            "sizes": self.sizes.iter().map(Size::json).collect::<Value>(),
            "faults": faults.collect::<Value>(),
            "skipped_files": self.skipped_files,
            "skipped_lines": self.notes.skipped_lines.to_string(),
            "skipped_examples": skipped.collect::<Value>(),
            "notes": self.remarks().collect::<Value>(),
        })
    }
}

impl Size {
    fn json(&self) -> Value {
        json!({
            "n": self.size,
            "boards": self.boards.to_string(),
            "distinct": self.distinct.to_string(),
            "published": self.published.map(|all| all.to_string()),
            "missing": self.missing().map(|missing| missing.to_string()),
            "missing_examples": self.examples.iter().map(|example| example.rows()).collect::<Value>(),
        })
    }
}

impl FileFault {
    fn json(&self, kind: &str) -> Value {
        let (Self::Unreadable(at, _)
        | Self::Invalid(at, _)
        | Self::Misfit(at, _)
        | Self::Repeat { again: at, .. }) = self;
        let mut value = json!({
            "kind": kind,
            "file": at.name(),
            "line": (at.line > 0).then_some(at.line),
            "cause": self.to_string(),
        });
        match self {
            Self::Unreadable(..) => {}
            Self::Invalid(_, flaws) => value["attacks"] = flaws.iter().filter_map(attack).collect(),
            Self::Misfit(..) => value["attacks"] = json!([]),
            Self::Repeat { first, .. } => {
                value["first"] = json!({"file": first.name(), "line": first.line})
            }
        }
        value
    }
}

fn attack(flaw: &Flaw) -> Option<Value> {
    let Flaw::Attack(a, b) = flaw else { return None };
    let square = |at: &Square| json!({"column": at.column, "row": at.row});
    Some(json!([square(a), square(b)]))
}
