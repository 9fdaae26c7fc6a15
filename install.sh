#!/bin/sh
# Installs OpenHarness from this checkout into an environment of its own. With --demo, also runs the demo.
set -eu

source_folder=$(cd "$(dirname "$0")" && pwd)
environment=${OPENHARNESS_HOME:-${XDG_DATA_HOME:-$HOME/.local/share}/openharness}/venv
bin_folder=${OPENHARNESS_BIN:-$HOME/.local/bin}

fail() {
  echo "error: $1" >&2
  exit "${2:-1}"
}

case ${1-} in
  '' | --demo) ;;
  *) fail "usage: ./install.sh [--demo]" 2 ;;
esac
command -v git >/dev/null || fail "git was not found; install git 2.39 or newer"

python=
for candidate in ${PYTHON:+"$PYTHON"} python3 python python3.14 python3.13 python3.12 python3.11; do
  if "$candidate" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
    python=$candidate
    break
  fi
done
[ -n "$python" ] || fail "Python 3.11 or newer was not found; install it, or set PYTHON to its path"

echo "Installing into $environment"
"$python" -m venv --clear "$environment" || fail "could not make an environment; on Debian and Ubuntu, install python3-venv"
scripts=$environment/bin
[ -d "$scripts" ] || scripts=$environment/Scripts
"$scripts/python" -m pip install --quiet --disable-pip-version-check "$source_folder"

link=$bin_folder/openharness
if [ -e "$link" ] && [ "$(readlink "$link" || true)" != "$scripts/openharness" ]; then
  echo "$link is another program and was left alone. Run $scripts/openharness instead."
else
  mkdir -p "$bin_folder"
  ln -sf "$scripts/openharness" "$link"
  echo "Installed $link"
  case :$PATH: in
    *:"$bin_folder":*) ;;
    *) echo "Add it to your PATH: export PATH=\"$bin_folder:\$PATH\"" ;;
  esac
fi

if [ "${1-}" = --demo ]; then
  exec "$scripts/openharness" demo
fi
