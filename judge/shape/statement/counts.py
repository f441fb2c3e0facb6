"""Bounds that tell of a count by what it counts: "There are at most 500 rows"."""

import re
from collections.abc import Iterator
from contextlib import suppress

from judge.shape.statement.amounts import AT_MOST
from judge.shape.statement.formulas import UnreadableError
from judge.shape.statement.marking import NAME
from judge.shape.statement.sentence import Choice, Sentence, Vocabulary

NOUN = r"(?:test )?(?P<noun>[a-z]{3,}s)\b"
ARE_THE_NUMBER = r"(?: \([^()]*\))?[ ,:—(-]+(?:(?!and )\w+ ){0,2}the numbers? of"
COUNTED = (
    rf"@(?P<name>\w+) and @\w+{ARE_THE_NUMBER} {NOUN}",
    rf"and @(?P<name>\w+){ARE_THE_NUMBER} \w+ and (?:(?:the number )?of )?{NOUN}",
    rf"(?<!and )@(?P<name>\w+){ARE_THE_NUMBER} {NOUN}",
    rf"number of {NOUN},? @(?P<name>\w+)",
    rf"@(?P<name>\w+) {NOUN}",
)
OF_A_PART = r"\b(?:each|every|per|if|can|may)\b"  # "Each team has at most 3 players"


def limits(known: Vocabulary) -> Iterator[Choice]:
    texts = known.statement.own + known.statement.story
    counters = _counters(" ".join(texts), known)
    for text in texts:
        sentence = Sentence(text, known)
        if sentence.says(OF_A_PART) or re.search(NAME, text):
            continue
        for match in re.finditer(rf"(?i)(?:{AT_MOST}) ", text):
            formula = sentence.formula_at(match.end())
            while (most := formula.attempt()) is not None and (noun := formula.take(f" {NOUN}")):
                if noun[1] in counters:
                    with suppress(UnreadableError):
                        yield from sentence.compared(counters[noun[1]], "<=", most)
                formula.take(" and ")


def _counters(text: str, known: Vocabulary) -> dict[str, str]:
    """The field that counts each noun."""
    counters: dict[str, str] = {}
    for match in (match for pattern in COUNTED for match in re.finditer(pattern, text)):
        for field in known.names.get(match["name"], ()):
            if field not in known.texts and field not in known.columns:
                counters.setdefault(match["noun"], field)
    return counters
