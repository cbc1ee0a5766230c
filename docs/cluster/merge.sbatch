#!/usr/bin/env bash
# The job that submit.sh submits to follow the array. It leaves count.txt or store/, or else fails
# and lists the parts to rerun in its log.
#SBATCH --job-name=queenside-merge
#SBATCH --nodes=1
#SBATCH --requeue
#SBATCH --open-mode=truncate
set -euo pipefail

merge=("$1" merge parts/*.part --threads "$SLURM_CPUS_ON_NODE")
if [[ $2 == count ]]; then
    number=$("${merge[@]}")
    echo "$number" | tee count.txt
else
    exec "${merge[@]}" --output store
fi
