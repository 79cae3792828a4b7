# shellcheck shell=bash
# Sourced by run.sh, test.sh and .ci/run: gets the compiler and libraries, from apt or from
# conda-forge, and builds. docs/installing.md describes the choices that are made here.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd -P)
environment=$root/build-env
packages_from=${BOARDBENCH_PACKAGES:-}
# Describes the conda environment in use, and is empty without one.
toolchain=
cmake_options=()

# shellcheck disable=SC2034 # The scripts that source this one use it.
debian_packages=(
  g++ cmake ninja-build git pkg-config libhwloc-dev
  libtbb-dev libhwy-dev libcli11-dev libspdlog-dev libfmt-dev libtomlplusplus-dev
  nlohmann-json3-dev zlib1g-dev libopenmpi-dev openmpi-bin libbenchmark-dev libgtest-dev
  libboost-dev libutf8proc-dev libre2-dev ocl-icd-opencl-dev opencl-clhpp-headers
  python3-matplotlib python3-pandas python3-scipy python3-jinja2
)
debian_test_packages=(
  python3-pytest python3-pytest-xdist python3-pip python3-setuptools python3-wheel
)
# The tests need an OpenCL device. PoCL makes one of the CPU.
compgen -G '/etc/OpenCL/vendors/*.icd' >/dev/null || debian_test_packages+=(pocl-opencl-icd)

# fail LINE...
fail() {
  printf '%s\n' "$@" >&2
  exit 1
}

has() { command -v "$1" >/dev/null; }

# Prints a file, or nothing if there is none.
contents() { [[ ! -f $1 ]] || cat "$1"; }

# missing_packages PACKAGE...
missing_packages() {
  local package
  for package in "$@"; do
    [[ $(dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null) == installed* ]] ||
      echo "$package"
  done
}

# It never asks for a password, since most users of a cluster have none that sudo would accept.
may_become_root() {
  [[ $(id -u) == 0 ]] && return
  has sudo && { [[ " $(id -Gn) " =~ \ (sudo|admin|wheel)\  ]] || sudo -n true 2>/dev/null; }
}

# install_with_apt PACKAGE...
install_with_apt() {
  local missing as_root=(env)
  mapfile -t missing < <(missing_packages "$@")
  ((${#missing[@]} > 0)) || return 0
  echo "Missing, and about to be installed: ${missing[*]}" >&2
  [[ $(id -u) == 0 ]] || as_root=(sudo env)
  "${as_root[@]}" apt-get update -qq >&2 &&
    "${as_root[@]}" DEBIAN_FRONTEND=noninteractive \
      apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
}

# Prints the compiler wrapper of the site's MPI: the one that MPICXX names, or else one that a
# module has put on the PATH, or else the one with which the environment was made.
site_mpi() {
  if [[ -n ${MPICXX:-} ]]; then
    command -v "$MPICXX" || fail "MPICXX is $MPICXX, but there is no such program."
    return
  fi
  case $(command -v mpicxx) in
    "" | /usr/bin/* | /bin/* | "$environment"/*)
      contents "$environment/toolchain.txt" | sed -n 's/^site MPI: //p'
      ;;
    *) command -v mpicxx ;;
  esac
}

# make_environment PACKAGE...
make_environment() {
  local conda
  conda=$(type -P micromamba mamba conda "${MAMBA_EXE:-}" "${CONDA_EXE:-}" | sed -n 1p) || true
  [[ -n $conda ]] || fail \
    "boardbench needs a compiler and libraries, which micromamba, mamba or conda can get without root." \
    "Put one of them on the PATH (micromamba is one file: see mamba.readthedocs.io), and run this again."
  echo "Making $environment with $conda, from conda-forge. It takes about 2.5 GB." >&2
  rm -rf "$environment"
  "$conda" create --yes --quiet --prefix "$environment" \
    --override-channels --channel conda-forge "$@" >&2
  echo "$toolchain" >"$environment/toolchain.txt"
}

# Makes the environment unless it is complete and up to date, and directs the build to it.
use_environment() {
  local mpicxx packages
  mpicxx=$(site_mpi)
  # The three tools treat the file and its channels differently, but take the same list of names.
  mapfile -t packages < <(sed -n '/^dependencies:/,$ s/^ *- \([^[:space:]]*\).*/\1/p' \
    "$root/environment.yml" | grep -vx "${mpicxx:+mpich}")
  toolchain=$(printf '%s\n' "folder: $environment" "packages: ${packages[*]}" "site MPI: $mpicxx")
  [[ $(contents "$environment/toolchain.txt") == "$toolchain" ]] || make_environment "${packages[@]}"

  export PATH=$environment/bin:$PATH CXX=$environment/bin/g++
  export CMAKE_PREFIX_PATH=$environment PKG_CONFIG_PATH=$environment/lib/pkgconfig
  if [[ -n $mpicxx ]]; then
    cmake_options=("-DMPI_CXX_COMPILER=$mpicxx")
    # A site's MPI needs libraries of the system, where the environment's linker does not look.
    export LDFLAGS="${LDFLAGS:-} -Wl,--allow-shlib-undefined"
  fi
  echo "Building with $environment, and the MPI of $(dirname "${mpicxx:-$CXX}")/mpirun" >&2
}

# set_up DEBIAN_PACKAGE...
set_up() {
  if [[ -z $packages_from ]]; then
    packages_from=conda
    if [[ ! -d $environment ]] && has apt-get; then
      if [[ -z $(missing_packages "$@") ]] || may_become_root; then packages_from=apt; fi
    fi
  fi
  case $packages_from in
    apt)
      install_with_apt "$@" ||
        fail "apt failed. To build without it, run this again with BOARDBENCH_PACKAGES=conda."
      ;;
    conda) use_environment ;;
    none) ;;
    *) fail "BOARDBENCH_PACKAGES is $packages_from, but must be apt, conda or none." ;;
  esac
}

# build FOLDER TARGET [CMAKE_ARGUMENT...]
build() {
  local folder=$root/$1 target=$2
  shift 2
  # CMake never looks again for a compiler or a library that it has found.
  if [[ $(contents "$folder/toolchain.txt") != "$toolchain" ]]; then
    rm -rf "$folder/CMakeCache.txt" "$folder/CMakeFiles"
    mkdir -p "$folder"
    echo "$toolchain" >"$folder/toolchain.txt"
  fi
  CMAKE_GENERATOR=Ninja cmake -S "$root" -B "$folder" --log-level=WARNING "${cmake_options[@]}" "$@" >&2
  cmake --build "$folder" --target "$target" --parallel "$(nproc)" >&2
}
