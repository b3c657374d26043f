# shellcheck shell=bash
# What the end-to-end tests drive the real window with. Nothing here is timed: each step waits for what it expects,
# and the test fails if that does not come.
set -euo pipefail
export XDG_CONFIG_HOME=$PWD/config
# Fontconfig and Mesa's GLX keep memory to the end, and Mesa is unloaded by then, so it cannot be excused by name.
export ASAN_OPTIONS=detect_leaks=0
mkdir screen
mkfifo screen/number
Xvfb -displayfd 3 -screen 0 "${SCREEN:-1280x800}x24" -fbdir screen -noreset -nolisten tcp 3>screen/number 2>screen/log &
server=$!
viewer=
close_screen() {
  kill ${viewer:+"$viewer"} "$server" 2>/dev/null || true
  wait
}
trap close_screen EXIT
read -r number <screen/number
export DISPLAY=:$number

eventually() {
  local try
  for ((try = 0; try < 800; try++)); do
    "$@" 2>/dev/null && return
    sleep 0.05
  done
  echo "never came true: $*; the title is $(xdotool getwindowname "$window")" >&2
  exit 1
}

find_window() { window=$(xdotool search --onlyvisible --classname warlife); }
has_title() { [[ $(xdotool getwindowname "$window") == *"$1"* ]]; }
await() { eventually has_title "$1"; }

# open TITLE ARGUMENT...: starts warlife, and waits for that title.
open() {
  window=
  warlife "${@:2}" &
  viewer=$!
  eventually find_window
  xdotool windowmove "$window" 0 0 windowfocus "$window"
  await "$1"
}

closed() {
  wait "$viewer"
  viewer=
}

# end_by SIGNAL: prints the exit status, unless that is 0.
end_by() {
  kill -"$1" "$viewer"
  wait "$viewer" 2>/dev/null || echo "$?"
  viewer=
}

quit() {
  xdotool key ctrl+q
  closed
}

# The server keeps the screen in a file: a header, a colour map, and then blue, green, red and a spare byte a pixel.
header_number() { od -An -tu4 --endian=big -j "$1" -N 4 screen/Xvfb_screen0; }
pixel() {
  local start=$(($(header_number 0) + 12 * $(header_number 76) + $2 * $(header_number 48) + 4 * $1))
  od -An -tx4 --endian=little -j $start -N 4 screen/Xvfb_screen0 | cut -c 4-9
}
has_pixel() { [ "$(pixel "$1" "$2")" = "$3" ]; }

# see X Y RRGGBB
see() { eventually has_pixel "$@"; }

key() { xdotool key "$@"; }
click() { xdotool mousemove "$1" "$2" click "${3:-1}"; }
drag() { xdotool mousemove "$1" "$2" mousedown "${5:-1}" mousemove "$3" "$4" mouseup "${5:-1}"; }

# enter KEY TEXT: a shortcut that asks for something, and the answer.
enter() {
  key "$1"
  xdotool type -- "$2"
  key Return
}

save() {
  enter "${2:-ctrl+shift+s}" "$1"
  eventually test -f "$1"
}

has_copied() { [[ $(xclip -o -selection clipboard) == *"$1"* ]]; }
