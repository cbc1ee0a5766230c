#!/usr/bin/env bash
# Tests the scripts and the GNU parallel line of docs/cluster.md against runs on one machine.
#
#     tests/slurm/run.sh target/release/queenside
#
# Needs root, and Debian's slurmctld, slurmd, slurm-client, munge and parallel.
set -euo pipefail

# Slurm listens on the address of the host's name, whatever it is told. Keep that on loopback.
if [[ $(getent ahostsv4 "$(hostname)") != "127.0.0.1 "* && $(hostname) != localhost ]]; then
    exec unshare --uts bash -c 'hostname localhost && exec bash "$@"' - "$0" "$@"
fi

program=$(realpath "${1:?usage: run.sh PATH-OF-QUEENSIDE}")
tests=$(dirname "$(realpath "$0")")
docs=$tests/../../docs
scratch=$(mktemp -d /tmp/queenside-slurm.XXXXXX)
# shellcheck source=tests/slurm/cluster.sh
source "$tests/cluster.sh"

finish() {
    if (($? != 0)); then
        find "$scratch" -name '*.log' -exec tail -v -n 30 {} + >&2
    fi
    stop_cluster
    rm -rf "$scratch"
}
trap finish EXIT
trap 'exit 130' INT TERM

# Every path that the scripts are given has characters that a shell or sbatch might act on.
work="$scratch/it's 100%j \$odd"
mkdir -p "$work/bin"
cp -r "$docs/cluster" "$work/scripts"
cp "$program" "$work/bin/queenside"
cp "$tests/failing-node.sh" "$work/bin"
PATH=$work/bin:$PATH
cd "$work"

passed=0 failed=0
check() {
    if "${@:2}"; then
        echo "ok: $1"
        passed=$((passed + 1))
    else
        echo "FAILED: $1"
        failed=$((failed + 1))
    fi
}

submit() { scripts/submit.sh "$@" >/dev/null; }

# Whether the run in FOLDER gave what the command gives on one machine.
merged_as() {
    local folder=$1
    shift
    if [[ $1 == count ]]; then
        queenside "$@" --quiet >"$folder/whole.txt" && cmp "$folder"/{whole,count}.txt
    else
        queenside "$@" --quiet -o "$folder/whole" >/dev/null && diff -r "$folder"/{whole,store}
    fi
}

survived_a_kill() {
    local log=$1/logs/part-02.log
    grep -q '^killed midway' "$log" && grep -q '^part 2/3 .* attempt 2' "$log" &&
        { [[ $2 == count ]] || grep -q '^kept [1-9]' "$log"; } && merged_as "$@"
}

reruns_what_merge_lists() {
    local list
    list=$(sed -n 's/^parts to rerun: //p' gaps/logs/merge.log)
    [[ $list == --array=2,9-11 && ! -e gaps/count.txt ]] &&
        submit "$list" gaps 12 count 13 --unique --method halves && await 600 queue_is_empty &&
        merged_as gaps count 13 --unique && [[ $(cat gaps/logs/part-*.log | grep -c attempt) == 12 ]]
}

is_refused() {
    local message
    message=$(submit "${@:2}" 2>&1)
    [[ $? == 2 && $message == *"$1"* ]] && queue_is_empty
}

parallel_line_counts() {
    local line
    line=$(grep '^parallel .* && queenside merge' "$docs/cluster.md") &&
        [[ $(HOME=$scratch timeout 600 sh -c "$line" | tail -n 1) == "$(queenside count 17 -q)" ]]
}

start_cluster
QUEENSIDE=failing-node.sh submit number 3 count 18 --method colours
QUEENSIDE=failing-node.sh submit text 3 enumerate 15
QUEENSIDE=failing-node.sh submit --cpus-per-task=2 "$work/packed" 3 enumerate 16 --format packed
submit --array=1,3-8,12%3 gaps 12 count 13 --unique
await 900 queue_is_empty

check "a count survives a killed task" survived_a_kill number count 18
check "a text store survives a killed task" survived_a_kill text enumerate 15
check "a packed store survives a killed task" survived_a_kill packed enumerate 16 --format packed
check "the parts that merge lists can be rerun alone" reruns_what_merge_lists
check "a folder of another run is refused" is_refused "another folder" gaps 12 count 14
check "a part past the last is refused" is_refused "from 1 to 12" --array=13 new 12 count 13
check "a mistyped option is refused" is_refused "--uniq" new 12 count 13 --uniq
check "a size past the limit is refused" is_refused "from 1 to 32" new 12 count 99
check "a second --threads is refused" is_refused "--threads" new 12 count 13 --threads 2
check "a second --output is refused" is_refused "--output" new 12 enumerate 13 -o elsewhere
check "the GNU parallel line counts" parallel_line_counts

echo "slurm: $passed passed, $failed failed"
((failed == 0))
