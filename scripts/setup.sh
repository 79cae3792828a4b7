# shellcheck shell=bash
# Sourced by run.sh, test.sh and .ci/run: installs what is missing, and builds.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
# Debian's Python packages belong to this interpreter, which need not be the first on PATH.
if [[ -z ${PYTHON:-} ]]; then
  if command -v apt-get >/dev/null; then PYTHON=/usr/bin/python3; else PYTHON=python3; fi
fi

packages=(
  g++ cmake ninja-build git pkg-config libhwloc-dev
  libtbb-dev libhwy-dev libcli11-dev libspdlog-dev libfmt-dev libtomlplusplus-dev
  nlohmann-json3-dev zlib1g-dev libopenmpi-dev openmpi-bin libbenchmark-dev libgtest-dev
  libboost-dev libutf8proc-dev libre2-dev ocl-icd-opencl-dev opencl-clhpp-headers
  python3-matplotlib python3-pandas python3-scipy python3-jinja2 python3-pytest
  python3-pytest-xdist
)

# install_missing PACKAGE...
install_missing() {
  if ! command -v apt-get >/dev/null; then
    echo "This is not Debian or Ubuntu. Install your system's equivalents of: $*" >&2
    command -v cmake >/dev/null || exit 1
    return
  fi
  local package missing=() as_root=()
  for package in "$@"; do
    if [[ $(dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null) != installed* ]]; then
      missing+=("$package")
    fi
  done
  ((${#missing[@]} > 0)) || return 0
  echo "Missing, and about to be installed: ${missing[*]}" >&2
  ((EUID == 0)) || as_root=(sudo)
  "${as_root[@]}" apt-get update -qq >&2
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
}

# build FOLDER TARGET [CMAKE_ARGUMENT...]
build() {
  local folder=$root/$1 target=$2 generator=()
  shift 2
  [[ -f $folder/CMakeCache.txt ]] || generator=(-G Ninja)
  cmake -S "$root" -B "$folder" "${generator[@]}" --log-level=WARNING "$@" >&2
  cmake --build "$folder" --target "$target" --parallel "$(nproc)" >&2
}

set_up() {
  install_missing "${packages[@]}"
}
