#!/usr/bin/env bash
# One task of the array that submit.sh submits. Run again, it resumes.
#SBATCH --job-name=queenside-part
#SBATCH --nodes=1
#SBATCH --requeue
#SBATCH --open-mode=append
set -euo pipefail

part=$(($1 + SLURM_ARRAY_TASK_ID)) parts=$2
shift 2
echo "part $part/$parts on $SLURMD_NODENAME, attempt $((${SLURM_RESTART_COUNT:-0} + 1))"
# With exec, Slurm's SIGTERM reaches the program, which saves its work and stops.
exec "$@" --part "$part/$parts" --output "parts/$part.part" --threads "$SLURM_CPUS_ON_NODE"
