#!/usr/bin/env bash
# Builds everything and runs every test. Arguments go to pytest.
set -euo pipefail
# shellcheck source=scripts/setup.sh
source "$(dirname "$0")/setup.sh"

set_up
# The tests need an OpenCL device. PoCL makes one of the CPU.
compgen -G '/etc/OpenCL/vendors/*.icd' >/dev/null || install_missing pocl-opencl-icd
build build all
cd "$root"
ctest --test-dir build --output-on-failure --parallel "$(nproc)"
"$PYTHON" -m pytest --numprocesses auto --maxprocesses 8 "$@"
