"""The post-editing page, and the store of what people did in it. From Python: `nlgkit.review.serving`."""

from pathlib import Path

STORE = Path("review.db")
USUAL_PORT = 8350
