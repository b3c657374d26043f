#!/usr/bin/env bash
# Installs a build into a temporary folder, and uses each thing that it got. usage: install.sh BUILD [CMAKE_OPTION...]
set -euxo pipefail
build=$1
shift
prefix=$(mktemp -d)
trap 'rm -r "$prefix"' EXIT
cmake --install "$build" --prefix "$prefix" >/dev/null
cd "$prefix"

cmake -S share/doc/warlife/docs/example -B example -G Ninja -DCMAKE_PREFIX_PATH="$prefix" "$@"
cmake --build example
bin/warlife run --factions B34/S23,B348/S23 --size 512 --generations 500 --output half.wol
digest=$(example/example | tail -n 1)
bin/warlife run half.wol --diplomacy neutral --generations 20 | grep "digest $digest"
test -s peace.png

# The library has every function that the headers declare at the top level, and none of the inner layers'.
symbols=$(nm -DC --defined-only "$(find . -name libwarlife.so)")
sed -nE 's/^[A-Za-z][^=(]* ([a-z_]+)\(.*/\1/p' include/warlife/*.hpp | while read -r name; do
  grep -q " warlife::${name}[[(]" <<<"$symbols"
done
if grep -E 'warlife::(cpu|gl|Engine|Access)::|State|glad' <<<"$symbols"; then exit 1; fi

test -z "$(man --warnings -l share/man/man6/warlife.6 2>&1 >/dev/null)"
grep -qF -- '\-\-score\-last' share/man/man6/warlife.6
test -z "$(desktop-file-validate share/applications/warlife.desktop)"

# shellcheck source=/dev/null
source share/bash-completion/completions/warlife
offers() {
  # shellcheck disable=SC2034 # the completion reads it
  local COMP_WORDS=(warlife "$@") COMP_CWORD=$#
  _warlife warlife "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"
  echo "${COMPREPLY[*]}"
}
test "$(offers tou)" = tournament
test "$(offers run --engine c)" = cpu
test "$(offers run bet)" = betrayal
test "$(offers survey --tr)" = --trials
