"""Open a local page in the browser once its server answers."""

import sys
import time
import urllib.request
import webbrowser

url = sys.argv[1]
for _ in range(180):
    try:
        urllib.request.urlopen(url, timeout=5).close()
    except OSError:
        time.sleep(1)
    else:
        print(f"The inspector is at {url}")
        webbrowser.open(url)
        break
