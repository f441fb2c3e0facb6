"""What the statement and the samples' outputs say of every right output."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import combinations

from judge import casefile
from judge.alone.evidence import Evidence
from judge.model import suggestion
from judge.page.sections import Page
from judge.process.runner import Runner
from judge.search.oracles import Objection, Oracle
from judge.search.rounds import Attempt
from judge.shape.layout import KIND, Line, ShapeError, walk
from judge.shape.reading import read
from judge.shape.rules.base import Shape

WHOLE = re.compile(r"-?[0-9]+")
NUMBER = re.compile(r"[-+]?[0-9]*\.?[0-9]+(?:[eE][-+]?[0-9]+)?")
MOST_WORDS = 6
# "modulo 998244353", "mod 10^{9}+7"
MODULUS = re.compile(
    r"(?i)(?:\bmod(?:ulo)?|divided by) \(?(?:([0-9]{4,12})\b(?! ?\+)|10\^?\{?9\}? ?\+ ?([0-9]+))"
)
ASKS = re.compile(r"(?i)find|print|output|count|compute|answer|how many")
HAS_FRACTIONS = re.compile(r"(?i)decimal|\berror\b|\breal\b|precision|fraction|probabilit")
HAS_ANY_TEXT = re.compile(r"(?i)\b(?:strings?|names?|characters?|letters?|words?|grid)\b")
HAS_SEVERAL = re.compile(
    r"(?i)\b(?:lines|each|every|all|separated|spaces?|format|sequence|array|list|permutation|grid"
    r"|order|integers|numbers|values|then|followed|next|second|following|queries|cases)\b|\.\.\."
)
MAY_BE_EMPTY = re.compile(r"(?i)\b(?:empty|nothing|blank)\b")
IS_FOR_EACH = re.compile(r"(?i)\bfor (?:each|every)\b|\blines\b")
HAS_FORMS = re.compile(r"(?i)\b(?:then|next|second|followed|following|format|after)\b")


class OutputRule(Oracle):
    """A rule that the statement does not bear out is only seen in the samples, and is doubted."""

    is_stated = False

    def problem(self, given: bytes, output: str) -> str:
        """ "" if the output obeys it."""
        raise NotImplementedError

    def accepts(self, runner: Runner, attempts: Sequence[Attempt]) -> Iterator[bool]:
        return (not self._problem_in(attempt) for attempt in attempts)

    def objection(self, runner: Runner, attempt: Attempt) -> Objection | None:
        if not (problem := self._problem_in(attempt)):
            return None
        doubts = () if self.is_stated else (f"Only the samples suggest that {self.checks}.",)
        return Objection(problem, doubts=doubts)

    def _problem_in(self, attempt: Attempt) -> str:
        return self.problem(attempt.round.text, casefile.as_text(attempt.output))


def _quoted(word: str) -> str:
    return f'"{word[:30]}..."' if len(word) > 30 else f'"{word}"'


class Words(OutputRule):
    name = "words"

    def __init__(self, seen: set[str], stated: set[str], ignores_case: bool) -> None:
        self.seen, self.is_stated = seen, bool(stated)
        self.fold = str.lower if ignores_case else str
        self.allowed = set(map(self.fold, seen | stated))
        self.checks = "it prints only numbers"
        if seen:
            self.checks = f"its words are known ones, such as {', '.join(sorted(seen))}"

    def problem(self, given: bytes, output: str) -> str:
        for word in output.split():
            if not NUMBER.fullmatch(word) and self.fold(word) not in self.allowed:
                advice = suggestion(word, self.seen)
                # With no statement, a new word may just be an answer that no sample shows.
                if self.is_stated or advice or not word.isalpha() or word in ("None", "inf", "nan"):
                    kind = "word that the puzzle prints" if self.seen else "number"
                    return f"{_quoted(word)} is no {kind}{advice}"
        return ""


class WholeNumbers(OutputRule):
    name, checks = "whole", "its numbers are whole"

    def __init__(self, is_stated: bool) -> None:
        self.is_stated = is_stated

    def problem(self, given: bytes, output: str) -> str:
        for word in output.split():
            if not WHOLE.fullmatch(word) and NUMBER.fullmatch(word):
                return f"{_quoted(word)} is a float, where a whole number is wanted"
        return ""


class Remainders(OutputRule):
    """From 0 up, but for a stated -1."""

    name = "modulus"

    def __init__(self, modulus: int, has_minus_one: bool, is_stated: bool) -> None:
        self.modulus, self.least, self.is_stated = modulus, -1 if has_minus_one else 0, is_stated
        self.checks = f"its numbers are remainders of {modulus}"

    def problem(self, given: bytes, output: str) -> str:
        for word in filter(WHOLE.fullmatch, output.split()):
            if not self.least <= float(word) < self.modulus:  # `int` refuses a very long one.
                return f"{_quoted(word)} is not taken modulo {self.modulus}"
        return ""


class NotEmpty(OutputRule):
    name, checks = "nothing", "it prints something"

    def __init__(self, is_stated: bool) -> None:
        self.is_stated = is_stated

    def problem(self, given: bytes, output: str) -> str:
        return "" if output.strip() else "it printed nothing"


class Amount(OutputRule):
    """How many lines or values. Where the samples fit several amounts, any of them will do."""

    def __init__(self, unit: str, amounts: list[str], shape: Shape | None, is_stated: bool) -> None:
        self.name, self.amounts, self.shape, self.is_stated = unit, amounts, shape, is_stated
        self.checks = f"the number of its {unit} is {amounts[0]}"

    def problem(self, given: bytes, output: str) -> str:
        count = count_of(self.name, output)
        if str(count) in self.amounts:
            return ""
        known = amounts_in(self.shape, given)
        wanted = [int(each) if each.isdecimal() else known.get(each) for each in self.amounts]
        if count in wanted or None in wanted:
            return ""
        first = self.amounts[0]
        amount = first if first.isdecimal() else f"{first} = {wanted[0]}"
        return f"the number of {self.name} printed is {count}, and should be {amount}"


def count_of(unit: str, output: str) -> int:
    return len(output.split() if unit == "values" else [*filter(str.strip, output.split("\n"))])


def amounts_in(shape: Shape | None, given: bytes) -> dict[str, int]:
    """The numbers that an output's length could be, by name."""
    amounts: dict[str, int] = {}
    if not shape:
        return amounts
    with suppress(ShapeError):
        top, *others = read(shape, casefile.as_text(given))
        for name in sorted(top.own):
            if isinstance(value := top.values[name][0], int):
                amounts |= {name: value, f"{name} - 1": value - 1, f"{name} + 1": value + 1}
                amounts[f"2 * {name}"] = 2 * value
        kinds = [kind for frame in others if frame.own == {KIND} for kind in frame.values[KIND]]
        for line in walk(shape.layout):
            if isinstance(line, Line) and len(line.forms) > 1:
                numbered = list(enumerate((str(form[0]) for form in line.forms), 1))
                for some in (*combinations(numbered, 1), *combinations(numbered, 2)):
                    name = f"that of the queries {' and '.join(start for _, start in some)}"
                    amounts[name] = sum(kinds.count(kind) for kind, _ in some)
    return amounts


def output_rules(evidence: Evidence) -> list[Oracle]:
    """Only those that every sample obeys."""
    if not evidence.samples:
        return []
    answers = [(given, casefile.as_text(answer)) for given, answer in evidence.samples]
    rules = [*_on_values(evidence, answers), *_on_length(evidence, answers)]
    return [rule for rule in rules if not any(rule.problem(*pair) for pair in answers)]


def _on_values(evidence: Evidence, answers: list[tuple[bytes, str]]) -> Iterator[OutputRule]:
    page, matching = evidence.page, evidence.puzzle.settings.comparison
    told, printed = f"{page.output}\n{page.story}", [w for _, text in answers for w in text.split()]
    words = {word for word in printed if not NUMBER.fullmatch(word)}
    stated = {*re.findall(r"\w+", told), *(word.strip("`\"'.,;") for word in told.split())}
    stated |= {word for text in re.findall(r'[`"]([^`"\n]+)[`"]', told) for word in text.split()}
    has_output = bool(page.output.strip())
    is_echo = any(word.encode() in given.split() for word in words for given, _ in answers)
    is_free = is_echo or (HAS_ANY_TEXT.search(page.output) and not _are_named(words, page.output))
    if len(words) <= MOST_WORDS and not is_free and (words <= stated or not has_output):
        is_caseless = matching.ignores_case or bool(matching.caseless_words)
        yield Words(words, stated if has_output else set(), is_caseless)
    modulus = modulus_of(page)
    if matching.tolerance is None and (modulus or not HAS_FRACTIONS.search(told)) and not is_free:
        yield WholeNumbers(has_output)
    if modulus:
        is_single = all(len(line.split()) < 2 for _, text in answers for line in text.split("\n"))
        yield Remainders(modulus, bool(re.search(r"- ?1\b", told)), is_single)


def _are_named(words: set[str], output: str) -> bool:
    return bool(words) and all(len(word) > 1 and word in output for word in words)


def modulus_of(page: Page) -> int:
    """That of the answer, or 0. In the story, it must be in a sentence that asks for something."""
    sentences = re.split(r"\n|\. ", page.story)
    asking = [each for each in sentences if ASKS.search(each)]
    if not (match := MODULUS.search("\n".join([page.output, *asking]))):
        return 0
    return int(match[1]) if match[1] else 10**9 + int(match[2])


def _on_length(evidence: Evidence, answers: list[tuple[bytes, str]]) -> Iterator[OutputRule]:
    told, shape = evidence.page.output, evidence.shape
    is_one = bool(told.strip()) and not HAS_SEVERAL.search(told)
    if shape and shape.unused:  # On an illegal input, a right solution may print any amount.
        return
    known = [amounts_in(shape, given) for given, _ in answers]
    has_queries = any(name.startswith("that") for name in known[0])
    if not (MAY_BE_EMPTY.search(f"{told}\n{evidence.page.story}") or has_queries):
        yield NotEmpty(is_one)
    elif MAY_BE_EMPTY.search(told):
        return
    for unit in ("values", "lines"):
        counts = [count_of(unit, text) for _, text in answers]
        fits = [name for name in known[0] if [each.get(name) for each in known] == counts]
        is_steady, is_varied = len(set(counts)) == 1, len(set(counts)) > 1
        is_numbers = all(NUMBER.fullmatch(word) for _, text in answers for word in text.split())
        named = [
            n for n in fits if re.search(rf"\b{re.escape(n)} (?:[\w-]+ )?(?:lines|integers)", told)
        ]
        if is_steady and is_one and not has_queries and (is_numbers or unit == "lines"):
            yield Amount(unit, [str(counts[0]), *fits], shape, counts[0] == 1)
        elif fits and unit == "lines" and IS_FOR_EACH.search(told) and not HAS_FORMS.search(told):
            yield Amount(unit, [*named, *fits], shape, bool(named) or is_varied)
        elif fits and len(set(counts)) > (1 if told.strip() else 2):
            yield Amount(unit, [*named, *fits], shape, False)
        elif is_steady and not told.strip() and len(counts) > 1 and unit == "lines":
            yield Amount(unit, [str(counts[0]), *fits], shape, False)
