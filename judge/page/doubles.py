"""A browser may copy a formula twice: as it is drawn, and as it is told to a screen reader."""

import re
import unicodedata

LONGEST_FORMULA = 150  # Symbols.
LONGEST_SYMBOL = 25  # Characters. A word inside a formula is one symbol.
INVISIBLE = re.compile("[\\s\u200b\u2061-\u2064\u0338\ue000-\uf8ff]")
ITALIC = re.compile("[\U0001d400-\U0001d7ff\u210e]")
LONE_RELATION = re.compile(r"(?m)^[≤<≥>≠]$")
# 1≤n≤1051≤n≤105, or the same with its TeX between the two.
RUN_TOGETHER = re.compile(r"(?<![\w≤<])([^\s≤<]{1,20}[≤<]\S{1,40}?)([^\n≤]{0,90}?)\1(?![\d≤<])")
DOUBLED_NAME = re.compile(r"\b([A-Za-z])\1\1?\b")


def is_told_by_symbols(text: str) -> bool:
    """Whether some copies have a line for each symbol."""
    return bool(LONE_RELATION.search(text) or re.search(rf"(?m)^{ITALIC.pattern}$", text))


def is_told_first(text: str) -> bool:
    """KaTeX puts the symbols before the drawn formula, and MathJax after it."""
    lines = text.split("\n")
    return len("".join(without_leading(lines))) <= len("".join(without_trailing(lines)))


def _symbols(text: str) -> str:
    plain = unicodedata.normalize("NFKC", text.replace("≠", "="))
    return INVISIBLE.sub("", plain).replace("\u2223", "|")


def _is_symbol(line: str) -> bool:
    return 0 < len(line) <= LONGEST_SYMBOL


def without_leading(lines: list[str]) -> list[str]:
    lines, symbols = list(lines), [*map(_symbols, lines)]
    kept, at = [], 0
    while at < len(lines):
        if (drawn := _drawn_copy(lines, symbols, at)) is not None:
            _restore_unequal(lines, at, drawn.start)
            kept += lines[drawn.start : drawn.stop]
            at = drawn.stop
        else:
            kept.append(lines[at])
            at += 1
    return kept


def drawn_copy(lines: list[str], start: int) -> range | None:
    return _drawn_copy(lines, [*map(_symbols, lines)], start)


def _drawn_copy(lines: list[str], symbols: list[str], start: int) -> range | None:
    """The lines of the drawn formula, if its symbols start here."""
    told = ""
    for end in range(start + 1, min(len(lines), start + LONGEST_FORMULA)):
        if len(lines[end - 1]) > LONGEST_SYMBOL or not symbols[start]:
            return None
        told += symbols[end - 1]
        if symbols[end][:1] not in told or ITALIC.match(lines[end]) or not symbols[end]:
            continue
        drawn, stop = "", end
        while len(drawn) < len(told) and stop < len(lines):
            drawn, stop = drawn + symbols[stop], stop + 1
        # A fraction's parts change places, so only the symbols count, and not their order.
        if sorted(drawn[: len(told)]) == sorted(told):
            return range(end, stop)
    return None


def _restore_unequal(lines: list[str], start: int, drawn: int) -> None:
    """The stroke of a drawn ≠ is a private character, which an editor may have dropped."""
    signs = re.findall("[=≠]", "".join(lines[start:drawn]))
    at = drawn
    while "≠" in signs and at < len(lines):
        lines[at] = re.sub("[=≠]", lambda sign: signs.pop(0) if signs else sign[0], lines[at])
        at += 1


def without_trailing(lines: list[str]) -> list[str]:
    kept, at = [], 0
    while at < len(lines):
        kept.append(lines[at])
        drawn, told, at = _symbols(lines[at]), "", at + 1
        for end in range(at, min(len(lines), at + LONGEST_FORMULA)):
            told += _symbols(lines[end])
            if not _is_symbol(lines[end]) or told not in drawn:
                break
            if drawn.endswith(told):
                at = end + 1
    return kept


def is_run_together(text: str) -> bool:
    return any(not between or "\\" in between for _, between in RUN_TOGETHER.findall(text))


def without_run_together(text: str) -> str:
    def once(match: re.Match[str]) -> str:
        if "\\" in match[2]:
            return match[2]
        return match[0] if match[2] else match[1]

    return DOUBLED_NAME.sub(r"\1", RUN_TOGETHER.sub(once, text))
