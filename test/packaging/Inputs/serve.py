"""Serves a folder on the loopback interface while a command runs, with the address in GITHUB_SERVER_URL."""

import functools
import http.server
import os
import subprocess
import sys
import threading

handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory=sys.argv[1])
server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler)
threading.Thread(target=server.serve_forever, daemon=True).start()
env = {**os.environ, "GITHUB_SERVER_URL": f"http://127.0.0.1:{server.server_port}", "no_proxy": "127.0.0.1"}
sys.exit(subprocess.run(sys.argv[2:], env=env).returncode)
