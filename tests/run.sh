#!/usr/bin/env bash
# Sets lossanim and its test tools up, the first time, and runs the tests. Arguments go to pytest.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
# shellcheck source=.ci/setup.sh
source "$root/.ci/setup.sh"

set_up "[dev]"
if [ -z "${LOSSANIM_CHROMIUM:-}" ] && ! has chromium chromium-browser google-chrome; then
  install_system "Chromium, to test the lesson page" chromium chromium chromium "--cask chromium"
fi
if ! pkg-config --exists openh264; then
  install_system "OpenH264, a second video decoder" libopenh264-dev openh264-devel openh264 openh264
fi
cd "$root"
exec "$venv/bin/pytest" --numprocesses auto --maxprocesses 4 --dist loadfile "$@"
