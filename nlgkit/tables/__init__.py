"""Reading users' tables."""

import attrs


@attrs.frozen
class Layout:
    """What a domain expects of a spreadsheet."""
