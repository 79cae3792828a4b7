#!/usr/bin/env bash
# One shard for each element of a job array. The second argument is the number of shards.
#
#   sbatch --array 0-63 --cpus-per-task 16 shards.sbatch shards/22 64 queens --size 22 --kernel parity
#   boardbench status shards/22
#   boardbench merge shards/22 --out results/22
#
# To finish the shards that status names as missing or stopped, submit only those: --array 3,17.
# Slurm refuses indices from its MaxArraySize, 1001 by default. For more shards, submit several
# arrays: each element runs the shard FIRST_SHARD plus its index.
#
#   FIRST_SHARD=1000 sbatch --array 0-999 --cpus-per-task 16 shards.sbatch shards/25 2000 ...
#SBATCH --job-name=boardbench
#SBATCH --ntasks=1
#SBATCH --requeue
#SBATCH --open-mode=append
set -euo pipefail

usage="usage: shards.sbatch FOLDER SHARDS COMMAND [OPTION...]"
folder=${1:?$usage}
shards=${2:?$usage}
index=$((${FIRST_SHARD:-0} + ${SLURM_ARRAY_TASK_ID:?submit this script with --array}))
shift 2
if [[ -z ${SLURM_CPUS_PER_TASK:-} && ${SLURM_CPUS_ON_NODE:-} == 1 ]]; then
  echo "warning: this shard has one CPU; for more, submit with --cpus-per-task" >&2
fi
exec "${BOARDBENCH:-boardbench}" "$@" --shard "$index/$shards" --out "$folder/$index" --resume
