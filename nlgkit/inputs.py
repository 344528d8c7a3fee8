"""What a reader is given: a file, gzipped or not and in any usual encoding, or data already in memory."""

import codecs
import gzip
import io
import json
import os
import re
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import IO, Any, Self, cast

import attrs

from nlgkit.errors import InputError, note

_HEAD_BYTES = 1 << 16
_OTHER_SCRIPTS = ["cp1251", "cp1253", "cp1255", "cp1256", "cp932", "gbk", "cp949", "cp950"]
_MARKS = [
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
]


@attrs.frozen
class Input:
    """A file (`path`) or data in memory (`data`: a mapping, a list of them, or a DataFrame)."""

    name: str
    path: Path | None = None
    data: Any = attrs.field(default=None, repr=False, eq=False)

    @classmethod
    def of(cls, given: object) -> Self:
        if isinstance(given, str | os.PathLike):
            return cls(str(given), Path(given))
        return cls("<data>", data=list(given) if isinstance(given, Iterator | tuple) else given)

    @property
    def stem(self) -> str:
        """The file's name without its folder or endings: the start of its tables' ids."""
        return "data" if self.path is None else Path(self.path.name.removesuffix(".gz")).stem

    @cached_property
    def _piped(self) -> bytes | None:
        """A pipe can be read only once, and readers look at a file before they read it."""
        return None if self.path is None or self.path.is_file() else self.path.read_bytes()

    @contextmanager
    def open(self) -> Iterator[IO[bytes]]:
        """The file's bytes, decompressed."""
        if self.path is None:
            raise InputError(f"{self.name}: expected a file, not data in memory.")
        try:
            with self.path.open("rb") if self._piped is None else io.BytesIO(self._piped) as file:
                zipped = file.read(2) == b"\x1f\x8b"
                file.seek(0)
                yield cast(IO[bytes], gzip.GzipFile(fileobj=file)) if zipped else file
        except (gzip.BadGzipFile, EOFError, zlib.error) as error:
            raise InputError(f"{self.name}: the gzip file is damaged or cut short.") from error
        except OSError as error:
            raise InputError(f"{self.name}: cannot be read: {error.strerror or error}.") from error

    @cached_property
    def _start(self) -> bytes:
        with self.open() as file:
            return file.read(_HEAD_BYTES)

    @cached_property
    def head(self) -> str:
        """How the input begins, for recognising its format. Data in memory appears as the JSON of its first item."""
        if self.path is not None:
            return self._start.decode(_unicode_encoding(self._start), errors="replace")
        first = self.data[0] if isinstance(self.data, list) and self.data else self.data
        return json.dumps(dict(first), default=str, skipkeys=True) if isinstance(first, Mapping) else ""

    @property
    def is_workbook(self) -> bool:
        """Whether the file is a zip archive, as xlsx and ods are, or in the container of the older xls."""
        return self.path is not None and self._start.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0"))

    def text(self) -> str:
        """The whole file, with its line ends as "\\n"."""
        with self.open() as file:
            return _decode(file.read(), self.name).replace("\r\n", "\n").replace("\r", "\n")

    def json_items(self) -> Iterator[Any]:
        """The items of a JSON list, the lines of JSON Lines (as they are read), or a lone JSON value."""
        if self.path is None:
            yield from self.data if isinstance(self.data, list) else [self.data]
        elif _unicode_encoding(self._start).startswith("utf-8") and _is_json_lines(self.head):
            with self.open() as file:
                for number, line in enumerate(file, 1):
                    yield from self._parse(_decode(line, self.name), number)
        else:
            for value in self._parse(self.text(), 1):
                yield from value if isinstance(value, list) else [value]

    def _parse(self, text: str, first_line: int) -> Iterator[Any]:
        """The JSON values that follow one another in `text`."""
        decoder, position, text = json.JSONDecoder(), 0, text.rstrip()
        while position < len(text):
            if text[position].isspace():
                position += 1
                continue
            try:
                value, position = decoder.raw_decode(text, position)
            except json.JSONDecodeError as error:
                place = f"{self.name}, line {first_line + error.lineno - 1}, column {error.colno}"
                raise InputError(f"{place}: not valid JSON: {error.msg.removesuffix(' at')}.") from error
            except (RecursionError, ValueError) as error:
                raise InputError(f"{self.name}: the JSON is nested too deeply, or has too long a number.") from error
            yield value


def _is_json_lines(head: str) -> bool:
    line = head.lstrip().partition("\n")[0].rstrip()
    return line.startswith("{") and line.endswith("}") and line.count("{") == line.count("}")


def _unicode_encoding(start: bytes) -> str:
    for mark, encoding in _MARKS:
        if start.startswith(mark):
            return encoding
    if start[:200].count(0) > len(start[:200]) / 3:
        return "utf-16-be" if start[0] == 0 else "utf-16-le"
    return "utf-8"


def _decode(content: bytes, name: str) -> str:
    try:
        return content.decode(_unicode_encoding(content))
    except UnicodeDecodeError as error:
        if b"\0" not in content:
            import charset_normalizer

            # Guesses are poor on tables, which have few words. Western words are mostly plain letters.
            likely = _OTHER_SCRIPTS if re.search(rb"(?<![A-Za-z\x80-\xff])[\x80-\xff]{4}", content) else ["cp1252"]
            guesses = charset_normalizer.from_bytes(content, cp_isolation=likely, threshold=1.0)
            if best := guesses.best() or charset_normalizer.from_bytes(content).best():
                note(f"{name}: not UTF-8, so read as {best.encoding}.")
                return str(best)
        raise InputError(f"{name}: not text in any known encoding. Save it as UTF-8.") from error
