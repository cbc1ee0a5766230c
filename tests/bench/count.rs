//! `count` beside a peer, on each kernel, on two threads, and in parts.

use std::process::Command;

use queenside::Kernel;

use crate::measure::{Bench, Cost, judged, median, row, table};

/// For each size, how many times faster than the peer `count` has to be.
const FLOORS: [(u32, f64); 5] = [(16, 2.0), (17, 5.0), (18, 1.5), (19, 2.0), (20, 1.0)];
const AIM: f64 = 5.0;

/// The size at which kernels, threads and parts are compared.
const SIZE: u32 = 18;
const PARTS: u32 = 8;
/// The most that the slowest part may take, as a multiple of the mean.
const IMBALANCE: f64 = 1.25;

#[derive(clap::Args)]
#[group(id = "count")]
pub struct Options {
    /// A shell command that counts on one thread and prints the number, with {n} for the size
    #[arg(long, value_name = "COMMAND")]
    peer: Option<String>,
    /// The sizes to count [default: 16 to 18, or to 20 with --long]
    #[arg(long, value_name = "N,...", value_delimiter = ',')]
    count_sizes: Vec<u32>,
}

pub fn run(bench: &Bench, options: &Options) {
    table("Counting");
    let usual: Vec<u32> = (16..=if bench.long { 20 } else { 18 }).collect();
    for &size in if options.count_sizes.is_empty() { &usual } else { &options.count_sizes } {
        one_thread(bench, size, options.peer.as_deref());
    }
    variants(bench);
    parts(bench);
}

/// Short runs are repeated more often.
fn runs(size: u32) -> usize {
    match size {
        ..=16 => 9,
        17..=18 => 3,
        _ => 1,
    }
}

fn count(bench: &Bench, size: u32, options: &str) -> Cost {
    median(runs(size), || bench.ok(&format!("count {size} {options}")))
}

fn one_thread(bench: &Bench, size: u32, peer: Option<&str>) {
    // The two take turns, so that a slow spell of the machine falls on both.
    let (mut ours, mut theirs) = (Vec::new(), Vec::new());
    for _ in 0..runs(size) {
        ours.push(bench.ok(&format!("count {size} --threads 1")));
        let number = bench.stdout();
        if let Some(line) = peer.map(|peer| peer.replace("{n}", &size.to_string())) {
            theirs.push(bench.run(Command::new("sh").args(["-c", &line])));
            assert!(bench.stdout().contains(number.trim()), "`{line}` did not print {number}");
        }
    }
    let typical = |mut costs: Vec<Cost>| median(costs.len(), || costs.remove(0));
    let describe = |cost: &Cost| format!("{:.3} s, {:.0} MB", cost.cpu, cost.megabytes);
    let ours = typical(ours);
    row(&format!("count {size}, one thread"), &describe(&ours), "", "");
    if theirs.is_empty() {
        return;
    }
    let theirs = typical(theirs);
    let ratio = theirs.cpu / ours.cpu;
    let target =
        |least: f64| format!("{least}x, {}", if ratio >= least { "met" } else { "missed" });
    let (floor, aim) = match FLOORS.iter().find(|(its_size, _)| *its_size == size) {
        Some(&(_, floor)) => (target(floor), target(AIM)),
        None => Default::default(),
    };
    let measured = format!("{}; {ratio:.1}x ours", describe(&theirs));
    row(&format!("the peer at N = {size}, one thread"), &measured, &floor, &aim);
}

fn variants(bench: &Bench) {
    for kernel in [Kernel::Scalar, Kernel::Avx2, Kernel::Avx512] {
        if kernel.is_available() {
            let cost = count(bench, SIZE, &format!("--threads 1 --kernel {kernel}"));
            bench.time(&format!("count {SIZE}, one thread, {kernel}"), cost.cpu, None, None);
        }
    }
    let unique = count(bench, SIZE, "--unique --threads 1");
    bench.time(&format!("count {SIZE} --unique, one thread"), unique.cpu, None, None);
    let [one, two] = [1, 2].map(|threads| count(bench, SIZE, &format!("--threads {threads}")).wall);
    let measured = format!("{two:.3} s, {:.2}x as fast as one", one / two);
    row(&format!("count {SIZE}, wall on two threads"), &measured, "", "");
}

fn parts(bench: &Bench) {
    let part = |index| count(bench, SIZE, &format!("--threads 1 --part {index}/{PARTS}")).cpu;
    let times: Vec<f64> = (1..=PARTS).map(part).collect();
    let mean = times.iter().sum::<f64>() / f64::from(PARTS);
    let ratio = times.into_iter().fold(0.0, f64::max) / mean;
    let measured = format!("{ratio:.2} times the mean of {mean:.3} s");
    let work = format!("count {SIZE}, slowest of {PARTS} parts");
    row(&work, &measured, &judged(ratio, IMBALANCE, "times"), "");
}
