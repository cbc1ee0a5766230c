//! The report for people: the faults, the totals, and the verdict last.

use std::fmt;

use super::{FileFault, FileReport, FileVerdict, Size};

impl fmt::Display for FileReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (kind, faults) in self.faults() {
            faults.listed.iter().try_for_each(|fault| writeln!(f, "{fault}"))?;
            if let more @ 1.. = faults.count - faults.listed.len() as u64 {
                writeln!(f, "... and {more} more {kind}")?;
            }
        }
        for name in &self.skipped_files {
            writeln!(f, "skipped {name}, which holds no boards")?;
        }
        if self.notes.skipped_lines > 0 {
            writeln!(f, "skipped {} of other text", counted(self.notes.skipped_lines, "line"))?;
        }
        for (origin, text) in &self.notes.first_skipped {
            writeln!(f, "  {origin}: {text:?}")?;
        }
        self.remarks().try_for_each(|remark| writeln!(f, "note: {remark}"))?;
        for size in &self.sizes {
            write!(f, "{size}")?;
            if self.sizes.len() > 1 {
                write!(f, " (first at {})", size.first)?;
            }
            writeln!(f)?;
            size.examples.iter().try_for_each(|example| writeln!(f, "  missing: {example}"))?;
        }
        self.write_verdict(f)
    }
}

impl FileReport {
    fn write_verdict(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.verdict() {
            FileVerdict::Sound if self.is_complete() => {
                return write!(f, "complete, as proved by the published count");
            }
            FileVerdict::Sound | FileVerdict::Unproved => {
                return write!(f, "sound: every board is a solution, and none repeats");
            }
            FileVerdict::Faulty | FileVerdict::Unreadable => {}
        }
        let found = self.faults().into_iter().filter(|(_, faults)| faults.count > 0);
        let mut reasons: Vec<_> =
            found.map(|(kind, faults)| format!("{} {kind}", faults.count)).collect();
        if self.sizes.len() > 1 {
            reasons.push("mixed sizes".into());
        }
        let missing: u128 = self.sizes.iter().filter_map(Size::missing).sum();
        if self.demands_all && missing > 0 {
            reasons.push(format!("{missing} missing"));
        }
        write!(f, "failed: {}", reasons.join(", "))
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (boards, distinct) =
            (counted(self.boards, "board"), counted(self.distinct, "distinct solution"));
        write!(f, "N={}: {boards}, {distinct}", self.size)?;
        match (self.published, self.missing()) {
            (None, _) => write!(f, "; completeness is not proved, as no count is published"),
            (Some(all), None) => write!(f, ", more than the published {all}"),
            (Some(all), Some(0)) => write!(f, " of the published {all}"),
            (Some(all), Some(missing)) => write!(f, " of the published {all}, {missing} missing"),
        }
    }
}

impl fmt::Display for FileFault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unreadable(_, message) => f.write_str(message),
            Self::Invalid(origin, flaws) => {
                let flaws: Vec<_> = flaws.iter().map(ToString::to_string).collect();
                write!(f, "{origin}: {}", flaws.join("; "))
            }
            Self::Misfit(origin, cause) => write!(f, "{origin}: {cause}"),
            Self::Repeat { again, first } => write!(f, "{again}: repeats {first}"),
        }
    }
}

pub(in crate::pipeline::verify::files) fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
