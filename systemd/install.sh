#!/bin/sh
# Makes a Raspberry Pi boot into Buzzbox. See `install.sh --help`, and docs/building/service.md.
set -eu
here=$(dirname "$(readlink -f "$0")")
python=/usr/bin/python3 # the one that apt's lgpio and evdev are built for

if ! "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
    echo "install.sh: $python must be 3.11 or later, as on Raspberry Pi OS from Bookworm on." >&2
    exit 2
fi
if [ ! -f "$here/installer/__main__.py" ]; then
    echo "install.sh: it needs the rest of its folder. Run the one in a clone of Buzzbox." >&2
    exit 2
fi
PYTHONPATH=$here exec "$python" -B -P -m installer "$@"
