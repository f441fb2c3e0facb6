"""Put a guess together: the layout, the statement's rules, then what the stored inputs suggest."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from judge.shape.expressions import names_in
from judge.shape.guess.draft import Draft
from judge.shape.guess.naming import Named, best_layout
from judge.shape.guess.observing import Observer
from judge.shape.guess.structure import Structure, StructureSearch
from judge.shape.layout import ShapeError
from judge.shape.rules.base import Shape
from judge.shape.scopes import Scopes
from judge.shape.statement import alphabets
from judge.shape.statement.marking import marked
from judge.shape.statement.phrases import Phrases
from judge.shape.statement.sentence import Vocabulary
from judge.shape.statement.slots import find_slots, sentences, with_numbered_names
from judge.shape.statement.typeset import untypeset

MOST_SENTENCES, MOST_SLOTS = 100, 30
LINES_LEARNT_FROM, MOST_LEARNT_FROM = 400, 8
SAYS_NOTHING = re.compile(r"(?i)(are|is)( all)? (an? )?(integers?|numbers?)\.?$|整数|denotes the")
SOUNDS_LIKE_A_RULE = re.compile(r"(?i)[<>]|!=|guarantee")


class Guess(NamedTuple):
    shape: Shape
    has_stated_bounds: bool


class NoFitError(Exception):
    def __init__(self, case: str, line: int, problem: str) -> None:
        super().__init__(f"line {line}: {problem}")
        self.case = case


def guess(inputs: dict[str, str], statement: str) -> Guess:
    """`inputs` are the stored ones by name, and there is at least one."""
    typeset = untypeset(statement)
    constraints, given, families = with_numbered_names(*marked(typeset))
    slots = find_slots(constraints, given)[:MOST_SLOTS]
    # Each sentence, with whether it is listed as a constraint.
    lines = dict.fromkeys(sentences(constraints), True) | dict.fromkeys(sentences(given), False)
    lines = dict(list(lines.items())[:MOST_SENTENCES])
    learnt_from = _smallest(inputs)
    while True:
        named = best_layout(_structures(learnt_from), slots, f"{given}\n{constraints}")
        vocabulary = _vocabulary(named, families, typeset.is_flattened)
        draft = Draft(named.layout, list(_type_lines(named, vocabulary, list(lines))))
        if (misfit := _first_misfit(draft, inputs)) is None:
            break
        if misfit.case in learnt_from or len(learnt_from) > 2 * MOST_LEARNT_FROM:
            raise misfit
        learnt_from[misfit.case] = inputs[misfit.case]
    doubted = _take_statement(draft, vocabulary, lines)
    Observer(draft, named.names.values(), doubted).observe()
    return Guess(draft.finish(), bool(draft.stated))


def _smallest(inputs: dict[str, str]) -> dict[str, str]:
    chosen: dict[str, str] = {}
    lines = 0
    for name in sorted(inputs, key=lambda name: len(inputs[name]))[:MOST_LEARNT_FROM]:
        lines += inputs[name].count("\n") + 1
        if lines <= LINES_LEARNT_FROM or not chosen:
            chosen[name] = inputs[name]
    return chosen


def _structures(inputs: dict[str, str]) -> list[Structure]:
    """A blank line may be an empty list, or only there for the eye."""
    with_blanks = [[*map(str.split, text.strip().split("\n"))] for text in inputs.values()]
    without = [[*filter(None, rows)] for rows in with_blanks]
    for rows in (with_blanks, without) if with_blanks != without else (without,):
        if found := (search := StructureSearch(rows)).run():
            return found
    stops = dict(zip(inputs, search.furthest, strict=True))
    name = max(stops, key=lambda name: stops[name].rows_left)
    numbers = [n for n, line in enumerate(inputs[name].split("\n"), 1) if line.strip()]
    line = numbers[min(stops[name].at, len(numbers) - 1)]
    raise NoFitError(name, line, "nothing before it explains this line and those after it")


def _first_misfit(draft: Draft, inputs: dict[str, str]) -> NoFitError | None:
    for name, text in inputs.items():
        try:
            draft.read(text)
        except ShapeError as error:
            return NoFitError(name, error.line, error.problem)
    return None


def _vocabulary(named: Named, families: dict[str, list[str]], is_flattened: bool) -> Vocabulary:
    names = {theirs: [ours] for theirs, ours in named.names.items()}
    for base, members in families.items():
        if ours := [named.names[member] for member in members if member in named.names]:
            names[base] = ours
    scopes = Scopes(named.layout)
    counts = frozenset().union(*map(names_in, scopes.sizes))
    texts = {
        name
        for name, words in named.words.items()
        if name not in counts and alphabets.is_text(words, name in named.texts, bool(names))
    }
    return Vocabulary(scopes, names, texts, is_flattened)


def _type_lines(named: Named, vocabulary: Vocabulary, lines: list[str]) -> Iterator[str]:
    spoken_of = {line: vocabulary.texts.intersection(vocabulary.fields_in(line)) for line in lines}
    for name, words in named.words.items():
        if name in vocabulary.texts:
            # A sentence about letters that names no string is about them all.
            general = [s for s in lines if not spoken_of[s] and re.search("string|letter|char", s)]
            own = [line for line in lines if name in spoken_of[line]]
            yield alphabets.type_rule(name, words, own + general)
        elif places := alphabets.decimals(words):
            yield f"decimals({name}, {places})"


def _take_statement(draft: Draft, vocabulary: Vocabulary, lines: dict[str, bool]) -> set[str]:
    """Returns the fields that some unused constraint may be about."""
    subjects: Sequence[str] = ()
    doubted: set[str] = set()
    for line, is_constraint in lines.items():
        sentence = Phrases(line, vocabulary, subjects)
        subjects, choices = sentence.subjects, sentence.choices()
        refused = [choice for choice in choices if not draft.take_stated(choice)]
        gives_letters = vocabulary.texts.intersection(subjects) and alphabets.letters_in(line)
        gives_words = any(draft.bare.types[field].options for field in sentence.fields)
        is_unread = not (choices or gives_letters or gives_words or SAYS_NOTHING.search(line))
        matters = is_constraint or SOUNDS_LIKE_A_RULE.search(line)
        if matters and (refused or is_unread or sentence.is_partly_unread):
            draft.unused.append(line.replace("@", "")[:200])
            doubted.update(sentence.fields or draft.bare.types)
    return doubted
