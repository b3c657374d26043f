#!/usr/bin/env bash
# Unpacks the zip for Windows in a fresh Wine prefix, and uses it as a person would, beside the program for Linux.
# usage: wine.sh ZIP LINUX_PROGRAM
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)
zip=$(realpath "$1")
linux=$(realpath "$2")
scratch=$(mktemp -d)
cd "$scratch"
SCREEN=2560x1600
# shellcheck source=tests/support/wine.sh
source "$root/tests/support/wine.sh"
trap 'close_wine; rm -r "$scratch"' EXIT
trap 'echo "wine.sh fails at line $LINENO: $BASH_COMMAND" >&2' ERR

unzip -q "$zip" -d "$WINEPREFIX/drive_c/Игры и 戦争"
cd "$WINEPREFIX/drive_c/Игры и 戦争"/warlife-*
ln -s "$scratch/screen" screen
test -s licences/glfw3.txt -a -s LICENSE -a -s docs/windows.md
warlife() { timeout 120 wine warlife.exe "$@"; }
digest() { grep -o 'digest [0-9a-f]*'; }

"$root/tests/systems/digests.sh" reference,cpu,gl wine warlife.exe

# Each system saves the same bytes, and goes on from the other's.
mkdir 'для Linux' 'ויندوز 🙂'
for kind in wol rle mc npy csv; do outputs+=(--output "NAME/戦.$kind"); done
war=(run sparks --size 96 --generations 30 --engine cpu --rule Red=B36/S23)
warlife "${war[@]}" "${outputs[@]/NAME/для Linux}" >/dev/null 2>&1
"$linux" "${war[@]}" "${outputs[@]/NAME/ויندوز 🙂}" >/dev/null 2>&1
for kind in rle mc npy csv; do cmp "для Linux/戦.$kind" "ויندوز 🙂/戦.$kind"; done
later=$("$linux" run 'для Linux/戦.wol' --generations 20 2>&1 | digest)
[ "$(warlife run 'ויندوز 🙂\戦.wol' --generations 20 2>&1 | digest)" = "$later" ]
[ "$(warlife run - --generations 20 <'ויندوز 🙂/戦.wol' 2>&1 | digest)" = "$later" ]

# Ctrl-C saves and ends with 130; a kill leaves a whole checkpoint and no other file.
mkdir long
stop_with() {
  set -m
  wine warlife.exe run "$2" --generations 1e12 --checkpoint long/night.wol --checkpoint-every 0.01s >/dev/null 2>&1 &
  set +m
  eventually test long/night.wol -nt long/start
  kill "-$1" $!
  status=0
  wait $! 2>/dev/null || status=$?
}
"$linux" run --size 96 --generations 0 --output long/night.wol >/dev/null 2>&1
for signal in INT KILL; do
  touch long/start
  stop_with $signal long/night.wol
  [ $signal = KILL ] || [ "$status" -eq 130 ]
  "$linux" run long/night.wol --generations 1 >/dev/null 2>&1
  [ $signal = KILL ] || [ "$(ls -A long)" = $'night.wol\nstart' ]
done

refuses() { [[ $(warlife "${@:2}" 2>&1 || true) == *"$1"* ]]; }
refuses 'of memory' run life --size 16000000
refuses 'needs ffmpeg' run --size 8 --output a.mp4
refuses 'would be replaced' run --size 8 --output e.csv --measures E.CSV
warlife run 'scenarios\imm*.toml' --size 64 >/dev/null 2>&1
warlife run "$root/scenarios/war.toml" --size 64 >/dev/null 2>&1 # a path, and no option

# The window: started as Explorer does, and then at twice the scale, on gl.
find_window() { window=$(xdotool search --onlyvisible --name ' - warlife$'); }
show() {
  window=
  wine start /wait warlife-viewer.exe "${@:2}" &
  viewer=$!
  eventually find_window
  xdotool windowmove "$window" 0 0 windowfocus "$window"
  await "$1"
}
x86_64-w64-mingw32-objdump -p warlife-viewer.exe | grep 'Subsystem.*Windows GUI' >/dev/null
show 'spirals - running'
quit

# It goes on drawing while its title bar is held. In a desktop of Wine's own, Wine moves windows as Windows does.
wine explorer /desktop=own,1400x1000 warlife-viewer.exe --window 800x600 &
viewer=$!
see 450 40 171a22
xdotool mousemove 450 14 mousedown 1 sleep 0.3 mousemove 470 100 sleep 0.3 mousemove 450 214
see 450 240 171a22
has_changed() { [ "$(pixel 200 450)" != "$1" ]; }
for _ in 1 2 3; do eventually has_changed "$(pixel 200 450)"; done
xdotool mouseup 1
quit

wine reg add 'HKCU\Control Panel\Desktop' /v LogPixels /t REG_DWORD /d 192 /f >/dev/null
restart_wine
echo "size = 64
faction = [{name = '赤', colour = '#ff0000'}]" >'赤.toml'
show 'generation 0' '赤.toml' --at 32,32 --zoom 40 --engine gl
key d
click 936 674
xdotool mousemove 100 800
see 936 674 ff0000
key ctrl+a ctrl+c
eventually has_copied 'o!'
save one.rle
key ctrl+q
closed
grep -qx '32[$]32bo!' one.rle
grep -qF '赤.toml' "$WINEPREFIX"/drive_c/users/*/AppData/Roaming/warlife/settings.json
echo "wine: clean"
