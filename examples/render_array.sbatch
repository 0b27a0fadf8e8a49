#!/usr/bin/env bash
# Renders a list of models as a Slurm job array, each task a shard. See docs/clusters.md.
#   sbatch [--array=0-N] render_array.sbatch LIST FOLDER [OPTIONS OF RENDER]
# A task that is requeued, or a job that is submitted again, draws only what is missing.
#SBATCH --job-name=tessera
#SBATCH --array=0-15
#SBATCH --cpus-per-task=4
#SBATCH --mem=8G
#SBATCH --time=4:00:00
#SBATCH --requeue
#SBATCH --open-mode=append
set -euo pipefail
list=${1:?the list of models is missing}
folder=${2:?the folder for the pictures is missing}
shift 2

# To repeat only some tasks, give the first job's count: SHARDS=16 sbatch --array=3,7 ...
shard=$SLURM_ARRAY_TASK_ID/${SHARDS:-$SLURM_ARRAY_TASK_COUNT}

# Each task has its own log, since appends from several hosts can overwrite each other on NFS.
exec "${TESSERA:-tessera}" render --list "$list" --shard "$shard" --skip-existing --threads "$SLURM_CPUS_PER_TASK" \
    --output "$folder/pictures/{model_path}-{frame:3}.png" --log "$folder/logs/$SLURM_ARRAY_TASK_ID.jsonl" "$@"
