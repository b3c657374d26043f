# shellcheck shell=bash
# Shared by the scripts that build and test the browser's side.

# shellcheck source=scripts/setup.sh
source "$(dirname "${BASH_SOURCE[0]}")/setup.sh"
tools=$build/browser

# Emscripten brings Node.js. Its own binaryen is too old to optimise what it compiles.
use_web_tools() {
  install_packages cmake ninja-build dpkg-dev
  from_conda_forge "$tools/emscripten" emscripten=4.0.9
  from_conda_forge "$tools/binaryen" binaryen=121
  export EM_BINARYEN_ROOT=$tools/binaryen
  [ "$root/web/node_modules/.package-lock.json" -nt "$root/web/package-lock.json" ] ||
    with_web_tools npm ci --prefix "$root/web" --no-audit --no-fund --loglevel=error >&2
}

# with_web_tools COMMAND...: they come with a Python and a clang, which nothing else should find.
with_web_tools() { PATH=$tools/emscripten/bin:$PATH "$@"; }

# build_web [CMAKE_OPTION...]: makes the site in $build/web.
build_web() {
  use_web_tools
  "$root/packaging/browser/dependencies" "$tools/libraries"
  if [ ! -f "$tools/core/build.ninja" ] || [ $# -gt 0 ]; then
    with_web_tools emcmake cmake -S "$root" -B "$tools/core" -G Ninja --log-level=WARNING \
      -DWARLIFE_LIBRARIES="$tools/libraries" "$@" >&2
  fi
  with_web_tools cmake --build "$tools/core" >&2
  with_web_tools node "$root/web/build.mjs" "$tools" "$build/web" >&2
}
