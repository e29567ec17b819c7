#!/bin/sh
# Build .venv on Python 3.10, the newest that Rasa runs on: from the PATH, from pyenv, or fetched.
set -eu
pinned_uv=$(grep '^uv==' constraints.txt)
fetched="${XDG_CACHE_HOME:-$HOME/.cache}/rasa-intent-personality"

if PYENV_VERSION=3.10 python3.10 -m venv .venv 2>/dev/null; then
    :
elif command -v micromamba >/dev/null; then
    micromamba create --yes --quiet --prefix "$fetched/python" --channel conda-forge python=3.10
    "$fetched/python/bin/python" -m venv .venv
else
    python3 -m pip install --quiet --upgrade --target "$fetched/uv" "$pinned_uv"
    "$fetched/uv/bin/uv" venv --seed --allow-existing --python 3.10 .venv ||
        { echo "Python 3.10 was not found and could not be fetched. Install it, then run make again." >&2; exit 1; }
fi
.venv/bin/python -m pip install --quiet "$pinned_uv"
