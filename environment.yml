# What boardbench needs, for a machine where you cannot install the system's packages.
# scripts/run.sh and scripts/test.sh make this environment in the checkout: see docs/installing.md.
name: boardbench
channels:
  - conda-forge
  - nodefaults
dependencies:
  # The build
  - gxx
  - cmake
  - ninja
  - pkg-config
  # The program. Without the lower limits, the solver picks very old versions.
  - cli11
  - clhpp
  - fmt
  - libboost-devel
  - libhwloc
  - libhwy
  - libutf8proc
  - libxml2-devel # hwloc's pkg-config file asks for it
  - nlohmann_json
  - ocl-icd
  - ocl-icd-system # Lets the loader see the machine's own drivers
  - opencl-headers
  - re2
  - spdlog>=1.15
  - tbb-devel>=2022
  - tomlplusplus
  - zlib
  - mpich # Left out if the site's own MPI is loaded
  # Reports
  - python>=3.11
  - jinja2
  - matplotlib-base
  - pandas
  - scipy
  # Tests and benchmarks
  - benchmark
  - gtest
  - pocl-cpu
  - pytest
  - pytest-xdist
  - pip
  - setuptools
  - wheel
