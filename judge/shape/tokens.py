"""Read the words and the arithmetic of one line of shape.txt. Nothing is ever evaluated as code."""

import re
from decimal import Decimal

from judge.shape.expressions import Expr, Number, Op, checked, length_of, op
from judge.shape.layout import ShapeError

TOKEN = re.compile(
    r"""\s*(\#.*|"(?:[^"]|"")*"|'[^']*'|[0-9][0-9_]*(?:\.[0-9]+)?(?:[eE][0-9]+)?|[^\W\d]\w*|[<>!=]=|\*\*|//|\S)"""
)
SPELLINGS = {"==": "=", "**": "^", "//": "/", "≤": "<=", "≥": ">=", "≠": "!=", "\u2212": "-"}
SPELLINGS |= dict.fromkeys("\u00d7\u22c5\u00b7", "*")
FUNCTIONS = {"min": 2, "max": 2, "abs": 1, "sum": 1, "len": 1}  # With their fewest arguments.
MOST_TOKENS, MOST_DIGITS, DEEPEST = 300, 200, 20


def quoted(text: str) -> str:
    if '"' in text and "'" not in text:
        return f"'{text}'"
    return '"' + text.replace('"', '""') + '"'


def literal(word: str) -> str:
    """A word of the input as shape.txt spells it."""
    return word if re.fullmatch(r"-?[0-9]+", word) else quoted(word)


class Tokens:
    def __init__(self, number: int, text: str) -> None:
        self.number = number
        found = [word for word in TOKEN.findall(text.rstrip()) if not word.startswith("#")]
        if len(found) > MOST_TOKENS:
            raise self.error("this line is too long")
        self.words = [SPELLINGS.get(word, word) for word in found]
        self.text = TOKEN.sub(lambda match: "" if match[1][0] == "#" else match[0], text).strip()
        self.at = self.depth = 0

    def error(self, problem: str) -> ShapeError:
        return ShapeError(self.number, problem)

    def expected(self, what: str) -> ShapeError:
        got = f"'{self.next[:30]}'" if self.next else "the end of the line"
        return self.error(f"expected {what}, got {got}")

    @property
    def next(self) -> str:
        return self.words[self.at] if self.at < len(self.words) else ""

    def take(self, *wanted: str) -> str:
        """The next word. If some are wanted and it is none of them, it stays, and this is ""."""
        word = self.next
        if wanted and word not in wanted:
            return ""
        self.at += 1
        return word

    def require(self, word: str) -> None:
        if self.next != word:
            raise self.expected(f"'{word}'" if word else "the end of the line")
        self.at += 1

    def name(self) -> str:
        if not self.next.isidentifier():
            raise self.expected("a name")
        return self.take()

    @property
    def has_quote_next(self) -> bool:
        return len(self.next) > 2 and self.next[0] in "\"'"

    def quoted(self, may_have_spaces: bool = False) -> str:
        if not self.has_quote_next or (len(self.next.split()) > 1 and not may_have_spaces):
            raise self.expected('text in quotes, with no spaces, such as "abc"')
        word = self.take()
        return word[1:-1].replace('""', '"') if word[0] == '"' else word[1:-1]

    def names(self) -> tuple[str, ...]:
        found = [self.name()]
        while self.take(","):
            found.append(self.name())
        return tuple(found)

    def literal(self) -> str:
        """A word of the input as it stands there: a whole number, or text in quotes."""
        if self.has_quote_next:
            return self.quoted()
        sign = self.take("-")
        if not self.next.isdecimal() or len(self.next) > MOST_DIGITS:
            raise self.expected("a name, a whole number, or a word in quotes")
        return sign + self.take()

    def expressions(self) -> list[Expr]:
        found = [self.expression()]
        while self.take(","):
            found.append(self.expression())
        return found

    def expression(self) -> Expr:
        try:
            left = self._product()
            while sign := self.take("+", "-"):
                left = op(sign, left, self._product())
        except OverflowError:
            raise self.error("a number here is absurdly large") from None
        return left

    def _product(self) -> Expr:
        left = self._power()
        while sign := self.take("*", "/", "%"):
            left = op(sign, left, self._power())
        return left

    def _power(self) -> Expr:
        self.depth += 1
        if self.depth > DEEPEST:
            raise self.error("this is nested too deeply")
        value = op("-", 0, self._power()) if self.take("-") else self._atom()
        value = op("^", value, self._power()) if self.take("^") else value
        self.depth -= 1
        return value

    def _atom(self) -> Expr:
        if self.take("("):
            inner = self.expression()
            self.require(")")
            return inner
        if self.take("|"):
            name = self.name()
            self.require("|")
            return length_of(name)
        if self.next[:1].isdecimal() and self.next.isascii():
            return self._number(self.take())
        if not self.next.isidentifier():
            raise self.expected("a number or a name")
        name = self.take()
        return self._call(name) if self.take("(") else name

    def _number(self, word: str) -> Number:
        exponent = word.lower().partition("e")[2] or "0"
        if len(word) > MOST_DIGITS or int(exponent) > MOST_DIGITS:
            raise OverflowError
        return checked(Decimal(word.replace("_", "")))

    def _call(self, function: str) -> Expr:
        if function not in FUNCTIONS:
            raise self.error(f"there is no function {function}; there are {', '.join(FUNCTIONS)}")
        arguments = self.expressions()
        self.require(")")
        if (len(arguments) > 1) != (FUNCTIONS[function] > 1):
            raise self.error(f"{function} takes {'two or more' if len(arguments) == 1 else 'one'}")
        if function != "len":
            return Op(function, (*arguments,)) if function == "sum" else op(function, *arguments)
        if not isinstance(arguments[0], str):
            raise self.error("len takes the name of a string")
        return length_of(arguments[0])
