"""Bytes to text, for files that seldom say how they are encoded."""

import codecs
import re

from impactbook.corpus.messages import quoted, warn
from impactbook.errors import ImpactbookError

_SAMPLE = 200_000
_BYTE_ORDER_MARKS = {  # UTF-32's begins with UTF-16's, so it comes first
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_OTHER_ENCODINGS = ["cp1250", "cp1251", "cp1253", "cp1254", "cp932", "cp949", "cp950", "gb18030"]
_CONTROL = re.compile("[\x00-\x08\x0e-\x19\x1b]")
_NOT_ASCII = re.compile("[^\x00-\x7f]")
# What the wrong one-byte encoding makes of Western text: a rare sign, a capital after a small
# letter, a Mac's quotation marks and dash turned into letters, or a run of accents and signs.
_IMPLAUSIBLE = re.compile(
    "[^\x00-\x7fÀ-ÖØ-öø-ÿŠšŒœ‘’“”„–—…•\xa0\xad£€¢¥§°±×·µ¹²³¼½¾†‰«»©®™ﬁﬂ≤≥≈]"
    "|(?<=[a-z])[À-ÖØ-ÞŠŒ]|[ÐÒÔÕ]|Ó(?![a-z])|(?<=[À-ÿ]{2})[À-ÿ]|(?<=[¡-¿])[¡-ÿ]|(?<=[À-ÿ])[¡-º]"
)


def decode(data: bytes, encoding: str | None, name: str) -> str:
    """The text of the file called `name`, with LF line endings and no byte-order mark."""
    text = _decode_as(data, encoding) if encoding else _detect(data, name)
    sample = text[:_SAMPLE]
    if _is_binary(sample):
        raise ImpactbookError("it is not text, or it needs another --encoding")
    if "\r" in text:
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    return text.lstrip("\ufeff").removesuffix("\x1a")  # old Windows tools end a file with Ctrl-Z


def _is_binary(text: str) -> bool:
    """Text copied out of a PDF has the odd control character, so a few are allowed."""
    return len(_CONTROL.findall(text)) > min(2, len(text) // 10) + len(text) // 25


def _decode_as(data: bytes, encoding: str) -> str:
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise ImpactbookError(
            f"line {line} is not valid {encoding}; name the right encoding with --encoding"
        ) from None
    except (LookupError, ValueError):
        raise ImpactbookError(
            f"--encoding {quoted(encoding)} is not a known encoding; try utf-8 or cp1252"
        ) from None


def _detect(data: bytes, name: str) -> str:
    for mark, encoding in _BYTE_ORDER_MARKS.items():
        if data.startswith(mark):
            return _decode_as(data, encoding)
    head = data[:_SAMPLE]
    even, odd = head[::2].count(0), head[1::2].count(0)
    if max(even, odd) > len(head) / 4 > 10 * min(even, odd):
        return _decode_as(data, "utf-16-be" if even > odd else "utf-16-le")
    try:
        return data.decode("utf-8")
    except UnicodeDecodeError:
        if _is_binary(head.decode("latin-1")):
            raise ImpactbookError("it is not text, a workbook or a Parquet file") from None
    return _decode_legacy(data, name)


def _decode_legacy(data: bytes, name: str) -> str:
    """Excel's two Western encodings. Statistical detectors confuse them on English text."""
    as_utf8 = data.decode("utf-8", "replace")
    broken = as_utf8.count("\ufffd")
    valid = len(as_utf8) - len(as_utf8.encode("ascii", "ignore")) - broken
    if valid >= broken or data.startswith(codecs.BOM_UTF8):
        line = data.count(b"\n", 0, len(as_utf8[: as_utf8.index("\ufffd")].encode())) + 1
        raise ImpactbookError(
            f"it looks like UTF-8, but line {line} is cut off or in another encoding; "
            "mend that line, or name the encoding with --encoding"
        )
    texts = {encoding: data.decode(encoding, "replace") for encoding in ("cp1252", "mac-roman")}
    best = min(texts, key=lambda encoding: _implausible_share(texts[encoding]))
    # A few odd signs cannot move a measure, whichever encoding they are in.
    if (broken > 3 and _implausible_share(texts[best]) > 0.25) or "\ufffd" in texts[best]:
        from charset_normalizer import from_bytes

        guess = from_bytes(data, cp_isolation=_OTHER_ENCODINGS).best()
        raise ImpactbookError(
            "its encoding is unclear; save it as UTF-8, or name the encoding, "
            f"as in --encoding {guess.encoding if guess else 'cp1252'}"
        )
    warn(f"{name} is not UTF-8, so it was read as {best}; --encoding names another")
    return texts[best]


def _implausible_share(text: str) -> float:
    start = first.start() if (first := _NOT_ASCII.search(text)) else 0
    sample = text[max(start - 1, 0) : start + _SAMPLE]
    return len(_IMPLAUSIBLE.findall(sample)) / max(len(_NOT_ASCII.findall(sample)), 1)
