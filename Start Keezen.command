#!/bin/sh
# Double-click this on macOS.
cd "$(dirname "$0")" || exit 1

for python in python3.13 python3.12 python3.11 python3; do
  if "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' >/dev/null 2>&1; then
    if command -v caffeinate >/dev/null; then
      # Keeps the Mac awake for as long as Keezen runs.
      caffeinate -i -w $$ &
    fi
    exec "$python" run.py serve --lan --open "$@"
  fi
done

echo "Keezen heeft Python 3.11 of nieuwer nodig. Installeer het van deze pagina, en start Keezen opnieuw."
echo "Keezen needs Python 3.11 or newer. Install it from this page, and start Keezen again."
echo "https://www.python.org/downloads/"
open "https://www.python.org/downloads/" 2>/dev/null
exit 1
