"""Read the formulas in a marked sentence. They are parsed into `Expr`, and never run as code."""

import re
from collections.abc import Iterator
from decimal import Decimal
from typing import NamedTuple

from judge.shape.expressions import Expr, Op, checked, op, signs_in
from judge.shape.statement.marking import NAME

NUMBER = re.compile(r"[0-9]{1,40}(?:\.[0-9]{1,9})?(?:[eE][0-9]{1,2})?(?![0-9])")
RELATION = re.compile(r" *(<=|>=|!=|<|>|=) *")
START = re.compile(r"(?a)(?<![\w@.\]^{])(?=[-(|@0-9∑]|m[ia][nx]|abs|len)")
DEEPEST = 12
MOST_DIGITS = 150  # A longer number is drawn as a string.
DOTS = Op("...", ())


class UnreadableError(Exception):
    pass


class Chain(NamedTuple):
    """Such as `1 <= a, b < n`. A name is Op("name", (base, subscript))."""

    terms: list[list[Expr]]
    signs: list[str]
    start: int
    end: int
    is_whole: bool  # It does not go on into something that could not be read.


class Formula:
    def __init__(self, text: str, is_flattened: bool, at: int = 0) -> None:
        self.text, self.is_flattened, self.at = text, is_flattened, at
        self.depth = 0

    def take(self, pattern: str) -> re.Match[str] | None:
        if match := re.compile(pattern).match(self.text, self.at):
            self.at = match.end()
        return match

    def attempt(self) -> Expr | None:
        """The expression that starts here, if one does."""
        start, self.depth = self.at, 0
        try:
            return self.expression()
        except (UnreadableError, OverflowError):
            self.at = start
            return None

    def expression(self) -> Expr:
        left = self._product()
        while sign := self.take(r" *([-+]) *(?=[-(|@0-9.]|m[ia][nx])"):
            left = op(sign[1], left, self._product())
        return left

    def _product(self) -> Expr:
        left = self._power()
        while sign := self.take(r" *([*/%]) *|(?=[@(])(?!\([^()]*[<>=])"):
            left = op(sign[1] or "*", left, self._power())
        return left

    def _power(self) -> Expr:
        self.depth += 1
        if self.depth > DEEPEST:
            raise UnreadableError
        value = op("-", 0, self._power()) if self.take(" *- *") else self._atom()
        if self.take(r"\^"):
            value = _raised(value, self._atom())
        self.depth -= 1
        return value

    def _atom(self) -> Expr:
        self.take(" *")
        if name := self.take(NAME):
            return Op("name", (name[1], name[2] or ""))
        if number := self.take(NUMBER.pattern):
            return self._number(number)
        if self.take(r"\.\.\."):
            return DOTS
        if self.take(r"∑(?:_\{[^{}]*\})?(?:\^\{[^{}]*\})? *"):
            return Op("sum", (self._product(),))
        if self.take(r"\|"):
            return Op("size", tuple(self._listed(r"\|")))
        if function := self.take(r"(min|max|abs|len|sum) *[({⟨]"):
            arguments = self._listed(r"[)}⟩]")
            if (len(arguments) > 1) != (function[1] in ("min", "max")):
                raise UnreadableError
            return Op({"abs": "size", "len": "size"}.get(function[1], function[1]), (*arguments,))
        if self.take(r"[({]"):
            inner = self._listed(r"[)}]")
            return inner[0] if len(inner) == 1 else Op("tuple", tuple(inner))
        raise UnreadableError

    def _listed(self, closing: str) -> list[Expr]:
        items = [self.expression()]
        while self.take(" *, *"):
            items.append(self.expression())
        if not self.take(" *" + closing):
            raise UnreadableError
        return items

    def _number(self, match: re.Match[str]) -> Expr:
        """Op("either", ...) holds the readings of a flattened number, the likelier first."""
        word = match[0]
        value = checked(Decimal(word))
        if re.fullmatch(r"[1-9][0-9]{0,2}\.000", word):  # The point may part the thousands.
            return Op("either", (1000 * value, value))
        if not (self.is_flattened and word.isdecimal()):
            return value
        if re.fullmatch(r"10([2-9]|1[0-8])", word):
            return Op("either", (10 ** int(word[2:]), value))
        if re.fullmatch(r"2[1-6][0-9]", word):
            is_strict = self.text[: match.start()].rstrip().endswith("<")
            is_power = is_strict or self.text.startswith("-1", self.at) or word in ("231", "263")
            power = 2 ** int(word[1:])
            return Op("either", (power, value) if is_power else (value, power))
        return value

    def chain(self) -> Chain | None:
        start = self.at
        signs: list[str] = []
        terms = [self._term(may_be_list=True, is_first=True)]
        while terms[0]:
            before = self.at
            if not (sign := self.take(RELATION.pattern)):
                break
            if not (term := self._term(may_be_list=not signs, is_first=False)):
                return Chain(terms, signs, start, before, is_whole=False)
            signs.append(sign[1])
            terms.append(term)
        return Chain(terms, signs, start, self.at, is_whole=True) if signs else None

    def _term(self, may_be_list: bool, is_first: bool) -> list[Expr]:
        """A comma parts the names of one term, or else ends this chain and starts the next."""
        first = self.attempt()
        items = [] if first is None else [first]
        while items and (may_be_list or self._goes_on_as_list()):
            before = self.at
            following = self.attempt() if self.take(" *, *") else None
            are_names = following is not None and all(map(_has_name, (items[-1], following)))
            is_choice = isinstance(following, int) or _is_tuple(following)
            are_choices = is_choice and not RELATION.match(self.text, self.at)
            if following is None or not (are_names or (are_choices and not is_first)):
                self.at = before
                break
            items.append(following)
        return items

    def _goes_on_as_list(self) -> bool:
        """In `1 <= k <= a, b <= n`, to stop at `a` would leave it with no upper bound."""
        return bool(re.compile(rf"(?:, ?{NAME})+ ?<=? ?(?![^,;)]*[<>])").match(self.text, self.at))


def _raised(base: Expr, exponent: Expr) -> Expr:
    """Op("digits", (k,)) is a power of ten too large for arithmetic."""
    if isinstance(exponent, Op) and exponent.sign == "either":
        exponent = exponent.operands[0]
    if base == 10 and isinstance(exponent, int) and exponent > MOST_DIGITS:
        return Op("digits", (exponent,))
    if base == 10 and isinstance(exponent, int) and -MOST_DIGITS < exponent < 0:
        return Decimal(1).scaleb(exponent)
    return op("^", base, exponent)


def size_in(text: str) -> Expr | None:
    """An amount such as `2(@n-1)`, in the statement's names."""

    def plain(expr: Expr) -> Expr:
        if not isinstance(expr, Op):
            return expr
        return (
            expr.operands[0] if expr.sign == "name" else op(expr.sign, *map(plain, expr.operands))
        )

    size = Formula(text, is_flattened=False).attempt()
    return plain(size) if size is not None and signs_in(size) <= {"name", *"+-*/^"} else None


def _is_tuple(expr: Expr | None) -> bool:
    return isinstance(expr, Op) and expr.sign == "tuple"


def _has_name(expr: Expr) -> bool:
    return isinstance(expr, Op) and (
        expr.sign in ("name", "...") or any(map(_has_name, expr.operands))
    )


def chains_in(sentence: str, is_flattened: bool) -> Iterator[Chain]:
    at = 0
    last_sign = max(map(sentence.rfind, "<>="))
    while (start := START.search(sentence, at)) and start.start() < last_sign:
        if chain := Formula(sentence, is_flattened, start.start()).chain():
            yield chain
        at = max(chain.end if chain else 0, start.start() + 1)


def mentions(expr: Expr) -> Iterator[tuple[str, str]]:
    """Each name in it, with its subscript."""
    if isinstance(expr, Op) and expr.sign == "name":
        yield str(expr.operands[0]), str(expr.operands[1])
    elif isinstance(expr, Op):
        for operand in expr.operands:
            yield from mentions(operand)
