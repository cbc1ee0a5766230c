//! Writing, verifying and querying stores.

use std::fs;
use std::process::Command;

use queenside::Kernel;
use serde_json::Value;

use crate::measure::{Bench, Cost, judged, median, row, table};

const RUNS: usize = 5;

pub fn run(bench: &Bench) {
    text(bench);
    kernels(bench);
    packed(bench);
    larger(bench);
}

/// Writes a store into an empty folder.
fn write(bench: &Bench, folder: &str, options: &str) -> Cost {
    let _ = fs::remove_dir_all(bench.path(folder));
    bench.ok(&format!("enumerate {options} -o {folder} --json"))
}

/// The megabytes and the number of the files in a folder.
fn size(bench: &Bench, folder: &str) -> (f64, usize) {
    let files = fs::read_dir(bench.path(folder)).unwrap();
    let sizes: Vec<_> = files.map(|file| file.unwrap().metadata().unwrap().len()).collect();
    (sizes.iter().sum::<u64>() as f64 / 1e6, sizes.len())
}

fn text(bench: &Bench) {
    table("Text store, N=16, two threads");
    let written = median(RUNS, || write(bench, "text", "16 --threads 2"));
    bench.time("enumerate, CPU", written.cpu, Some(0.28), Some(0.15));
    bench.time("enumerate, wall, synced", written.wall, Some(0.17), Some(0.10));
    let verified = median(RUNS, || bench.ok("verify text --threads 2"));
    bench.time("verify, CPU", verified.cpu, None, None);
    beside_zstd(bench);
    lookups(bench, "text", &verified, 0.01);
    list_all(bench, "text", None);
    let (megabytes, files) = size(bench, "text");
    row("size", &format!("{megabytes:.1} MB"), &judged(megabytes, 120.0, "MB"), "");
    row("files", &files.to_string(), &judged(files as f64, 256.0, "files"), "");
    let memory = written.megabytes;
    row("peak memory", &format!("{memory:.0} MB"), &judged(memory, 150.0, "MB"), "");

    let mut pipe = Command::new("sh");
    pipe.args(["-c", "\"$0\" --textbook 16 | zstd -1"]).arg(std::env::current_exe().unwrap());
    match bench.run(&mut pipe) {
        Cost { code: 0, cpu, wall, .. } => {
            let megabytes = fs::metadata(bench.path("stdout")).unwrap().len() as f64 / 1e6;
            bench.time(
                &format!("textbook enumerator through `zstd -1` ({megabytes:.0} MB), CPU"),
                cpu,
                None,
                None,
            );
            bench.time("the same, wall", wall, None, None);
        }
        _ => row("textbook enumerator through `zstd -1`", "needs the zstd command", "", ""),
    }
}

/// Verifying the text store, and `zstd -t` on its shards, in turns.
fn beside_zstd(bench: &Bench) {
    let work = "verify, against `zstd -t` on its shards";
    let mut ratios = Vec::new();
    for _ in 0..RUNS {
        let mut zstd = Command::new("sh");
        let tested =
            bench.run(zstd.args(["-c", "zstd -tq ./*.zst"]).current_dir(bench.path("text")));
        if tested.code != 0 {
            return row(work, "needs the zstd command", "", "");
        }
        ratios.push(bench.ok("verify text --threads 2").cpu / tested.cpu);
    }
    ratios.sort_by(f64::total_cmp);
    let ratio = ratios[RUNS / 2];
    row(work, &format!("{ratio:.2} ×"), &judged(ratio, 1.25, "×"), &judged(ratio, 1.0, "×"));
}

fn list_all(bench: &Bench, folder: &str, floor: Option<f64>) {
    let listed = median(RUNS, || bench.ok(&format!("lookup {folder} empty --all --threads 2")));
    bench.time("lookup --all, empty board (prints 561 MB), CPU", listed.cpu, floor, None);
}

/// Lookups beside a verify. No turn lets the centre or the empty board skip much: the worst cases.
fn lookups(bench: &Bench, folder: &str, verified: &Cost, floor_with_prefix: f64) {
    fs::write(bench.path("first"), "3 7 0 12 5 _ _ _ _ _ _ _ _ _ _ _").unwrap();
    fs::write(bench.path("centre"), "_ _ _ _ _ _ _ 7 _ _ _ _ _ _ _ _").unwrap();
    fs::write(bench.path("empty"), "_ ".repeat(16)).unwrap();
    for (work, arguments, floor) in [
        ("lookup --all, first five columns given", "first --all", floor_with_prefix),
        ("lookup --count, one queen in the centre", "centre --count", 1.0),
        ("lookup --count, empty board", "empty --count", 1.0),
        ("lookup --all, one queen in the centre", "centre --all", 1.0),
    ] {
        let cpu =
            median(RUNS, || bench.ok(&format!("lookup {folder} {arguments} --threads 2"))).cpu;
        let share = cpu / verified.cpu;
        row(work, &format!("{cpu:.3} s = {share:.3} verify"), &judged(share, floor, "verify"), "");
    }
}

fn kernels(bench: &Bench) {
    const STAGES: [&str; 5] = ["search", "sort", "serialise", "compress", "write"];
    println!("\n### Text store, N=16, one thread, in seconds\n");
    println!(
        "| kernel | {} | enumerate, CPU | verify, CPU |\n|{}",
        STAGES.join(" | "),
        "---|".repeat(8)
    );
    for kernel in [Kernel::Scalar, Kernel::Neon, Kernel::Avx2, Kernel::Avx512] {
        if !kernel.is_available() {
            println!("| {kernel} | not on this processor |{}", " |".repeat(6));
            continue;
        }
        let options = format!("--kernel {kernel} --threads 1");
        let mut runs = [(); RUNS]
            .map(|()| (write(bench, "text", &format!("16 {options}")).cpu, bench.stdout()));
        runs.sort_by(|a, b| a.0.total_cmp(&b.0));
        let (written, summary) =
            (runs[RUNS / 2].0, serde_json::from_str::<Value>(&runs[RUNS / 2].1).unwrap());
        let stages =
            STAGES.map(|stage| format!("{:.2}", summary["stage_seconds"][stage].as_f64().unwrap()));
        let verified = median(RUNS, || bench.ok(&format!("verify text {options}"))).cpu;
        let [written, verified] =
            [written, verified].map(|cpu| format!("{cpu:.2} = {:.2} B", cpu / bench.yardstick));
        println!("| {kernel} | {} | {written} | {verified} |", stages.join(" | "));
    }
}

fn packed(bench: &Bench) {
    table("Packed store, N=16, two threads");
    let written = median(RUNS, || write(bench, "packed", "16 --format packed --threads 2"));
    let megabytes = size(bench, "packed").0;
    row(
        "size",
        &format!("{megabytes:.2} MB"),
        &judged(megabytes, 4.0, "MB"),
        &judged(megabytes, 2.3, "MB"),
    );
    bench.time("enumerate, CPU", written.cpu, Some(0.08), Some(0.05));
    let verified = median(RUNS, || bench.ok("verify packed --threads 2"));
    bench.time("verify, CPU", verified.cpu, Some(0.1), None);
    lookups(bench, "packed", &verified, 1.0);
    list_all(bench, "packed", Some(0.3));
    let sorted = median(RUNS, || bench.ok("cat packed --sorted --threads 2"));
    bench.time("cat --sorted, CPU", sorted.cpu, None, None);
    for (work, arguments) in
        [("to", "packed -o converted"), ("from", "text -o converted --format packed")]
    {
        let converted = median(RUNS, || {
            let _ = fs::remove_dir_all(bench.path("converted"));
            bench.ok(&format!("convert {arguments} --threads 2"))
        });
        bench.time(&format!("convert {work} text, CPU"), converted.cpu, None, None);
    }
}

fn larger(bench: &Bench) {
    table("Larger stores, two threads");
    // The floor for N=19 is what the first release took.
    let stores = [
        (17, "text", Some(2.0), Some(1.2)),
        (17, "packed", None, None),
        (18, "packed", None, None),
        (18, "text", None, None),
        (19, "packed", Some(36.0), Some(18.0)),
    ];
    for (n, format, floor, aim) in stores.into_iter().take(if bench.long { 5 } else { 2 }) {
        let written = write(bench, "large", &format!("{n} --format {format} --threads 2"));
        let (megabytes, memory) = (size(bench, "large").0, written.megabytes);
        bench.time(
            &format!("N={n}, {format} ({megabytes:.1} MB): enumerate, CPU"),
            written.cpu,
            floor,
            aim,
        );
        bench.time("the same, wall", written.wall, None, None);
        row("its peak memory", &format!("{memory:.0} MB"), &judged(memory, 150.0, "MB"), "");
        let verified = bench.ok("verify large --complete --threads 2");
        bench.time(
            &format!("verify, CPU (in {:.0} MB)", verified.megabytes),
            verified.cpu,
            None,
            None,
        );
    }
}
