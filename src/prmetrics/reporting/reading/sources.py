"""Turn a file's bytes into text, and refuse a file that is too large."""

import gzip
import io
import os
import re
import zlib

import chardet

from ...inputs.messages import log
from .tables import NAME_ENCODING

MOST_LINES = 50_000_000
MOST_BYTES = 4_000_000_000  # of text, once unpacked
LONGEST_LINE = 4_000_000  # bytes, which hold a million characters in any encoding
FORMATS = "Save it as CSV, TSV, JSON Lines, Parquet or xlsx."
_ENCODINGS = ["utf-8", "utf-8-sig", "cp1252"]
_ENCODINGS += [f"utf-{bits}{end}" for bits in (16, 32) for end in ("", "-le", "-be")]
BATCH = 10_000  # rows, between one word of progress and the next


def too_large(path: str, limit: str = "") -> ValueError:
    limit = limit or f"{MOST_LINES:,} lines or {MOST_BYTES / 1e9:g} GB of text"
    return ValueError(
        f"{path} is too large: the limit is {limit}. Keep only the columns that you need, or "
        "count the rows by score and label and pass the counts with --count."
    )


def _content(path: str, packed: bool) -> bytes:
    """The file's bytes, unpacked. One that is past a limit is refused as soon as that shows."""
    content = io.BytesIO()
    lines = 0
    unfinished = 0  # bytes of the line that the last block ended in
    with open(path, "rb") as raw, gzip.open(raw) if packed else raw as file:
        while block := file.read(LONGEST_LINE):
            end = b"\n" if b"\n" in block else b"\r"
            if unfinished + len(block.partition(end)[0]) > LONGEST_LINE:
                raise ValueError(f"{path} has a line of over {LONGEST_LINE:,} bytes. {FORMATS}")
            content.write(block)
            if end in block:
                unfinished = 0
            unfinished += len(block.rpartition(end)[2])
            lines += block.count(end)
            share = raw.tell() / os.path.getsize(path)
            # A gzip file does not state its size. Stop if it is on course for twice the limit.
            most_so_far = MOST_BYTES * min(1, max(1 / 20, 2 * share))
            if lines > MOST_LINES or content.tell() > most_so_far:
                raise too_large(path)
            log.info("Loaded %d MB", content.tell() / 1e6)
    return content.getvalue()


def text_of(path: str, packed: bool, encoding: str | None) -> bytes:
    """The file's text in UTF-8, with a line feed after every line."""
    try:
        content = _content(path, packed)
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise ValueError(f"{path} is a damaged gzip file: {error}.") from error
    if encoding is None:
        # The only accent may be in the last line, so every byte is looked at.
        found = chardet.detect(content, include_encodings=_ENCODINGS, max_bytes=len(content) + 1)
        encoding = found["encoding"] or "utf-8"
    try:
        decoded = content.decode(encoding)
    except UnicodeError:
        raise ValueError(f"{path} is not text in {encoding}. {NAME_ENCODING} {FORMATS}") from None
    # Each of several joined files may have a byte-order mark.
    text = decoded.replace("\ufeff", "").encode().replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    if re.match(rb"\s*+```", text):  # It was pasted from Markdown. Blank lines keep the numbering.
        text = re.sub(rb"(?m)^ *```\w* *$", b"", text)
    if not text.endswith(b"\n"):
        text += b"\n"
    if b"\0" in text:
        line = text.count(b"\n", 0, text.index(0)) + 1
        raise ValueError(f"{path} is not a text file: line {line} has a NUL byte. {FORMATS}")
    if text.count(b"\n") > MOST_LINES:
        raise too_large(path)
    return text
