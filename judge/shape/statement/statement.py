"""A page as sentences with their names marked."""

import re
from dataclasses import dataclass

from judge.page.sections import Page
from judge.prose.tokens import LONGEST_SECTION, LONGEST_SENTENCE, SENTENCE_END, sentences_of
from judge.shape.statement.marking import ANY_NAME, NAME, PLACEHOLDER, Marker
from judge.shape.statement.unnamed import AMOUNT, CLOSING_LINE, with_unnamed_values

# A line of a format block has only names, dots, numbers and words such as `case`.
BLOCK_LINE = re.compile(rf"(?:{ANY_NAME}|[\s.:,⋮`'\"0-9+?!-]|{PLACEHOLDER}\b|`\w+`)++")
MAY_MATTER = re.compile(r"(?i)[<>=0-9]|guarantee|assume|given|line")
FOR_SOME_TESTS = re.compile(
    r"(?i)(?<![0-9])[0-9]{1,2} ?%|\b[0-9]{1,2} (?:points|pts|marks)\b|sub-?task|test (?:set|group)"
    r"|(?:test ?cases?|tests|inputs) [0-9]+ ?- ?[0-9]+"
)
NEXT_LINE = re.compile(
    rf",? (?:followed by|(?:and )?then(?: follows?)?) (?=(?:an?|one|{AMOUNT}) (?:\w+ )?lines?\b)"
    r"|(?<!first)(?<!second)(?:,|;|,? and) "
    r"(?=(?:the )?(?i:second|third|next) (?:@\w+ )?lines? (?:contain|ha[sv]))"
)
COMMON_WORDS = re.compile(r"(?i)\b(?:the|is|are|of|and|line|each|integers?|input|contains?|all)\b")


@dataclass(frozen=True)
class Statement:
    constraints: list[str]
    given: list[str]  # What describes the input, apart from a format block.
    block: list[str]  # Each run of lines that shows the format, as one line.
    story: list[str]  # With what is said of the output.
    subtasks: list[str]  # Bounds that hold for only some of the tests.
    families: dict[str, list[str]]  # Names such as x, that stand for x1 and x2.
    is_flattened: bool
    unsure: list[str]

    @property
    def own(self) -> list[str]:
        return self.constraints + self.given

    @property
    def is_english(self) -> bool:
        prose = re.sub(NAME, "", " ".join(self.own))
        letters = sum(len(word) for word in re.findall(r"[^\W\d_]{3,}", prose))
        is_latin = len(re.findall(r"[^\x00-\x7f\W]", prose)) <= letters / 10
        return is_latin and (letters < 60 or len(COMMON_WORDS.findall(prose)) > letters / 100)


def read_statement(page: Page) -> Statement:
    unsure: list[str] = []
    raw = (page.constraints, page.input, f"{page.story}\n{page.output}", page.subtasks)
    sections = [_shortened(text, unsure) for text in raw]
    marker = Marker("\n".join(sections[:2]))
    marked = [marker.mark(text) for text in sections]
    for name in _miscased(" ".join(marked[:2])):
        marked = [re.sub(rf"@{name}\b", f"@{name.swapcase()}", text) for text in marked]
    families = _families(marked[1])
    for base in families:
        marked = [re.sub(rf"@{base}\[([0-9]+)\]", rf"@{base}\1", text) for text in marked]
    constraints, given, story, subtasks = (_sentences(text, unsure) for text in marked)
    subtasks += filter(FOR_SOME_TESTS.search, constraints + given)
    constraints = [each for each in constraints if not FOR_SOME_TESTS.search(each)]
    given, block = _without_block([each for each in given if not FOR_SOME_TESTS.search(each)])
    if not block:
        given = [part for each in given for part in _line_by_line(each)]
        given = with_unnamed_values(_with_names_told_apart(given))
    unsure = list(dict.fromkeys(unsure))
    return Statement(
        constraints, given, block, story, subtasks, families, page.is_flattened, unsure
    )


def _shortened(text: str, unsure: list[str]) -> str:
    if len(text) > LONGEST_SECTION:
        text = "\n".join(dict.fromkeys(filter(MAY_MATTER.search, SENTENCE_END.split(text))))
    if len(text) > LONGEST_SECTION:
        unsure.append("The statement is too long to read whole; keep only this problem's page")
        return f"{text[: LONGEST_SECTION // 3]}\n{text[-LONGEST_SECTION // 3 :]}"
    return text


def _sentences(text: str, unsure: list[str]) -> list[str]:
    if any(
        len(each) > LONGEST_SENTENCE and re.search("[<>]", each)
        for each in SENTENCE_END.split(text)
    ):
        unsure.append("A sentence of the statement is too long to read; break it into lines")
    return sentences_of(text)


def _line_by_line(sentence: str) -> list[str]:
    """A sentence that goes on to the next lines of the input is cut there."""
    if CLOSING_LINE.search(sentence):
        return [sentence]
    first, *others = NEXT_LINE.split(sentence)
    return [first, *(f"Then {other}" for other in others)]


def _miscased(text: str) -> set[str]:
    """Such as the n of "the next n lines", where only N is ever read."""
    amounts = re.findall(r"@([A-Za-z]) (?:lines|integers)", text)
    names = [name for name, _ in re.findall(NAME, text)]
    return {n for n in amounts if names.count(n) == amounts.count(n) and n.swapcase() in names}


def _families(given: str) -> dict[str, list[str]]:
    """Where `x_1 y_1 x_2 y_2` is all there is, x1 and x2 are names, and x stands for both."""
    families = {}
    for base in dict.fromkeys(name for name, _ in re.findall(NAME, given)):
        indexes = list(dict.fromkeys(re.findall(rf"@{base}\[([^][]*)\]", given)))
        numbers = [index for index in indexes if index.isdecimal()]
        is_list = re.search(rf"(?:\.\.\.|⋮)[\s,+<=]*(?:{ANY_NAME}\s*)*@{base}\[", given)
        has_others = set(indexes) - {*numbers, "i"} or ("i" in indexes and len(numbers) < 2)
        if numbers and not (is_list or has_others or re.search(r"@\w+\[i\] ?= ?@", given)):
            if "i" not in indexes or not re.search(r"@\w+ (?:\S+ )?(?:lines|integers)", given):
                families[base] = [base + number for number in numbers]
    return families


def _with_names_told_apart(sentences: list[str]) -> list[str]:
    """Prose may use a name again on a later line, with bounds of its own."""
    sentences, bounded = list(sentences), set[str]()
    for at in range(len(sentences)):
        names = set(re.findall(r"@([A-Za-z]+) \([^()]*@\1 ?<", sentences[at]))
        for name in names & bounded:
            sentences[at:] = [re.sub(rf"@{name}\b", f"@{name}{at}", s) for s in sentences[at:]]
        bounded |= names
    return sentences


def _without_block(sentences: list[str]) -> tuple[list[str], list[str]]:
    prose: list[str] = []
    block: list[str] = []
    is_in_block = False
    for sentence in sentences:
        if not BLOCK_LINE.fullmatch(sentence):
            prose.append(sentence)
            is_in_block = False
        elif is_in_block:
            block[-1] += f" {sentence}"
        else:
            block.append(sentence)
            is_in_block = True
    # Names that stand alone after prose with names of its own are only the forms of a query.
    starts_with_names = bool(block) and block[0].startswith("@")
    first = next((at for at, each in enumerate(sentences) if BLOCK_LINE.fullmatch(each)), 0)
    is_described = any(re.search(r"(?:contains|has) .*@", each) for each in sentences[:first])
    return (prose, block) if starts_with_names and not is_described else (sentences, [])
