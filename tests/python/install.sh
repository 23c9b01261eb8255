#!/usr/bin/env bash
# install.sh PYTHON BUILD FOLDER: a new environment with the wheel of that build, and with PYTHON's other packages.
set -euo pipefail

"$1" -m venv --clear --without-pip --system-site-packages "$3"
"$1" -B "$(dirname "${BASH_SOURCE[0]}")/../../tools/make_wheel.py" "$2" "$3/dist"
"$3/bin/python" -m pip install --quiet --no-index --force-reinstall --no-deps "$3"/dist/gamec-*.whl
