//! Random presets, as `preset` draws them.

use std::fs;

use super::{COMPLETE, Record, records};
use crate::measure::{Bench, judged, median, row};

/// Draws presets into the scratch file `presets`.
fn draw(bench: &Bench, words: &str) {
    bench.ok(&format!("preset {words} --seed 1"));
    fs::rename(bench.path("stdout"), bench.path("presets")).unwrap();
}

/// Decides the drawn presets, the quickest first, and gives the peak memory too.
///
/// Each has the better time of two runs, since the work is the same and a pause of the machine is
/// not a heavy tail.
fn decide(bench: &Bench) -> (Vec<Record>, f64) {
    let run = || {
        let cost =
            bench.run(&mut bench.queenside(&format!("{COMPLETE} --json --timeout 10 presets")));
        assert!(cost.code <= 1, "a preset was not decided");
        (records(bench), cost.megabytes)
    };
    let (mut records, megabytes) = run();
    for (record, again) in records.iter_mut().zip(run().0) {
        record.seconds = record.seconds.min(again.seconds);
    }
    records.sort_by(|a, b| a.seconds.total_cmp(&b.seconds));
    (records, megabytes)
}

pub fn batches(bench: &Bench) {
    draw(bench, "12 --boards 100000 --solvable");
    for (work, flag) in [("completed", ""), ("counted", "--count")] {
        let cost = median(3, || bench.ok(&format!("{COMPLETE} {flag} presets")));
        bench.time(&format!("100,000 solvable presets of N=12, {work}"), cost.cpu, None, None);
    }
    draw(bench, "16 --queens 5 --boards 100000");
    let cost = median(3, || bench.run(&mut bench.queenside(&format!("{COMPLETE} presets"))));
    assert!(cost.code <= 1, "a preset was not decided");
    bench.time("100,000 presets of N=16 with 5 queens", cost.cpu, Some(0.2), Some(0.1));
    for queens in [256, 400, 480] {
        draw(bench, &format!("512 --queens {queens} --boards 1000"));
        let (records, megabytes) = decide(bench);
        let slowest = records[999].seconds * 1e3;
        row(
            &format!("N=512 with {queens} placed, 1,000 presets"),
            &format!("all decided, slowest {slowest:.2} ms, {megabytes:.0} MB"),
            &format!("{}; {}", judged(slowest, 10.0, "ms"), judged(megabytes, 20.0, "MB")),
            "",
        );
    }
}

pub fn huge_boards(bench: &Bench) {
    let cases = [
        (6, Some(0.05), None, None),
        (7, Some(0.7), Some(0.2), Some(400.0)),
        (8, None, None, Some(4000.0)),
    ];
    for (power, floor, aim, most) in cases {
        draw(bench, &10u32.pow(power).to_string());
        let cost =
            median(if power < 8 { 3 } else { 1 }, || bench.ok(&format!("{COMPLETE} presets")));
        let work = format!("N=10^{power}, half placed");
        bench.time(&work, cost.cpu, floor, aim);
        if let Some(most) = most {
            let measured = format!("{:.0} MB", cost.megabytes);
            row(&format!("{work}, memory"), &measured, &judged(cost.megabytes, most, "MB"), "");
        }
    }
}

/// Looks for heavy tails, from the empty board through the transition to the jam.
pub fn sweep(bench: &Bench) {
    println!("\n### Random presets, from the empty board to the jam\n");
    println!("| N | queens missing | presets | solvable | median | 99th percentile | slowest |");
    println!("|---|---|---|---|---|---|---|");
    let sizes: [(u32, usize, &[u32]); 4] = [
        (20, 2000, &[20, 15, 12, 10, 8, 3]),
        (100, 2000, &[100, 50, 30, 24, 20, 8]),
        (1000, 1000, &[1000, 500, 100, 75, 63, 50, 20]),
        (100_000, 100, &[100_000, 50_000, 1000, 400, 300, 200, 100]),
    ];
    for (size, boards, missing) in sizes {
        let boards = if bench.long { 10 * boards } else { boards };
        for missing in missing {
            draw(bench, &format!("{size} --queens {} --boards {boards}", size - missing));
            let (records, _) = decide(bench);
            let solved = records.iter().filter(|record| record.verdict == "solved").count();
            let times = [50, 99, 100].map(|percent| {
                format!("{:.3} ms", records[(boards - 1) * percent / 100].seconds * 1e3)
            });
            let share = 100 * solved / boards;
            println!("| {size} | {missing} | {boards} | {share}% | {} |", times.join(" | "));
        }
    }
}
