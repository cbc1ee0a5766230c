#!/usr/bin/env bash
# Submits one run to Slurm: a job array of its parts, and a merge job that waits for them.
set -euo pipefail

usage='usage: submit.sh [SBATCH-OPTION...] FOLDER PARTS count|enumerate N [OPTION...]

  submit.sh --cpus-per-task=16 --time=60 n26 100 count 26
  submit.sh --array=2,5-7 n20 64 enumerate 20 --format packed

Write each sbatch option as one word. --array names the parts to run [default: all].
QUEENSIDE names the program [default: queenside].'

refuse() {
    printf '%s\n' "$1" >&2
    exit 2
}

options=()
while [[ ${1-} == -* ]]; do
    case $1 in
        -h | --help) echo "$usage" && exit ;;
        --array=*) list=${1#*=} ;;
        -a*) list=${1#-a} ;;
        *) options+=("$1") ;;
    esac
    shift
done
[[ $# -ge 4 && $2 =~ ^[1-9][0-9]{0,6}$ && $3 =~ ^(count|enumerate)$ ]] || refuse "$usage"
folder=$1 parts=$2
shift 2
scripts=$(dirname "$(realpath "$0")")
program=$(command -v "${QUEENSIDE:-queenside}") ||
    refuse "cannot find ${QUEENSIDE:-queenside}; install it, or set QUEENSIDE to its path"
program=$(realpath "$program")

# In the name of a log, Slurm acts on % and on \, and only the first can be escaped.
folder=$(realpath -m "$folder")
[[ $folder != *\\* ]] || refuse "Slurm cannot write logs in $folder; choose a path with no backslash"
logs=${folder//\%/%%}/logs

# A mistake is better found now than by every task. The program reads the options that a task gets,
# so it also refuses a second --part, --output or --threads.
[[ $2 =~ ^([1-9]|[12][0-9]|3[0-2])$ ]] || refuse "expected N from 1 to 32 after $1, found $2"
[[ " $* " != *" --estimate "* ]] || refuse "an estimate has no parts; run it on one machine"
"$program" "$@" --part "1/$parts" --output part --threads 1 --help >/dev/null

# Slurm limits the index of a task, to 1000 by default. So the parts go in blocks of a power of
# ten, an array to a block, and a task's index is the last digits of its part.
limit=$(scontrol show config | awk '$1 == "MaxArraySize" { print $3 }')
((limit >= 10)) || refuse "this cluster's MaxArraySize is $limit; expected at least 10"
digits=$((${#limit} - 1))
block_size=$((10 ** digits))

list=${list-1-$parts}
range='[1-9][0-9]{0,6}(-[1-9][0-9]{0,6})?'
[[ $list =~ ^$range(,$range)*(%[0-9]+)?$ ]] ||
    refuse "expected parts such as --array=2,5-7 or --array=1-$parts%20, found --array=$list"
throttle=${BASH_REMATCH[4]}
IFS=, read -ra ranges <<<"${list%\%*}"
indices=()
for range in "${ranges[@]}"; do
    first=${range%-*} last=${range#*-}
    ((first <= last && last <= parts)) || refuse "expected parts from 1 to $parts, found $range"
    while ((first <= last)); do
        block=$((first / block_size))
        offset=$((block * block_size))
        end=$((last < offset + block_size ? last : offset + block_size - 1))
        indices[block]+=,$((first - offset))-$((end - offset))
        first=$((end + 1))
    done
done

# The merge adds up whatever parts it finds, so a folder serves one run only. The merge itself tells
# the methods of a count apart, and may ask for a rerun with --method.
mkdir -p "$folder/parts" "$folder/logs"
run=$(sed -E 's/ --method[ =][a-z]+//' <<<"$parts $*")
[[ -s $folder/run ]] || echo "$run" >"$folder/run"
[[ $(<"$folder/run") == "$run" ]] ||
    refuse "$folder holds the run '$(<"$folder/run")', not '$run'; choose another folder"

submit() {
    sbatch --parsable --chdir="$folder" ${options[@]+"${options[@]}"} "$@" | cut -d';' -f1
}

# The merge runs however the parts end: if it cannot join them, it lists those to rerun.
after=afterany
for block in "${!indices[@]}"; do
    job=$(submit --array="${indices[block]#,}$throttle" --output="$logs/part-$block%${digits}a.log" \
        "$scripts/part.sbatch" $((block * block_size)) "$parts" "$program" "$@")
    echo "parts: job $job"
    after+=:$job
done
job=$(submit --dependency="$after" --output="$logs/merge.log" "$scripts/merge.sbatch" "$program" "$1")
echo "merge: job $job, which writes $folder/logs/merge.log"
