"""What a page states besides its input: its title, and the settings that judging it needs."""

import re
from collections.abc import Iterator

from judge.page.headings import Kind
from judge.page.sections import Page

NUMBER = r"([0-9]{1,7}(?:[.,][0-9]{1,3})?)"
TIME = re.compile(
    r"(?i)(?:time.?limits?|時間制限|时间限制|ограничение по времени)[^0-9]{0,25}"
    rf"(?:[0-9.]+ ?s?-)?{NUMBER} ?(ms|milli|мил|s|сек|秒)"
)
# By a unit's first letter, Latin or Cyrillic.
MEGABYTES = {"k": 1 / 1024, "m": 1, "g": 1024, "\u043a": 1 / 1024, "\u043c": 1, "\u0433": 1024}
MEMORY = re.compile(
    r"(?i)(?:mem(?:ory)?.?limits?|メモリ制限|内存限制|ограничение по памяти)[^0-9]{0,25}"
    rf"{NUMBER} ?({'|'.join(MEGABYTES)})"
)
# "an absolute or relative error of at most 10^{-6}", or the same flattened to 10-6
TOLERANCE = re.compile(
    r"(?i)(?:(?:absolute|relative)[^\n]{0,30}?(?:error|difference|precision|tolerance)|誤差"
    r"|(?:accurate|correct) to within|error of (?:at most|less than|up to))[^\n]{0,160}?"
    r"(?:(?:10\^?\{?|1e) ?- ?([0-9]{1,2})|(0\.0*1)\b)"
)
SEVERAL_ANSWERS = re.compile(
    r"(?i)(?<!not )(?<!n't )(?<!never )\b(?:print|output|find|return|report|choose and print) "
    r"(?:any(?! (?:extra|other|blank|leading|trailing|space|of the letters|letter|thing))"
    r"|an arbitrary|one such|one of them)\b"
    r"|\b(?:print|output)[^.\n]{0,80}\bin (?:any|arbitrary) order"
    r"|\bany [^.\n]{0,60}(?:will|would|is|are) (?:be )?(?:accept|considered correct|do\b)"
    r"|(?:multiple|several|more than one|many) (?:\w+ ){0,3}(?:answers?|solutions?)"
    r"[^.\n]{0,50}\bany(?:one)?\b"
)
ALSO_ACCEPTED = re.compile(r"(?i)(?:also be|is also|are also) (?:accepted|considered correct)")
ANY_CASE = re.compile(
    r"(?i)\b(?:print|output)[^.\n]{0,60}\bin any (?:letter )?case|case.insensitive"
)
INTERACTIVE = re.compile(
    r"(?i)\bthis (?:is an interactive|(?:problem|task) is (?:an )?interactive)"
    "|インタラクティブな問題"
)
FILE = r"([A-Za-z0-9_][\w-]{0,40}\.(?:%s|txt))\b"
FILES = {
    "input_file": re.compile(
        r"(?im)(?:input[^\n]{0,12}\(file |^input(?: file)?:?\s*)" + FILE % "in"
    ),
    "output_file": re.compile(
        r"(?im)(?:output[^\n]{0,12}\(file |^output(?: file)?:?\s*)" + FILE % "out"
    ),
}
# Each finds a title in one site's style.
TITLES = (
    # A - Tea, B2. Tea
    r"(?m)^ *((?:[A-Z][0-9]?|Ex)(?: -|\.) \S.{0,70}?)(?: +Editorial)?(?: +/)? *$",
    r"(?m)^ *Problem ([A-Z0-9]{1,2}[.:] \S.{0,70})$",
    r'with the exercise "([^"\n]{1,70})"',
    r"(?im)^ *(\S.{0,70})\n+(?:task\n|submit\n|results\n|statistics\n|tests\n)* *time.?limit",
)
WORDY = re.compile(
    r"(?i)\W*(?!time.?limit|memory.?limit|score|a contribution by|approved by)[^\W\d]"
)
LONGEST_TITLE = 8  # Words.
CODE_LINE = re.compile(
    r"[;{}]\s*$|^\s*(?:def|import|from|for|while|return|#include)\b.*[:(>\w]$|\w ?= ?\S|\w\("
)
TELLS_OF_INPUT = re.compile(
    r"(?i)\b(?:first|only|single|each|next|one) line|\binput (?:is|contains|consists)"
)


def is_statement(page: Page, text: str) -> bool:
    lines = [line for line in text.split("\n") if line.strip()]
    kinds = {part.kind for part in page.parts}
    has_sections = len(kinds & {Kind.INPUT, Kind.OUTPUT, Kind.CONSTRAINTS, Kind.INTERACTION}) > 1
    has_samples = bool(kinds & {Kind.SAMPLE_INPUT, Kind.SAMPLE_TABLE})
    code = sum(1 for line in lines if CODE_LINE.search(line[:200]) and len(line.split()) < 12)
    if code > len(lines) / 2 and not (has_sections and has_samples):
        return False
    return has_sections or has_samples or bool(TELLS_OF_INPUT.search(text))


def title_of(page: Page) -> str:
    """ "" if it shows none."""
    top = "\n".join(page.parts[0].lines)[:5000]
    for pattern in TITLES:
        found = [match for match in re.finditer(pattern, top) if not match[1].endswith((".", ","))]
        if found:
            # A menu may list the other problems. This one's title is the last before its limits.
            limits = TIME.search(top)
            before = [match for match in found if limits and match.start() < limits.start()]
            return (before[-1] if before else found[0])[1].strip()
    return ""


def first_words(page: Page) -> str:
    """Something to name a puzzle by, where its page has no title."""
    lines = [line.split() for part in page.parts for line in part.lines if WORDY.match(line)]
    words = lines[0] if lines else []
    return " ".join(words if len(words) <= LONGEST_TITLE else words[:4])


def settings_of(page: Page, text: str) -> dict[str, object]:
    return dict(_settings(page, text))


def _settings(page: Page, text: str) -> Iterator[tuple[str, object]]:
    if (match := TIME.search(text)) and (seconds := float(match[1].replace(",", "."))):
        yield "time_limit", seconds / 1000 if match[2].lower()[0] in "mм" else seconds
    if (match := MEMORY.search(text)) and (
        size := float(re.sub(",(?=...)", "", match[1]).replace(",", "."))
    ):
        yield "memory_limit", round(size * MEGABYTES[match[2].lower()], 3)
    told = f"{page.output}\n{page.story}"
    if match := TOLERANCE.search(f"{told}\n{page.constraints}"):
        yield "tolerance", float(match[2] or f"1e-{match[1]}")
    elif SEVERAL_ANSWERS.search(ANY_CASE.sub("", told)) or ALSO_ACCEPTED.search(text):
        yield "any_answer", True
    if ANY_CASE.search(page.output):
        yield "ignore_case", True
    if INTERACTIVE.search(text) or any(part.kind is Kind.INTERACTION for part in page.parts):
        yield "interactive", True
    for key, pattern in FILES.items():
        if match := pattern.search(text):
            yield key, match[1]
