#!/usr/bin/env python
"""Runs the `keezen` commands, and Django's own, in a checkout."""

import sys

from keezen_site.cli import main

if __name__ == "__main__":
    sys.exit(main())
