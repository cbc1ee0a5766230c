//! Times commands, and prints figures as rows of a Markdown table.

use std::fs::{self, File};
use std::hint::black_box;
use std::path::PathBuf;
use std::process::Command;
use std::time::Instant;

use wait4::Wait4;

/// A scratch folder, and the yardstick of this run.
pub struct Bench {
    scratch: tempfile::TempDir,
    /// B(16), in seconds.
    pub yardstick: f64,
    /// Whether the cases that take minutes are wanted.
    pub long: bool,
}

/// What one command cost.
pub struct Cost {
    /// Seconds, user and system, summed over threads.
    pub cpu: f64,
    pub wall: f64,
    /// Peak resident memory.
    pub megabytes: f64,
    pub code: i32,
}

impl Bench {
    pub fn new(long: bool) -> Self {
        let timed = |_| {
            let began = Instant::now();
            assert_eq!(crate::textbook::count(black_box(16)), 14_772_512);
            began.elapsed().as_secs_f64()
        };
        let yardstick = (0..2).map(timed).fold(f64::MAX, f64::min);
        println!("B = B(16) = {yardstick:.2} s");
        let scratch = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
        Self { scratch, yardstick, long }
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.scratch.path().join(name)
    }

    /// `queenside` with these words as arguments, in the scratch folder.
    pub fn queenside(&self, words: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_queenside"));
        command.args(words.split_whitespace()).current_dir(self.scratch.path());
        command
    }

    /// Runs a command once. Its output goes to the scratch files `stdout` and `stderr`.
    pub fn run(&self, command: &mut Command) -> Cost {
        let file = |name| File::create(self.path(name)).unwrap();
        command.stdout(file("stdout")).stderr(file("stderr"));
        let began = Instant::now();
        let ended = command.spawn().unwrap().wait4().unwrap();
        Cost {
            wall: began.elapsed().as_secs_f64(),
            cpu: (ended.rusage.utime + ended.rusage.stime).as_secs_f64(),
            megabytes: ended.rusage.maxrss as f64 / 1e6,
            code: ended.status.code().unwrap_or(-1),
        }
    }

    /// Runs `queenside` once, and insists on success.
    pub fn ok(&self, words: &str) -> Cost {
        let cost = self.run(&mut self.queenside(words));
        assert_eq!(cost.code, 0, "{words}: {}", fs::read_to_string(self.path("stderr")).unwrap());
        cost
    }

    /// What the last command printed.
    pub fn stdout(&self) -> String {
        fs::read_to_string(self.path("stdout")).unwrap()
    }

    /// Prints a time in seconds and in B, with its floor and aim in B.
    pub fn time(&self, work: &str, seconds: f64, floor: Option<f64>, aim: Option<f64>) {
        let ratio = seconds / self.yardstick;
        let target =
            |limit: Option<f64>| limit.map_or(String::new(), |limit| judged(ratio, limit, "B"));
        row(work, &format!("{seconds:.3} s = {ratio:.3} B"), &target(floor), &target(aim));
    }
}

/// The run of median CPU time among `runs`.
pub fn median(runs: usize, run: impl FnMut() -> Cost) -> Cost {
    let mut costs: Vec<_> = std::iter::repeat_with(run).take(runs).collect();
    costs.sort_by(|a, b| a.cpu.total_cmp(&b.cpu));
    costs.swap_remove(runs / 2)
}

/// Begins a table.
pub fn table(title: &str) {
    println!("\n### {title}\n\n| work | measured | floor | aim |\n|---|---|---|---|");
}

pub fn row(work: &str, measured: &str, floor: &str, aim: &str) {
    println!("| {work} | {measured} | {floor} | {aim} |");
}

/// An upper limit, and whether `value` is within it.
pub fn judged(value: f64, limit: f64, unit: &str) -> String {
    format!("{limit} {unit}, {}", if value <= limit { "met" } else { "missed" })
}
