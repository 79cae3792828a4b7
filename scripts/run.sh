#!/usr/bin/env bash
# Builds boardbench, runs the default sweep and makes its report, whose path is the last line.
set -euo pipefail
if (($# > 0)); then
  echo "usage: $0 (it takes no arguments; for other studies see build/boardbench --help)" >&2
  exit 2
fi
# shellcheck source=scripts/setup.sh
source "$(dirname "$0")/setup.sh"

set_up "${debian_packages[@]}"
build build boardbench
build build example_searches
folder=$root/results/default-$(date -u +%Y%m%dT%H%M%SZ)
"$root/build/boardbench" sweep "$root/configs/default.toml" --out "$folder"
"$root/scripts/report.py" "$folder"
