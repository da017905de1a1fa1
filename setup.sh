#!/bin/sh
# Sets browser-lookup up in .venv and tries it. Needs no sudo.
#   ./setup.sh [QUESTION] [--install]    see ./setup.sh --help
#   ./setup.sh test [PYTEST OPTIONS]
set -eu
cd "$(dirname "$0")"

for python in .venv/bin/python python3 python3.14 python3.13 python3.12 python3.11 python; do
    if "$python" bootstrap.py --suits 2>/dev/null; then
        exec "$python" bootstrap.py "$@"
    fi
done

PATH="$PATH:$HOME/.local/bin:$PWD/.uv"
if ! command -v uv >/dev/null; then
    echo "Fetching uv, which brings its own Python."
    installer=https://astral.sh/uv/install.sh
    { curl -LsSf "$installer" || wget -qO- "$installer"; } | UV_UNMANAGED_INSTALL="$PWD/.uv" sh
    [ -x .uv/uv ] || {
        echo "Could not fetch uv. Install uv or Python 3.13, and run this again." >&2
        exit 1
    }
fi
exec uv run --no-project --managed-python --python 3.13 bootstrap.py "$@"
