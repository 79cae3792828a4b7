#!/bin/sh
# Starts the Python that has boardbench's libraries. report.py and its siblings run through this.

environment=$(dirname "$0")/../build-env
if [ -n "${PYTHON:-}" ]; then
  exec "$PYTHON" "$@"
elif [ -x "$environment/bin/python" ]; then
  exec "$environment/bin/python" "$@"
elif [ -e /etc/debian_version ]; then
  # Debian's Python packages belong to this interpreter, which need not be the first on the PATH.
  exec /usr/bin/python3 "$@"
else
  exec python3 "$@"
fi
