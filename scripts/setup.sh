# shellcheck shell=bash
# Shared by the scripts beside it: what to install, and how to build.

shopt -s inherit_errexit
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
build=${WARLIFE_BUILD:-$root/build}

# shellcheck disable=SC2034 # the other scripts use it
version=$(grep -oP 'version = "\K[0-9.]+' "$root/include/warlife/version.hpp")

# What only the browser's build compiles.
# shellcheck disable=SC2034
browser_sources='(_browser|_wasm|^src/browser/.*|/webgpu/.*)[.]cpp$'

library_packages=(libfmt-dev libcli11-dev nlohmann-json3-dev libtomlplusplus-dev librandom123-dev libxxhash-dev
  libhwy-dev libpng-dev zlib1g-dev libzstd-dev libgif-dev libglfw3-dev libgl-dev libimgui-dev libstb-dev
  libfontconfig-dev libfreetype-dev libutfcpp-dev)
build_packages=(g++ cmake ninja-build pkg-config python3-glad "${library_packages[@]}" libxbyak-dev libopenmpi-dev
  libegl1 libegl-mesa0 libgl1-mesa-dri libglx-mesa0 fonts-inter)
# Without its preloader, Wine may find the addresses that it needs taken, and not start.
# shellcheck disable=SC2034
wine_packages=(wine wine64 wine64-preloader unzip xvfb xdotool xclip libgl1 libglx-mesa0 libgl1-mesa-dri)
# shellcheck disable=SC2034
lint_packages=(git clang-format clang-tidy shellcheck mypy)
# shellcheck disable=SC2034 # the scripts that build the module use these
python_packages=(python3-dev pybind11-dev python3-numpy)
# shellcheck disable=SC2034
python_options=(-DWARLIFE_PYTHON=ON -DPython_EXECUTABLE=/usr/bin/python3)
test_packages=(python3-pytest python3-pandas python3-matplotlib
  libgtest-dev libgmock-dev librapidcheck-dev libbenchmark-dev glslang-tools libzydis-dev golly ffmpeg
  xvfb xdotool xclip x11-xserver-utils x11-xkb-utils openmpi-bin man-db desktop-file-utils libvulkan-dev mesa-vulkan-drivers)
if grep -qsE '^ID(_LIKE)?=.*ubuntu' /etc/os-release; then
  test_packages+=(chromium-browser)
else
  test_packages+=(chromium chromium-sandbox)
fi

# install_packages NAME...: installs those that are missing, and says so first.
install_packages() {
  if ! command -v apt-get >/dev/null; then
    echo "This is not Debian or Ubuntu, so nothing is installed. The build needs the equivalents of: $*" >&2
    return
  fi
  local missing=() name as_root=()
  for name in "$@"; do
    dpkg-query -W -f '${db:Status-Status}\n' "$name" 2>/dev/null | grep -qx installed || missing+=("$name")
  done
  [ ${#missing[@]} -gt 0 ] || return 0
  echo "Installing with apt-get: ${missing[*]}" >&2
  if [ "$(id -u)" -ne 0 ]; then
    if ! command -v sudo >/dev/null; then
      echo "That needs root, and there is no sudo. Install them as root, then try again." >&2
      exit 1
    fi
    as_root=(sudo)
  fi
  "${as_root[@]}" apt-get update -qq >&2
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
}

# from_conda_forge FOLDER PACKAGE...: for what Debian 12 lacks.
from_conda_forge() {
  [ ! -d "$1" ] || return 0
  command -v micromamba >/dev/null || { echo "Install micromamba, to fetch ${*:2} with." >&2 && exit 1; }
  micromamba create --yes --quiet --prefix "$1" --channel conda-forge "${@:2}"
}

# configure [CMAKE_OPTION...]
configure() {
  if [ ! -f "$build/build.ninja" ] || [ $# -gt 0 ]; then
    cmake -S "$root" -B "$build" -G Ninja --log-level=WARNING "$@" >&2
  fi
}

build_program() {
  install_packages "${build_packages[@]}"
  configure
  cmake --build "$build" --target warlife >&2
}

build_tests() {
  install_packages "${build_packages[@]}" "${test_packages[@]}"
  configure -DWARLIFE_TESTS=ON "$@"
  cmake --build "$build" >&2
}
