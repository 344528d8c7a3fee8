"""Self-contained HTML pages."""

from nlgkit.report.texts import texts_page

__all__ = ["texts_page"]
