#!/bin/sh
# Sets browser-lookup up in .venv and tries it. Needs no sudo.
#   ./setup.sh [QUESTION] [--install]    see ./setup.sh --help
#   ./setup.sh test [PYTEST OPTIONS]
set -eu
cd "$(dirname "$0")"

python=.venv/bin/python
package=.
if [ "${1:-}" = test ]; then package='.[test]'; fi

# Debian's Python lacks ensurepip until python3-venv is installed, which would need sudo.
find_python() {
    for name in python3 python3.14 python3.13 python3.12 python3.11 python; do
        if "$name" -c 'import sys, ensurepip; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
            echo "$name"
            return
        fi
    done
    return 1
}

fetch_uv() {
    echo "Fetching uv, which brings its own Python."
    installer=https://astral.sh/uv/install.sh
    { curl -LsSf "$installer" || wget -qO- "$installer"; } | UV_UNMANAGED_INSTALL="$PWD/.uv" sh
    [ -x .uv/uv ] || {
        echo "Could not fetch uv. Install uv or Python 3.11 or later, and run this again." >&2
        exit 1
    }
}

echo "Installing into $PWD/.venv"
PATH="$PATH:$HOME/.local/bin:$PWD/.uv"
if ! command -v uv >/dev/null && found=$(find_python); then
    "$python" -m pip --version >/dev/null 2>&1 || "$found" -m venv --clear .venv
    "$python" -m pip install --quiet --disable-pip-version-check --editable "$package"
else
    command -v uv >/dev/null || fetch_uv
    "$python" -c '' 2>/dev/null || uv venv --quiet --clear --python '>=3.11' .venv
    uv pip install --quiet --compile-bytecode --python "$python" --editable "$package"
fi

if [ "${1:-}" = test ]; then
    shift
    "$python" -m browser_lookup setup --browser-only
    exec "$python" -m pytest --numprocesses auto --maxprocesses 4 --dist loadfile "$@"
fi
exec "$python" -m browser_lookup setup "$@"
