"""Runs a command with a terminal as its output, and prints what it wrote there."""

import os
import pty
import sys

os.environ["TERM"] = "xterm"
os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
sys.exit(os.waitstatus_to_exitcode(pty.spawn(sys.argv[1:])))
