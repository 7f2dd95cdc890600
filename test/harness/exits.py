"""Runs a command, which must exit with the given status: exits.py STATUS COMMAND..."""

import subprocess
import sys

if (status := subprocess.run(sys.argv[2:], check=False).returncode) != int(sys.argv[1]):
    sys.exit(f"FAILED: exit status {status}, expected {sys.argv[1]}")
