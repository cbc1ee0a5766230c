#!/usr/bin/env bash
# Stands in for queenside, and makes the first attempt at part 2 die in the middle of its work.
#
# However fast the machine, the moment must not be missed. So the program runs in short slices, and
# its files are looked at while it is stopped. It is killed once it has saved some work but not all.
set -euo pipefail

[[ ${SLURM_ARRAY_TASK_ID-} == 2 && ${SLURM_RESTART_COUNT:-0} == 0 ]] || exec queenside "$@"
part=parts/2.part

has_saved_work() {
    if [[ -d $part ]]; then
        compgen -G "$part/*.zst" >/dev/null
    elif [[ -s $part ]]; then
        # A count file is first saved with no work in it.
        [[ $(cksum <$part) != "${first_save:=$(cksum <$part)}" ]]
    else
        false
    fi
}

is_unfinished() {
    local output=()
    [[ -f $part ]] || output=(--output unused)
    [[ $(queenside merge $part "${output[@]}" 2>&1) == *"is unfinished"* ]]
}

# Fails if the program got to its end first.
kill_midway() {
    rm -rf $part
    first_save=
    queenside "$@" &
    while kill -STOP $! 2>/dev/null; do
        sleep "$pause"
        if has_saved_work; then
            kill -KILL $! 2>/dev/null
            break
        fi
        kill -CONT $! 2>/dev/null
        sleep 0.005
    done
    wait $!
    [[ $? == 137 ]] && is_unfinished
}

# A count saves by the clock, so on a fast machine it needs longer pauses between its slices.
for pause in 0.1 0.1 0.2 0.{3..9} 1.{1..9}; do
    if kill_midway "$@"; then
        echo "killed midway"
        scontrol requeue "${SLURM_ARRAY_JOB_ID}_2"
        exec sleep 300
    fi
done
echo "never caught midway"
exit 1
