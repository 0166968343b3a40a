"""Runs a command on a terminal of the given width, and prints what it shows, with "ESC" for that character."""

import os
import pty
import sys

os.environ["COLUMNS"] = sys.argv[1]
child, terminal = pty.fork()
if child == 0:
    os.execvp(sys.argv[2], sys.argv[2:])
shown = b""
try:
    while piece := os.read(terminal, 4096):
        shown += piece
except OSError:
    pass
for line in shown.decode().split("\r\n"):
    print(line.rpartition("\r\x1b[K")[2].replace("\x1b", "ESC"))
sys.exit(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]))
