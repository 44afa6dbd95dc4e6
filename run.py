#!/usr/bin/env python3
"""Sets up `.venv` when that is needed, and runs `keezen ARGS` in it. Without arguments it serves.

Any Python must be able to read this file, so that an old one can say what is wrong.
"""

import sys

TOO_OLD = """Keezen needs Python 3.11 or newer; this is Python {0}.{1}.
Keezen heeft Python 3.11 of nieuwer nodig; dit is Python {0}.{1}.
https://www.python.org/downloads/"""

if __name__ == "__main__":
    if sys.version_info < (3, 11):
        sys.exit(TOO_OLD.format(*sys.version_info))

    from keezen_site.bootstrap import main

    sys.exit(main(sys.argv[1:]))
