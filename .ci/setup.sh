# shellcheck shell=bash
# The set-up that render.sh and tests/run.sh share. They set `root` and source this file.
venv="${root:?}/.venv"

has() {
  for program in "$@"; do command -v "$program" >/dev/null && return; done
  return 1
}

fail() {
  printf '%s\n' "$@" >&2
  exit 1
}

# install_system WHAT APT DNF PACMAN BREW: the packages' names for each package manager.
install_system() {
  local line answer="" sudo="sudo "
  [ "$(id -u)" != 0 ] || sudo=""
  if has apt-get; then
    line="${sudo}apt-get update && ${sudo}apt-get install -y $2"
  elif has dnf; then
    line="${sudo}dnf install -y $3"
  elif has pacman; then
    line="${sudo}pacman -S --needed --noconfirm $4"
  elif has brew; then
    line="brew install $5" sudo=""
  else
    fail "Please install $1, then run this again."
  fi
  if [ -n "$sudo" ]; then
    if [ -t 0 ] && has sudo; then
      read -r -p "lossanim needs $1. Run '$line'? [y/N] " answer
    fi
    [[ $answer == [yY]* ]] || fail "lossanim needs $1. Run this, then try again:" "  $line"
  fi
  echo "Installing $1" >&2
  DEBIAN_FRONTEND=noninteractive bash -c "$line" >&2
}

find_python() {
  for python in ${PYTHON:-python3 python3.13 python3.12 python3.11}; do
    "$python" -c 'import sys; sys.exit(not (3, 11) <= sys.version_info < (3, 14))' 2>/dev/null && return
  done
  fail "lossanim needs Python 3.11, 3.12 or 3.13. Install one, or name it in PYTHON."
}

can_build() {
  has cc && pkg-config --exists cairo pangocairo 2>/dev/null && "$python" -c '
import ensurepip, os, sys, sysconfig
sys.exit(not os.path.exists(sysconfig.get_path("include") + "/Python.h"))' 2>/dev/null
}

# set_up EXTRAS: a virtual environment with the locked versions, unless it is there already.
set_up() {
  local python wanted stamp="$venv/installed$1"
  wanted="$root $(cat "$root/pyproject.toml" "$root/requirements.lock" | cksum)"
  [ "$(cat "$stamp" 2>/dev/null)" != "$wanted" ] || return 0
  find_python
  can_build || install_system "a C compiler and the Cairo, Pango and Python headers" \
    "build-essential pkg-config libcairo2-dev libpango1.0-dev python3-dev python3-venv" \
    "gcc pkgconf cairo-devel pango-devel python3-devel" \
    "base-devel cairo pango" \
    "pkg-config cairo pango"
  echo "Installing lossanim into $venv; this takes a minute or two" >&2
  "$venv/bin/python" -m pip --version >/dev/null 2>&1 || "$python" -m venv --clear "$venv"
  "$venv/bin/python" -m pip install --quiet --disable-pip-version-check \
    --constraint "$root/requirements.lock" --editable "$root$1" >&2
  "$venv/bin/python" -m compileall -q "$root/lossanim" "$root/scenes" # pip skips an editable project
  echo "$wanted" | tee "$stamp" >"$venv/installed"
}
