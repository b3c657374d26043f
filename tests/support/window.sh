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
  rm -f screen/controls
  WARLIFE_CONTROLS=$PWD/screen/controls warlife "${@:2}" &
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

# The viewer lists its controls by name. `shows NAME` sets left, top, width and height to those of the first so named.
shows() {
  local name
  while read -r left top width height name; do [ "$name" = "$1" ] && return; done <screen/controls
  return 1
}

hides() { ! shows "$1"; }

# find_spot NAME [PERCENT]: waits for the control, and sets `spot` to its middle, or to that far across it.
find_spot() {
  eventually shows "$1"
  spot=($((left + width * ${2:-50} / 100)) $((top + height / 2)))
}

# press NAME [BUTTON]
press() {
  find_spot "$1"
  click "${spot[@]}" "${2:-1}"
}

# find_cell X Y: sets `spot` to the middle of a cell of the map, in a viewer opened with --at 32,32 --zoom 20.
find_cell() {
  find_spot map
  spot=($((spot[0] + 20 * ($1 - 32))) $((spot[1] + 20 * ($2 - 32))))
}

click_cell() { find_cell "$1" "$2" && click "${spot[@]}"; }
has_cell() { find_cell "$1" "$2" && has_pixel "${spot[@]}" "$3"; }
see_cell() { find_cell "$1" "$2" && see "${spot[@]}" "$3"; }

# drag_cells X Y X Y
drag_cells() {
  find_cell "$1" "$2"
  local from=("${spot[@]}")
  find_cell "$3" "$4"
  drag "${from[@]}" "${spot[@]}"
}

# Takes the pointer, and the mark of its tool, off the middle of the map.
point_away() { find_spot map 10 && xdotool mousemove "${spot[@]}"; }

# place X Y...: clicks cells of the duel.
place() {
  while [ $# -gt 0 ]; do
    find_spot 'first cell'
    click $((spot[0] + width * $1)) $((spot[1] + height * $2))
    shift 2
  done
}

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
