#!/usr/bin/env bash
# On Debian, cross-compiles the three programs for Windows, optimised, and leaves them in
# build/windows/winnow-windows and in a .zip of that name. It installs the packages that it needs.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

cmake/install-packages.sh windows
cmake --preset windows
cmake --build --preset windows
echo "Copy $PWD/build/windows/winnow-windows.zip to Windows, and unpack it there."
