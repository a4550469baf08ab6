# shellcheck shell=bash
# Sourced by the scripts that set a machine up. Each step does nothing if it was done before.

root=$(realpath "$(dirname "$(realpath "${BASH_SOURCE[0]}")")/..")
build=${TEX2OBJ_BUILD_DIR:-$root/build}
downloads=${XDG_CACHE_HOME:-$HOME/.cache}/tex2obj
build_packages=(cmake ninja-build pkgconf g++ clang-22 libclang-22-dev libclang-cpp22-dev
  llvm-22-dev libcli11-dev libgit2-dev)

say() { printf 'tex2obj: %s\n' "$*" >&2; }

# install_packages NAME... installs the Debian packages that are missing.
install_packages() {
  local missing=() as_root=() name
  for name; do
    [[ $(dpkg-query -W -f '${db:Status-Status} ' "$name" 2>/dev/null) =~ (^| )installed ]] ||
      missing+=("$name")
  done
  ((${#missing[@]})) || return 0
  ((EUID == 0)) || as_root=(sudo)
  say "installing with ${as_root[*]:+sudo }apt-get: ${missing[*]}"
  local apt=("${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get -qq -oDpkg::Use-Pty=0)
  # One unreachable source fails the update, though the others may have all that is needed.
  "${apt[@]}" update || true
  "${apt[@]}" install --yes --no-install-recommends "${missing[@]}" || {
    say "error: install those packages and try again; for other systems, see docs/installing.md"
    exit 2
  }
}

# has_toolkit VARIABLE says whether CMake finds TEX2OBJ_CUDA or TEX2OBJ_LEGACY_CUDA.
has_toolkit() {
  grep -qs "^$1:.*=/" "$build/CMakeCache.txt" ||
    cmake -DREQUIRE="$1" -P "$root/cmake/Toolkits.cmake" 2>/dev/null
}

get_legacy_cuda() {
  install_packages g++-11
  has_toolkit TEX2OBJ_LEGACY_CUDA || "$root/scripts/get-legacy-cuda"
}

get_cuda() {
  has_toolkit TEX2OBJ_CUDA && return
  say "found no CUDA toolkit with nvcc and CUPTI's headers"
  if command -v micromamba >/dev/null; then
    say "installing CUDA 13 from conda-forge, under NVIDIA's licence, into $downloads/cuda"
    micromamba create --yes --prefix "$downloads/cuda" --override-channels \
      --channel conda-forge cuda-version=13 cuda-nvcc-tools cuda-nvcc-impl cuda-cudart-dev \
      cuda-cccl cuda-cupti-dev cuda-driver-dev
  else
    install_packages g++-11
    "$root/scripts/get-legacy-cuda"
  fi
}

# configure [CMAKE_OPTION...]
configure() { CMAKE_GENERATOR=Ninja cmake --log-level=WARNING -S "$root" -B "$build" "$@"; }

# build_program brings $build/bin up to date without the tests, and is silent if it was.
build_program() {
  install_packages "${build_packages[@]}"
  get_cuda
  mkdir -p "$build"
  (
    flock 9
    [[ -e $build/build.ninja || -e $build/Makefile ]] || configure -DBUILD_TESTING=OFF
    cmake --build "$build" --target tex2obj manual |
      sed -u '/Re-checking globbed directories/d; /no work to do/d'
  ) 9>"$build/lock"
}
