#!/usr/bin/env bash
# Builds for 64-bit Arm and checks the NEON kernels under qemu-user.
#
# Usage: tests/neon/run.sh BINARY, where BINARY is a queenside for this machine.
# Needs qemu-aarch64, aarch64-linux-gnu-gcc, and a cargo with the aarch64-unknown-linux-gnu target.
set -euo pipefail
native=$(realpath "$1")
cd "$(dirname "$0")/../.."

target=aarch64-unknown-linux-gnu
export CARGO_TARGET_DIR=${CARGO_TARGET_DIR:-target}/neon
export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER=aarch64-linux-gnu-gcc
export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_RUNNER=qemu-aarch64
export QEMU_LD_PREFIX=/usr/aarch64-linux-gnu

cargo clippy --locked --target $target -- -D warnings
cargo test --locked --target $target --lib -- search:: count:: store:: pipeline::lookup::
cargo build --locked --target $target
emulated=$(realpath "$CARGO_TARGET_DIR/$target/debug/queenside")

scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT
mkdir "$scratch/native" "$scratch/neon"

# Runs a command on both processors. It must print the same, and leave the same files.
same() {
    echo "same on both: $*"
    (cd "$scratch/native" && "$native" "$@" --quiet --kernel scalar >printed)
    (cd "$scratch/neon" && qemu-aarch64 "$emulated" "$@" --quiet --kernel neon >printed)
    diff -r "$scratch/native" "$scratch/neon"
}

same enumerate 9 -o small
same enumerate 13 -o text
same enumerate 13 -o packed --format packed
same enumerate 17 -o part --unique --part 3/200
same verify small text packed part
same cat packed --skip 70000
same lookup text "_ 4 _ 3 _ _ _ _ _ _ _ _ _" --all
same count 13 --method halves
same count 13 --method colours
same count 14 --method colours --unique
same complete --count "_ 4 _ _ _ _ _ _ _ _ _ _ _ _"
same solve 1000 --seed 1
