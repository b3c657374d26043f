# shellcheck shell=bash
# Shared by scripts/windows and scripts/test-windows: the cross build.

# shellcheck source=scripts/setup.sh
source "$(dirname "${BASH_SOURCE[0]}")/setup.sh"

# build_for_windows FOLDER OPTIMISATION [CMAKE_OPTION...]
build_for_windows() {
  local folder=$1 optimisation=$2 tests=()
  shift 2
  [[ " $* " != *" -DWARLIFE_TESTS=ON "* ]] || tests=(--tests)
  install_packages cmake ninja-build pkg-config python3-glad g++-mingw-w64-x86-64-posix dpkg-dev librsvg2-bin icoutils
  "$root/packaging/windows/dependencies" "$folder/dependencies" "$optimisation" "${tests[@]}"
  cmake -S "$root" -B "$folder" -G Ninja --log-level=WARNING --no-warn-unused-cli \
    --toolchain "$root/cmake/toolchains/windows.cmake" -DWARLIFE_SYSROOT="$folder/dependencies/sysroot" \
    -DCMAKE_CXX_FLAGS_RELEASE="$optimisation" -DWARLIFE_MPI=OFF -DWARLIFE_PLAYER="$build/web" "$@" >&2
  cmake --build "$folder" >&2
}

# make_zip BUILD_FOLDER TO_FOLDER: prints the zip's path.
make_zip() {
  cmake --build "$1" --target package >&2
  mkdir -p "$2"
  mv "$1/warlife-$version-windows.zip" "$2"
  echo "$2/warlife-$version-windows.zip"
}
