#!/usr/bin/env bash
# Plays an experiment as a Slurm job array, one shard a task, then merges the shards:
#
#   job=$(sbatch --parsable examples/shards-slurm.sh EXPERIMENT.yaml)
#   sbatch --dependency="afterok:$job" --wrap 'magure merge shard-*.db --out RUN.db'
#
# The folder may be one that the nodes share. Each task writes a file of its own, and on a network
# file system magure does without SQLite's write-ahead log, which works only within one host. The
# file system must support locks; Lustre does when it is mounted with the option flock.
#
# A minute before the time limit magure is told to stop, so that it stores its calls in flight.
# Submit the array again to go on.
#SBATCH --job-name=magure
#SBATCH --array=1-4
#SBATCH --signal=B:TERM@60
set -euo pipefail

exec "${MAGURE:-magure}" run "$1" \
    --shard "$SLURM_ARRAY_TASK_ID/$SLURM_ARRAY_TASK_COUNT" \
    --threads "${SLURM_CPUS_PER_TASK:-1}" \
    --out "shard-$SLURM_ARRAY_TASK_ID.db"
