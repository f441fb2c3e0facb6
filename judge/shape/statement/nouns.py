"""What a statement calls its values: "n cows", "the price p", "k — the number of days"."""

import re
from collections.abc import Iterable, Iterator, Sequence

from judge.shape.statement.marking import ANY_NAME, NAME

NAMES = rf"{ANY_NAME}(?:(?:,? and |, ?| )(?:\.\.\.,? ?)?{ANY_NAME})*"
BRACKETS = r"(?: ?\((?:[^()]|\([^()]*\))*\))?"
DESCRIBED = re.compile(
    rf"(?P<names>{NAMES}){BRACKETS}"
    r"(?:,? (?:which )?(?:is|are|denot\w+|represent\w+|indicat\w+|giving)"
    r"| ?(?:—|--?|:|,|\())? ?(?=the |number of )(?P<text>[^;()]*)"
)
CALLED = re.compile(
    rf"(?P<text>(?:[A-Za-z-]+ ){{0,4}}[A-Za-z]+),? (?P<names>{NAMES})(?! [a-z]+s\b)"
)
COUNTING = re.compile(
    r"@(?P<name>\w+) (?P<text>(?:(?!and |or |is |of )[a-z-]+ ){0,2}?[a-z]{3,}s)\b"
)
COUNTED = re.compile(r"(?:numbers?|amount|count|quantity) of (?P<text>(?:[a-z-]+ ?){1,3})")
LITTLE_WORDS = frozenset(
    """a an the of in on for to and or with is are be each every all any both these those this that
    its their they them it which given such other input line lines contains contain has have first
    second third next one two three single i-th respectively by at as there denotes
    consists""".split()
)


def stems(words: Iterable[str]) -> list[str]:
    """Of the words that tell one value from another."""
    kept = (word.lower() for word in words if word.lower() not in LITTLE_WORDS)
    return [
        re.sub(r"(?:(?<=[sxh])es|ies|y|(?<!s)s|e)$", "", re.sub("(?<=[^sxhi]e)s$", "", w))
        for w in kept
    ]


class Nouns:
    """The statement's names, by the stem of each noun. The earlier sentence counts."""

    def __init__(self, sentences: Sequence[str]) -> None:
        self.values: dict[str, list[str]] = {}
        self.counts: dict[str, str] = {}  # The name that says how many of them there are.
        for sentence in sentences:
            for names, text in _descriptions(sentence):
                if counted := COUNTED.search(text):
                    self._note_count(names[0], counted["text"])
                else:
                    for stem in stems(re.findall(r"(?<![@\w])[A-Za-z-]+", text)):
                        self.values.setdefault(stem, names)
        for match in (match for sentence in sentences for match in COUNTING.finditer(sentence)):
            self._note_count(match["name"], match["text"])

    def _note_count(self, name: str, text: str) -> None:
        for stem in stems(re.split(r" (?:in|of|that|on|for|to)\b", text)[0].split()):
            self.counts.setdefault(stem, name)


def _descriptions(sentence: str) -> Iterator[tuple[list[str], str]]:
    """Several names and as many descriptions go together in their order."""
    for match in DESCRIBED.finditer(sentence):
        names, parts = _names_in(match["names"]), re.split(r",? and |, ", match["text"])
        parts = [part for part in parts if part.strip(" .") != "respectively"]
        if len(names) > 1 and len(parts) >= len(names):
            for name, part in zip(names, parts, strict=False):
                is_elided = COUNTED.search(parts[0]) and not part.startswith("the ")
                yield [name], f"number of {part.removeprefix('of ')}" if is_elided else part
        else:
            yield names, parts[0]
    for match in CALLED.finditer(sentence):
        text = match["text"]
        yield (
            _names_in(match["names"]),
            text if COUNTED.search(text) else re.split(r"\b(?:the|an?|and) ", text)[-1],
        )


def _names_in(text: str) -> list[str]:
    return list(dict.fromkeys(name for name, _ in re.findall(NAME, text)))
