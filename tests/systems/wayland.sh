#!/usr/bin/env bash
# Drives the viewer under weston, which shows its screen in a window of Xvfb. GLFW_LIBRARY is a GLFW of 3.4 or later.
# usage: wayland.sh PROGRAM GLFW_LIBRARY
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)
program=$(realpath "$1")
glfw=$(realpath "$2")
scratch=$(mktemp -d)
cd "$scratch"
SCREEN=2560x1600
# shellcheck source=tests/support/window.sh
source "$root/tests/support/window.sh"
trap 'kill ${compositor:-} 2>/dev/null || true; close_screen; rm -r "$scratch"' EXIT
mkdir -m 700 runtime
export XDG_RUNTIME_DIR=$scratch/runtime WAYLAND_DISPLAY=weston
echo "size = 1024
faction = [{name = 'Red', colour = '#ff0000'}]" >red.toml

# What the viewer asks of the compositor is in its log.
has_title() { grep set_title requests | tail -n 1 | grep -qF "$1"; }

# start SCALE ARGUMENT...: the kiosk shell gives the viewer the whole screen, of 1280 x 800 at that scale.
start() {
  weston --backend=x11-backend.so --use-pixman --shell=kiosk-shell.so --no-config --socket=weston --width=1280 \
    --height=800 --scale="$1" --log=weston.log &
  compositor=$!
  eventually test -S runtime/weston
  eventually find_compositor
  xdotool windowmove "$window" 0 0 windowfocus "$window"
  env -u DISPLAY LD_PRELOAD="$glfw" WAYLAND_DEBUG=client "$program" "${@:2}" 2>requests &
  viewer=$!
  await generation
  grep -q 'set_app_id("warlife")' requests
}
find_compositor() { window=$(xdotool search --onlyvisible --classname weston); }

stop() {
  quit
  kill "$compositor"
  wait "$compositor" || true
}

for scale in 1 2; do
  # A click hits the cell that is drawn under it, and the panels have grown with the scale.
  start "$scale" red.toml --at 32,32 --zoom $((20 * scale))
  see $((930 * scale)) $((337 * scale)) 0e1016
  see $((954 * scale)) $((212 * scale)) ff0000
  key d
  click $((468 * scale)) $((337 * scale))
  xdotool mousemove 100 400
  see $((468 * scale)) $((337 * scale)) ff0000
  save "one$scale.wol"
  stop
  "$program" run "one$scale.wol" --generations 0 --output "one$scale.npy" >/dev/null 2>&1
  [ "$(tail -c $((1024 * 1024)) "one$scale.npy" | od -An -tu1 -j $((32 * 1024 + 32)) -N 1)" -eq 1 ]
done

# A reader takes one byte of a pattern that is larger than a pipe, and closes it. The viewer lives, and serves the next.
start 1 life --size 1024 --until 0
key ctrl+a ctrl+c
has_copied() { [[ $(timeout 5 wl-paste | head -c 200) == *"$1"* ]]; }
eventually has_copied 'x = 1024'
for _ in 1 2 3; do wl-paste 2>/dev/null | head -c 1 >/dev/null || true; done
[ "$(wl-paste | wc -c)" -gt 300000 ]
stop
echo "wayland: clean"
