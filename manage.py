#!/usr/bin/env python
"""The same as the `svodka` command."""

from digest.cli import main

if __name__ == "__main__":
    main()
