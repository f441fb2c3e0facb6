"""Bounds that are given in words: ranges, lengths and sums."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress

from judge.shape.expressions import Expr, Op, op
from judge.shape.rules.values import OneOf
from judge.shape.statement.formulas import Formula, UnreadableError
from judge.shape.statement.marking import NAME
from judge.shape.statement.sentence import RUN_OF_NAMES, Choice, Sentence
from judge.shape.statement.unnamed import ADJECTIVES, LETTERS, NUMBER_WORDS

NOT = r"(?:n't|not?|never)(?: be)?"
AT_MOST = (
    rf"{NOT} (?:exceed(?:s|ing)?|above|(?:greater|more|larger|longer|bigger) than)|at most|up to"
    r"|(?:less|smaller) than or equal to|bounded by|maximum of"
    r"|(?:none(?: of (?:which|them))?|(?<=test cases)) exceed(?:s|ing)"
    r"|\bno \w+ (?:(?:is|will be) (?:greater|larger|longer|bigger|more) than|(?:will )?exceeds?)"
)
AT_LEAST = rf"{NOT} (?:less|smaller|shorter|fewer) than|at least|greater than or equal to"
SCALES = {"hundred": 100, "thousand": 10**3, "million": 10**6, "billion": 10**9}
OF_LETTERS = re.compile(rf" {ADJECTIVES}(?:{LETTERS}|character|letter|digit)\b(?! after)")
# What may follow a bound. Any other word makes it an amount of something else: "at most 3 roads".
ENDS_A_BOUND = re.compile(
    r"$|[^\w ]| [-—(),.;:]| (?:and|or|inclusive|in|for|each|that|which|the|\w+ing)\b"
    r"| (?:(?:centi|milli|kilo)?(?:second|meter|metre|gram|liter|litre)|minute|dollar|cent)s\b"
)


def _number(formula: Formula) -> Expr | None:
    word = formula.take("|".join(rf"{word}\b" for word in NUMBER_WORDS))
    number = NUMBER_WORDS.index(word[0]) + 1 if word else formula.attempt()
    while isinstance(number, int) and (scale := formula.take(f" ({'|'.join(SCALES)})")):
        number *= SCALES[scale[1]]
    return number


def _bounds(
    sentence: Sentence,
    match: re.Match[str],
    formula: Formula,
    limits: list[tuple[str, Expr | None]],
) -> Iterator[Choice]:
    """Each limit is a sign and an amount. They bound what the phrase speaks of."""
    known, subjects = sentence.known, sentence.subjects_at(match.start())
    before = sentence.text[: match.start()]
    if formula.take(OF_LETTERS.pattern) or re.search(r"lengths?\b[^,;]{0,40}$", before + match[0]):
        if not sentence.fields and sentence.says(r"^both\b"):
            subjects = known.texts
        texts = (
            [field for field in candidates if field in known.texts]
            for candidates in (subjects, sentence.subjects, known.texts)
        )
        subjects = next(filter(None, texts), subjects if "length" in before else [])
    elif not ENDS_A_BOUND.match(sentence.text, formula.at) or re.search(
        r"number of(?! (?:\w+ ){1,4}@\w+ \w+ )[^@,]*$|numbered|indexed|label|all @[ij] $", before
    ):
        return
    else:
        # "Digits from 1 to 9" is no bound on a string.
        if "|" not in before and not OF_LETTERS.search(sentence.text, formula.at):
            subjects = [
                each for each in subjects if each not in known.texts or each in known.numerals
            ]
        if not sentence.fields or set(subjects).intersection(known.columns):
            subjects = [
                each for each in subjects if each not in known.shape.sizing_names
            ] or subjects
    if not subjects or any(amount is None for _, amount in limits):
        return
    sides: Sequence[Expr] = subjects
    if sentence.says("absolute value|magnitude"):
        sides = [op("abs", subject) for subject in subjects]
    with suppress(UnreadableError, OverflowError):
        for side in sides:
            for sign, amount in limits:
                assert amount is not None
                if ">" in sign:
                    yield from sentence.compared(amount, sign.replace(">", "<"), side)
                else:
                    yield from sentence.compared(side, sign, amount)
        sentence.mark_read(match.start(), formula.at)


def between(sentence: Sentence, match: re.Match[str]) -> Iterator[Choice]:
    formula = sentence.formula_at(match.end())
    opening = formula.take(r"\[")
    low = _number(formula)
    parting = r", ?| ?\.\.\. ?" if opening else r" (?:\(inclusive\) )?(and|to|through) | ?\.\.\. ?"
    high = _number(formula) if formula.take(parting) else None
    is_open = formula.take(r"\)| \(?exclusive") if opening or sentence.says("exclusive") else None
    formula.take(r"\]")
    if low is not None and set(sentence.known.fields_of(low)).intersection(sentence.known.columns):
        if sentence.says(r"\b(?!is |are |be |integers? |numbers? |values? )\w+ between @"):
            return  # "A road between u and v"
    yield from _bounds(sentence, match, formula, [(">=", low), ("<" if is_open else "<=", high)])


class Limit:
    def __init__(self, sign: str) -> None:
        self.sign = sign

    def __call__(self, sentence: Sentence, match: re.Match[str]) -> Iterator[Choice]:
        formula = sentence.formula_at(match.end())
        yield from _bounds(sentence, match, formula, [(self.sign, _number(formula))])


def machine_word(sentence: Sentence, match: re.Match[str]) -> Iterator[Choice]:
    half = 2 ** (int(match["bits"]) - 1)
    yield from _bounds(sentence, match, sentence.formula_at(match.end()), [("<", half)])


def exact_length(sentence: Sentence, match: re.Match[str]) -> Iterator[Choice]:
    formula = sentence.formula_at(match.end())
    length = _number(formula)
    is_text = length is not None and set(sentence.known.fields_of(length)) & {*sentence.known.texts}
    if not is_text and ("length" in match[0] or OF_LETTERS.match(sentence.text, formula.at)):
        if "separated" not in sentence.text[formula.at :][:20]:
            yield from _bounds(sentence, match, formula, [("=", length)])


def same_length(sentence: Sentence, match: re.Match[str]) -> Iterator[Choice]:
    texts = [field for field in sentence.subjects if field in sentence.known.texts]
    first, *others = texts if len(texts) > 1 else sentence.known.texts or [""]
    for other in others:
        yield from sentence.compared(other, "=", first)


def total(sentence: Sentence, match: re.Match[str]) -> Iterator[Choice]:
    formula, known = sentence.formula_at(match.end()), sentence.known
    amount = formula.attempt()
    summed = re.sub(r"(in|over|across|for) (all )?(the )?@\w+ ", "", match["summed"])
    terms: list[Expr] = []
    for start in re.finditer(r"(?<![\w@*|+(])(?<![*+] )\(?[|@]", summed):
        if (term := Formula(summed, False, start.start()).attempt()) is not None:
            terms.append(term)
    if not terms and re.search(f"length|{LETTERS}", summed):
        terms = [*known.texts]
    elif not terms and "number of" not in summed:
        terms += [field for field in sentence.subjects if field in known.columns][-1:]
    if amount is None or not terms:
        return
    sign = "<="
    if match["is"]:
        sign = "="
    elif match["least"]:
        sign = ">="
    with suppress(UnreadableError, OverflowError):
        for term in terms:
            yield from sentence.compared(Op("sum", (term,)), sign, amount)
        sentence.mark_read(match.start(), formula.at)


def listed(sentence: Sentence, match: re.Match[str]) -> Iterator[Choice]:
    options = tuple(dict.fromkeys(map(int, re.findall("-?[0-9]+", match["numbers"]))))
    if sentence.fields or not sentence.says("type|kind"):
        for field in sentence.subjects_at(match.start()):
            if sentence.known.shape.types.get(field, ("",))[0] == "":
                yield [OneOf((field,), options)]


def remainder(sentence: Sentence, match: re.Match[str]) -> Iterator[Choice]:
    divisor = 2 if match["parity"] else sentence.formula_at(match.end()).attempt()
    after = RUN_OF_NAMES.match(sentence.text, match.end()) if match["parity"] else None
    fields = sentence.known.fields_in(after[0]) if after else sentence.subjects_at(match.start())
    if divisor is None:
        return
    with suppress(UnreadableError):
        for field in fields:
            yield from sentence.compared(
                op("%", field, divisor), "=", int(match["parity"] == "odd")
            )


def length_parity(sentence: Sentence, match: re.Match[str]) -> Iterator[Choice]:
    for text in filter(sentence.known.texts.__contains__, sentence.subjects):
        yield from sentence.compared(op("%", text, 2), "=", int("odd" in match[0]))


def divisor(sentence: Sentence, match: re.Match[str]) -> Iterator[Choice]:
    if (whole := sentence.formula_at(match.end()).attempt()) is not None:
        with suppress(UnreadableError):
            for field in sentence.subjects_at(match.start()):
                yield from sentence.compared(op("%", whole, field), "=", 0)


def unequal(sentence: Sentence, match: re.Match[str]) -> Iterator[Choice]:
    amount = 0 if "zero" in match[0] else sentence.formula_at(match.end()).attempt()
    if amount is not None:
        with suppress(UnreadableError):
            for field in sentence.subjects_at(match.start()):
                yield from sentence.compared(field, "!=", amount)


def above_zero(sentence: Sentence, match: re.Match[str]) -> Iterator[Choice]:
    limit = (">=" if "non" in match[0] else ">", 0)
    yield from _bounds(sentence, match, sentence.formula_at(match.end()), [limit])


def signs(sentence: Sentence) -> Iterator[Choice]:
    """As in "two positive integers n and m"."""
    for match in re.finditer(r"\b(positive|natural|non-?negative) (?:\w+ )?\w+:? ?", sentence.text):
        run = RUN_OF_NAMES.match(sentence.text, match.end())
        fields = sentence.known.fields_in(run[0]) if run else sentence.subjects_at(match.start())
        for field in fields:
            is_strict = field in sentence.known.shape.places and "non" not in match[1]
            least = 0 if is_strict or "non" in match[1] else 1
            yield from sentence.compared(least, "<" if is_strict else "<=", field)


def length_names(sentence: Sentence) -> Iterator[tuple[str, str]]:
    """Names that are no values of the input, but stand for the length of a string."""
    texts = [field for field in sentence.fields if field in sentence.known.texts]
    pattern = rf"length (?:of |is )?{NAME}|{NAME}(?={OF_LETTERS.pattern})"
    for match in re.finditer(pattern, sentence.text):
        if len(texts) == 1 and (name := match[1] or match[3]) not in sentence.known.names:
            yield name, texts[0]


def numberings(sentence: Sentence) -> Iterator[tuple[Expr, Expr]]:
    """The first and the last number in "the towns are numbered from 1 to n"."""
    pattern = (
        r"(?:numbered|labell?ed|indexed) (?:\w+ ){0,3}?([01])(?: to | through |[ ,2]*\.\.\.[ ,]*)"
    )
    for match in re.finditer(pattern, sentence.text):
        if (last := sentence.formula_at(match.end()).attempt()) is not None:
            with suppress(UnreadableError):
                yield from ((int(match[1]), each) for each in sentence.meanings(last, 0))
