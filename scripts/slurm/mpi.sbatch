#!/usr/bin/env bash
# One job over several nodes: a rank on each node, with a thread on each of its cores.
#
#   sbatch --nodes 8 mpi.sbatch results/22 queens --size 22 --kernel parity
#
# After a failure or a time-out, submit the same line again, with any number of nodes.
#SBATCH --job-name=boardbench
#SBATCH --ntasks-per-node=1
#SBATCH --exclusive
#SBATCH --requeue
#SBATCH --open-mode=append
set -euo pipefail

folder=${1:?usage: mpi.sbatch FOLDER COMMAND [OPTION...]}
shift
exec mpirun --bind-to none "${BOARDBENCH:-boardbench}" "$@" --out "$folder" --resume
