"""Undo the typesetting of a statement, whether it was copied from a browser, is TeX or was typed.

The result spells formulas one way: `a_{i}`, `10^{9}`, `<=`, `*`, `...`. Where the text told where
its formulas are, they stand between dollar signs.
"""

import re
import unicodedata
from typing import NamedTuple

ZERO_WIDTH = "\u200b"
LONGEST_TEXT, LONGEST_SECTION = 40_000, 6000  # Characters. The rest is not read.
LONGEST_FORMULA = 150  # Lines of a KaTeX formula's first copy.
SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹"
SUBSCRIPTS = "₀₁₂₃₄₅₆₇₈₉ᵢⱼₙₘₖ"
SIGNS = {
    "<=": "≤ ≦ ⩽ \\le \\leq \\leqq \\leqslant",
    ">=": "≥ ≧ ⩾ \\ge \\geq \\geqq \\geqslant",
    "!=": "≠ \\ne \\neq",
    "<": "\\lt",
    ">": "\\gt",
    "*": "\u00d7 ⋅ · \u2217 \\times \\cdot",
    "-": "\u2212 \u2013",
    "...": "… ⋯ ⋮ \\dots \\ldots \\cdots \\vdots \\dotsc \\dotsb",
    "∈": "\\in",
    "∑": "\\sum",
    "|": "\u2223 \\vert \\lvert \\rvert \\mid",
    "⟨": "\\{ \\lbrace",  # A brace that is printed, unlike one that groups.
    "⟩": "\\} \\rbrace",
    " ": "\\quad \\qquad \\; \\: \\! ~",
    "": "\\left \\right \\displaystyle \\limits \\rm \\big \\bigl \\bigr \\Big",
    "min": "\\min",
    "max": "\\max",
    "%": "\\bmod \\mod",
}
SPELLINGS = {spelling: sign for sign, spellings in SIGNS.items() for spelling in spellings.split()}
SPELLING = re.compile(r"\\[a-zA-Z]+|\\.|[^\x00-\x7f]|~")
HEADING = r"(?im)^[ #*]*(?:{})[ :*]*(?:copy)?$"
CONSTRAINTS = HEADING.format("constraints?|limits|制約")
INPUT = (
    HEADING.format("input(?: format| specification)?|入力") + r"(?!\s*(?:standard input|stdin)$)"
)
OTHER = HEADING.format(
    r"output(?: format| specification)?|sample.{0,20}|examples?|notes?|scoring|出力|入力例.*"
)


class Statement(NamedTuple):
    constraints: str
    input: str
    has_dollars: bool
    is_flattened: bool  # MathJax's copy has 105 for 10^5, and ai for a_i.


def untypeset(text: str) -> Statement:
    text = text[:LONGEST_TEXT]
    text = re.sub(f"[{SUPERSCRIPTS}]+", r"^{\g<0>}", text)
    text = re.sub(f"[{SUBSCRIPTS}]+", r"_{\g<0>}", text)
    text = re.sub("(?<=[0-9])(?:[\u2009\u202f]|\\\\,|\\{,\\})(?=[0-9]{3})", "", text)
    text = unicodedata.normalize("NFKC", text)
    text = re.sub(r"\\\(|\\\)|\$\$+|</?var>", "$", text)
    is_tex = text.count("$") > 1
    if not is_tex:
        text = _from_katex(text + "\n")
    text = re.sub("\\s*[\ue000-\uf8ff\u0338]\\s*=|\\\\not *=", "≠", text)
    is_flattened = not (is_tex or "^" in text or "_" in text or "<=" in text)
    has_dollars = text.count("$") > 1
    if is_flattened:  # MathJax breaks the line after each formula.
        text = re.sub(r"(?<=\S)\n(?=[ ).,;:-]|th)", "$", text)
        text = re.sub(r"\b([A-Za-z])(i,?j|i,[12mn](?![≤<]))\b", _as_two_subscripts, text)
    text = _plain_tex(text)
    constraints, given = (_section(text, heading) for heading in (CONSTRAINTS, INPUT))
    if not given:
        given = re.split(CONSTRAINTS + "|" + OTHER.removeprefix("(?im)"), text)[0]
    return Statement(
        constraints[:LONGEST_SECTION], given[:LONGEST_SECTION], has_dollars, is_flattened
    )


def _section(text: str, heading: str) -> str:
    parts = re.split(heading, text, maxsplit=1)
    ends = "|".join(each.removeprefix("(?im)") for each in (CONSTRAINTS, INPUT, OTHER))
    return re.split("(?im)" + ends, parts[1], maxsplit=1)[0] if len(parts) > 1 else ""


def _from_katex(text: str) -> str:
    """KaTeX gives each formula twice, the first time a symbol a line. Keep the second."""
    lines, at = text.split("\n"), 0
    kept: list[str] = []
    while at < len(lines):
        if found := _second_copy(lines, at):
            at, formula, lines[found[0]] = found
            glue = "\n" if not kept or not kept[-1].strip("\n") or kept[-1].endswith(".\n") else ""
            before = kept.pop().removesuffix("\n") + glue if kept else ""
            kept += [before, f"${_scripts(formula)}$"]
        else:
            kept.append(lines[at] + "\n")
            at += 1
    return _scripts("".join(kept))


def _symbols(text: str) -> str:
    return re.sub("[\\s\u200b\u2061\u0338\ue000-\uf8ff]", "", text.replace("≠", "=")).replace(
        "\u2223", "|"
    )


def _second_copy(lines: list[str], start: int) -> tuple[int, str, str] | None:
    """If a first copy starts here: the line where the second ends, its text, and the rest."""
    first = ""
    if not _symbols(lines[start]):
        return None
    for end in range(start + 1, min(len(lines), start + LONGEST_FORMULA)):
        symbol = lines[end - 1]
        if not symbol or (" " in symbol.strip() and len(symbol) > 25) or symbol[1:].endswith(" "):
            return None
        first += _symbols(symbol)
        if first and lines[end] and (found := _same_symbols(first, lines, end)):
            return found
    return None


def _same_symbols(first: str, lines: list[str], start: int) -> tuple[int, str, str] | None:
    """A fraction's parts change places in the second copy, so only their multiset is compared."""
    wanted, formula = list(first), ""
    for at in range(start, len(lines)):
        for column, char in enumerate(lines[at]):
            if (symbol := _symbols(char)) and symbol not in wanted:
                return None
            formula += char
            if symbol:
                wanted.remove(symbol)
            if not wanted:
                return _with_its_closings(lines, at, formula, lines[at][column + 1 :])
        formula += "\n"
    return None


def _with_its_closings(lines: list[str], at: int, formula: str, rest: str) -> tuple[int, str, str]:
    """A subscript ends with a line that holds a zero-width space, and any script with a space."""
    while not rest.strip(" ") and at + 1 < len(lines) and "\n" in formula:
        following = lines[at + 1]
        if following.startswith(ZERO_WIDTH):
            formula, rest = f"{formula}{rest}\n{ZERO_WIDTH}", following[1:]
        elif following.startswith(" ") and not formula.endswith("\n "):
            formula, rest = f"{formula}\n ", following[1:]
        else:
            break
        at += 1
    return at, formula, rest


def _scripts(text: str) -> str:
    """Subscripts, superscripts and fractions as KaTeX lays them out, from the innermost."""
    text = re.sub("\n?[\ue000-\uf8ff]\\s*=", "≠", text)
    part, end = f"([^\n{ZERO_WIDTH}]*[^\\s{ZERO_WIDTH}]) ?", f"\n{ZERO_WIDTH}(?:\n ?|$)"
    forms = (
        (f"(?<=[A-Za-z∑]) \n{part}(?<! )\n{part}{end}", r"_{\1}^{\2}"),
        (f"(?<=[A-Za-z∑]) \n{part}{end}", r"_{\1}"),
        (f"(?<![A-Za-z∑]) \n{part}(?<! )\n{part}{end}", r"((\2)/(\1))"),
        (f"(?<=[A-Za-z0-9)]) \n{part}(?<! )\n(?: |$)", r"^{\1}"),
    )
    for _ in range(3):
        for pattern, written in forms:
            text = re.sub(pattern, written, text)
    return text.replace(ZERO_WIDTH, "")


def _plain_tex(text: str) -> str:
    text = re.sub(r"\\[hv]space\{[^}]*\}", " ", text)
    text = re.sub(r"\\(?:texttt|tt|mathtt|verb) *\{([^{}]*)\}", r"`\1`", text)
    text = re.sub(r"\\(?:math[a-z]+|text[a-z]*|operatorname) *\{([^{}]*)\}", r"\1", text)
    text = re.sub(r"\{\\rm ([^{}]*)\}", r"\1", text)
    for _ in range(2):
        text = re.sub(r"\\[dt]?frac *\{([^{}]*)\} *\{([^{}]*)\}", r"((\1)/(\2))", text)
    text = re.sub(r"\\[, ]", " ", text)
    text = SPELLING.sub(lambda match: SPELLINGS.get(match[0], match[0]), text)
    text = re.sub(
        r"(?<=[\w}∑]) *([_^]) *(?:\{((?:[^{}]|\{[^{}]*\})*)\}|(-?[0-9]+|\w))", r"\1{\2\3}", text
    )
    text = re.sub(r"(?<=\w)\[([^][]{1,8})\](?:\[([^][]{1,8})\])?", _as_subscript, text)
    text = re.sub(
        r"(?<![0-9,_{])[0-9]{1,3}(?:,000)+(?![0-9])", lambda m: m[0].replace(",", ""), text
    )
    return re.sub(r"(?<=[0-9]) (?=000\b)", "", text.replace("**", "^").replace("==", "="))


def _as_two_subscripts(match: re.Match[str]) -> str:
    return f"{match[1]}_{{{match[2][0]},{match[2][-1]}}}"


def _as_subscript(match: re.Match[str]) -> str:
    return f"_{{{','.join(filter(None, match.groups()))}}}"
