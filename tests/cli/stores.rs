//! Writing stores and reading them back.

use std::collections::BTreeSet;

use serde_json::Value;

use crate::support::Sandbox;

/// Every solution as a line, from the library's iterator.
pub fn lines(size: u32) -> String {
    queenside::solutions(size).unwrap().map(|solution| format!("{solution}\n")).collect()
}

/// What `zstd -dc DIR/*.zst` prints.
fn unzipped(sandbox: &Sandbox, folder: &str) -> String {
    let shards = sandbox.files(folder).into_iter().filter(|(name, _)| name.ends_with(".zst"));
    let bytes: Vec<u8> = shards.flat_map(|(_, bytes)| bytes).collect();
    String::from_utf8(zstd::decode_all(&bytes[..]).unwrap()).unwrap()
}

#[test]
fn a_text_store_is_every_solution_once_in_order() {
    let sandbox = Sandbox::new();
    for size in 1..=12 {
        sandbox.ok(&format!("enumerate {size} -o {size}"));
        assert_eq!(unzipped(&sandbox, &size.to_string()), lines(size));
        assert_eq!(sandbox.ok(&format!("cat {size}")), lines(size));
        sandbox.run(&format!("verify {size}")).exits(0).says("complete, as proved");
    }
}

#[test]
fn the_middle_row_is_searched_once_when_prefixes_are_longer() {
    let sandbox = Sandbox::new();
    sandbox.run("enumerate 15 -o q").exits(0).says("2279184 solutions");
    sandbox.run("verify q").exits(0).says("complete, as proved");
}

#[test]
fn packed_and_unique_stores_hold_each_class_once() {
    let sandbox = Sandbox::new();
    for size in 1..=10 {
        for options in
            ["-o packed --format packed", "-o unique --unique", "-o both --format packed --unique"]
        {
            sandbox.ok(&format!("enumerate {size} {options} --force"));
        }
        sandbox.ok("verify packed unique both --complete");
        let (all, members) = (lines(size), sandbox.ok("cat packed"));
        assert_eq!(members.len(), all.len());
        assert_eq!(BTreeSet::from_iter(members.lines()), BTreeSet::from_iter(all.lines()));
        assert_eq!(sandbox.ok("cat both"), unzipped(&sandbox, "unique"));
    }
    assert_eq!(sandbox.ok("cat unique").lines().count(), 92);
}

#[test]
fn bytes_depend_on_neither_threads_nor_kernel() {
    use queenside::Kernel::{Avx2, Avx512, Scalar};
    let sandbox = Sandbox::new();
    for format in ["text", "packed"] {
        sandbox.ok(&format!("enumerate 12 -o first --format {format} --force"));
        for (kernel, threads) in [(Scalar, 1), (Avx2, 5), (Avx512, 2)] {
            let run = sandbox.run(&format!("enumerate 12 -o again --format {format} --force --kernel {kernel} --threads {threads}"));
            if kernel.is_available() {
                run.exits(0);
                assert!(sandbox.files("first") == sandbox.files("again"));
                sandbox.ok(&format!("verify again --kernel {kernel}"));
            } else {
                run.exits(2).says("cannot run");
            }
        }
    }
}

#[test]
fn cat_seeks_and_samples_in_both_formats() {
    let sandbox = Sandbox::new();
    for format in ["text", "packed"] {
        sandbox.ok(&format!("enumerate 13 -o q --format {format} --force"));
        let all = sandbox.ok("cat q");
        let all: Vec<_> = all.lines().collect();
        for (skip, limit) in [(0, 0), (0, 1), (2679, 3), (4001, 30_000), (73_711, 9), (80_000, 1)] {
            let window = sandbox.ok(&format!("cat q --skip {skip} --limit {limit}"));
            assert!(window.lines().eq(all.iter().copied().skip(skip).take(limit)));
        }
        for count in [1000, 20_000] {
            let sample = sandbox.ok(&format!("cat q --sample {count} --seed 1"));
            assert_eq!(sample, sandbox.ok(&format!("cat q --sample {count} --seed 1 --threads 1")));
            let drawn = BTreeSet::from_iter(sample.lines());
            let by_quarter: Vec<_> = all
                .chunks(all.len() / 4)
                .map(|quarter| quarter.iter().filter(|line| drawn.contains(*line)).count())
                .collect();
            assert_eq!(by_quarter.iter().sum::<usize>(), count);
            assert!(
                by_quarter.iter().all(|found| found.abs_diff(count / 4) < count / 20),
                "{by_quarter:?}"
            );
        }
        assert!(
            sandbox
                .ok("cat q --skip 10 --limit 5 --sample 5")
                .lines()
                .eq(all[10..15].iter().copied())
        );
        sandbox.run("cat q --sample 73713").exits(2).says("from 0 to 73712");
        sandbox.run("cat q --sample 1").exits(0).says("seed: ");
    }
}

#[test]
fn json_has_counts_as_strings() {
    let sandbox = Sandbox::new();
    let json = |line| serde_json::from_str::<Value>(&sandbox.ok(line)).unwrap();
    assert_eq!(json("enumerate 8 -o 'a \"b\"' --format packed --json")["classes"], "12");
    assert_eq!(json("info 'a \"b\"' --json")["path"], "a \"b\"");
    let report = json("verify 'a \"b\"' --json");
    assert_eq!((&report["solutions"], &report["complete"]), (&"92".into(), &true.into()));
    assert_eq!(
        json("cat 'a \"b\"' --limit 1 --json").to_string(),
        r#"{"solution":[0,4,7,5,2,6,1,3]}"#
    );
}

#[test]
fn stats_count_the_same_in_both_formats() {
    let sandbox = Sandbox::new();
    for (size, classes) in
        [(1, ["0", "0", "0", "1"]), (5, ["1", "0", "1", "0"]), (12, ["1765", "18", "4", "0"])]
    {
        let mut uses = vec![vec![0; size]; size];
        for solution in queenside::solutions(size as u32).unwrap() {
            solution
                .rows()
                .iter()
                .enumerate()
                .for_each(|(column, &row)| uses[row as usize][column] += 1);
        }
        let uses: Vec<Vec<_>> =
            uses.iter().map(|row| row.iter().map(u32::to_string).collect()).collect();
        for format in ["text", "packed"] {
            sandbox.ok(&format!("enumerate {size} -o q --format {format} --force"));
            let stats: Value = serde_json::from_str(&sandbox.ok("stats q --json")).unwrap();
            assert_eq!(stats["uses"], serde_json::json!(uses));
            assert_eq!([0, 1, 2, 3].map(|index| &stats["classes"][index]["classes"]), classes);
        }
    }
    assert!(sandbox.ok("stats q --to svg").contains("14,200 solutions"));
}

#[test]
fn stores_of_format_version_1_open_whole() {
    let sandbox = Sandbox::new();
    let all = lines(10);
    for format in ["text", "packed"] {
        let store = format!("'{}/fixtures/format-1/{format}'", env!("CARGO_MANIFEST_DIR"));
        sandbox.run(&format!("verify {store}")).exits(0).says("complete, as proved");
        let listed = sandbox.ok(&format!("cat {store}"));
        assert_eq!(BTreeSet::from_iter(listed.lines()), BTreeSet::from_iter(all.lines()));
        assert_eq!(sandbox.ok(&format!("lookup {store} '_ _ _ _ _ _ _ _ _ 0' --count")), "64\n");
    }
}

#[test]
fn sizes_and_folders_that_cannot_be_served_are_refused() {
    let sandbox = Sandbox::new();
    sandbox.run("enumerate 0 -o q").exits(2).says("N must be from 1 to 32, found 0");
    sandbox.run("enumerate 33 -o q").exits(2).says("found 33");
    sandbox.run("enumerate 26 -o q").exits(2).says("needs about").says("--format packed needs");
    assert!(!sandbox.path("q").exists());
    sandbox.run("info q").exits(2).says("cannot read q");
    sandbox.write("file", "");
    sandbox.run("info file").exits(2).says("expected the folder of a store");
    sandbox.run("enumerate 4 -o file").exits(2).says("expected the folder of a store");
    sandbox.run("cat .").exits(2).says("holds no store");
}
