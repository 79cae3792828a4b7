#!/usr/bin/env bash
# Builds everything and runs every test. Arguments go to pytest.
set -euo pipefail
# shellcheck source=scripts/setup.sh
source "$(dirname "$0")/setup.sh"

set_up "${debian_packages[@]}" "${debian_test_packages[@]}"
build build all
cd "$root"
ctest --test-dir build --output-on-failure --parallel "$(nproc)"
scripts/python.sh -m pytest --numprocesses auto --maxprocesses 8 "$@"
