#!/usr/bin/env bash
# Runs the GL engine's tests on Zink; the slow ones only with --all.
# usage: tests/engine/gl/zink.sh BUILD_FOLDER [--all]
set -euo pipefail
export GALLIUM_DRIVER=zink LIBGL_ALWAYS_SOFTWARE=1
# Mesa's software Vulkan keeps some memory to the end, which the sanitizer would report.
LSAN_OPTIONS=suppressions=$(realpath "$(dirname "$0")/zink_leaks.txt")
export LSAN_OPTIONS
"$1/warlife" devices | grep zink || {
  echo "Zink does not start; on Debian it needs mesa-vulkan-drivers." >&2
  exit 1
}

# With this on, which is Mesa's choice for software Vulkan, loose uniforms go stale.
digest() { "$1/warlife" run life --size 300x200 --generations 3 --engine "$2" | grep -o 'digest.*'; }
for inlining in true false; do
  [ "$(ZINK_INLINE_UNIFORMS=$inlining digest "$1" gl)" = "$(digest "$1" reference)" ]
done

# Left out: tests that need no device, and the one that needs a window's context.
left_out='GlShaders.*:GlContext.*:GlSpeedometer.*:GlShape.Suits*:GlShape.IsNarrow*'
if [ "${2:-}" != --all ]; then
  left_out+=':*/gl_software_shape:GlShape.*:*AtEveryDepth*:*Renumbering*'
  left_out+=':*TuneThemselves*:*MostFactions*:*EverySoundWorld:Shortcuts.*'
fi
"$1/warlife_tests" --gtest_brief=1 --gtest_filter="Gl*:*/gl_*:*OnGl*-$left_out"
