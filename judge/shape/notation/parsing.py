"""Read shape.txt."""

from dataclasses import replace

from judge.model import suggestion
from judge.shape.expressions import COMPARISONS, Expr, names_in, owner, show
from judge.shape.layout import (
    BLANK_LINE,
    RESERVED,
    Field,
    Form,
    Layout,
    Line,
    Repeat,
    ShapeError,
)
from judge.shape.notation import SEEN_HEADING, UNSURE, UNUSED
from judge.shape.rules.base import BY_WORD, Origin, Rule, Shape
from judge.shape.rules.columns import Distinct
from judge.shape.rules.comparisons import Comparison, links
from judge.shape.rules.values import OneOf
from judge.shape.scopes import Scopes
from judge.shape.tokens import DEEPEST, FUNCTIONS, Tokens

MOST_LINES = 500
KEYWORDS = ("repeat", "until", "end", "if", "in")


def parse(text: str) -> Shape:
    texts = text.expandtabs(4).split("\n")
    if sum(1 for line in texts if line.strip()) > MOST_LINES:
        raise ShapeError(0, f"it has over {MOST_LINES} lines")
    layout_lines: list[tuple[int, Tokens]] = []
    rule_lines: list[tuple[Origin, Tokens]] = []
    origin = Origin.WRITTEN
    for number, line in enumerate(texts, 1):
        tokens = Tokens(number, line)
        if not line.strip():
            origin = Origin.WRITTEN
        elif line.startswith(SEEN_HEADING):
            origin = Origin.SEEN
        elif tokens.words and _is_rule(tokens.words):
            rule_lines.append((origin, tokens))
        elif tokens.words:
            layout_lines.append((len(line) - len(line.lstrip()), tokens))
    layout = _layout(layout_lines)
    scopes = Scopes(layout)
    rules = [
        replace(rule, origin=origin, line=tokens.number)
        for origin, tokens in rule_lines
        for rule in _rules(tokens, scopes)
    ]
    unused, unsure = (
        tuple(line.removeprefix(mark).strip() for line in texts if line.startswith(mark))
        for mark in (UNUSED, UNSURE)
    )
    shape = Shape(layout, tuple(rules), unused, unsure, text)
    for rule in rules:  # Only now is it known which fields hold text.
        if problem := shape.objection_to(rule):
            raise ShapeError(rule.line, problem)
    return shape


def _layout(lines: list[tuple[int, Tokens]]) -> Layout:
    if not lines:
        raise ShapeError(0, "it has no layout; start with the names on the input's first line")
    reader = LayoutReader(lines)
    layout = reader.block(lines[0][0], set())
    if reader.lines:
        raise reader.lines[0][1].error("this line's indentation matches no line above it")
    return layout


def _rules(tokens: Tokens, scopes: Scopes) -> list[Rule]:
    rules: list[Rule]
    if tokens.words[1:2] == ["("] and tokens.next not in (*FUNCTIONS, "if"):
        rule = _call(tokens)
        rules = rule.for_singles(scopes) if isinstance(rule, Distinct) else [rule]
    elif tokens.take("if"):
        guards = _chain(tokens, tokens.expressions())
        while tokens.take("and"):
            guards += _chain(tokens, tokens.expressions())
        tokens.require(":")
        rules = [*_chain(tokens, tokens.expressions(), tuple(each.condition for each in guards))]
    else:
        left = tokens.expressions()
        rules = _choices(tokens, left) if tokens.take("in") else [*_chain(tokens, left)]
    tokens.require("")
    for name in (owner(name) for rule in rules for name in sorted(rule.names)):
        if name not in scopes.first and name not in RESERVED:
            raise tokens.error(f"{name} is not in the layout{suggestion(name, scopes.first)}")
    return rules


def _call(tokens: Tokens) -> Rule:
    if (word := tokens.take()) not in BY_WORD:
        advice = suggestion(word, BY_WORD) or f"; the rules are {', '.join(sorted(BY_WORD))}"
        raise tokens.error(f"there is no rule '{word}'{advice}")
    tokens.require("(")
    rule = BY_WORD[word].read(tokens)
    tokens.require(")")
    return rule


def _chain(tokens: Tokens, left: list[Expr], guards: tuple[Expr, ...] = ()) -> list[Comparison]:
    signs, terms = [], [left]
    while sign := tokens.take(*COMPARISONS):
        signs.append(sign)
        terms.append(tokens.expressions())
    if not signs:
        raise tokens.expected("a comparison, such as <=")
    return list(links(terms, signs, guards))


def _choices(tokens: Tokens, names: list[Expr]) -> list[Rule]:
    tokens.require("{")
    options: list[int | str] = []
    while not options or tokens.take(","):
        if tokens.has_quote_next:
            options.append(tokens.quoted(may_have_spaces=True))
        else:
            options.append(int(tokens.literal()))
    tokens.require("}")
    if str in map(type, options):
        options = [*map(str, options)]
    return [OneOf((show(name),), tuple(dict.fromkeys(options))) for name in names]


def _is_rule(words: list[str]) -> bool:
    if words[0] == "repeat":
        return False
    return words[1:2] == ["("] or not {*COMPARISONS, "in", "if"}.isdisjoint(words)


class LayoutReader:
    def __init__(self, lines: list[tuple[int, Tokens]]) -> None:
        self.lines = lines  # Those not yet read, with their indentation.
        self.taken: set[str] = set()
        self.depth = 0

    def block(self, indent: int, known: set[str]) -> Layout:
        """`known` are the single numbers read so far, which a size may use."""
        items: list[Line | Repeat] = []
        while self.lines and self.lines[0][0] == indent:
            if items and isinstance(items[-1], Repeat) and items[-1].until == ():
                raise self.lines[0][1].error("nothing can follow the end of the input")
            items.append(self._item(indent, self.lines.pop(0)[1], known))
        return tuple(items)

    def _item(self, indent: int, tokens: Tokens, known: set[str]) -> Line | Repeat:
        if not tokens.take("repeat"):
            return self._line(tokens, known)
        self.depth += 1
        if self.depth > DEEPEST // 4:
            raise tokens.error("this is nested too deeply")
        until: list[str] | None = None
        times: Expr = f"the repeats of line {tokens.number}"
        if not tokens.take("until"):
            times = self._size(tokens, known)
        elif tokens.take("end"):
            until = []
        else:
            until = []
            while not until or tokens.next not in (":", ""):
                until.append(tokens.literal())
        tokens.require(":")
        inner = known | {"i"}
        if tokens.next:
            body: Layout = (self._item(indent, tokens, inner),)
        elif self.lines and self.lines[0][0] > indent:
            body = self.block(self.lines[0][0], inner)
        else:
            raise tokens.error("nothing is repeated; put it after the colon, or indented below")
        self.depth -= 1
        return Repeat(times, body, None if until is None else tuple(until))

    def _line(self, tokens: Tokens, known: set[str]) -> Line:
        if tokens.take('""'):
            tokens.require("")
            return BLANK_LINE
        forms = [self._form(tokens, set(known))]
        if tokens.take("~"):
            return self._interleaved(tokens, forms[0] + self._form(tokens, set(known)))
        while tokens.take("|"):
            forms.append(self._form(tokens, set(known)))
        line = Line(tuple(forms))
        starts = {form[0] for form in forms if isinstance(form[0], str)}
        if len(forms) > 1 and len(starts) < len(forms):
            raise tokens.error("each form of a line must start with a number or word of its own")
        self.taken.update(field.name for field in line.fields())
        known.update(
            field.name for field in line.fields() if field.size is None and len(forms) == 1
        )
        return line

    def _interleaved(self, tokens: Tokens, form: Form) -> Line:
        tokens.require("")
        names = {part.name for part in form if isinstance(part, Field) and part.size is not None}
        if not len(names) == len(form) == 2:
            raise tokens.error("~ stands between two lists, as in a[n] ~ op[n - 1]")
        self.taken.update(names)
        return Line((form,), is_interleaved=True)

    def _form(self, tokens: Tokens, known: set[str]) -> Form:
        parts: list[Field | str] = []
        while not parts or tokens.next not in ("|", "~", ""):
            if not tokens.next.isidentifier():
                parts.append(tokens.literal())
                continue
            name, size = tokens.name(), None
            if name in (*RESERVED, *KEYWORDS, *FUNCTIONS):
                raise tokens.error(f"'{name}' has a meaning of its own here; choose another name")
            if name in self.taken or any(isinstance(p, Field) and p.name == name for p in parts):
                raise tokens.error(f"the name {name} is used twice")
            if tokens.take("["):
                size = self._size(tokens, known)
                tokens.require("]")
            else:
                known.add(name)
            parts.append(Field(name, size))
        return tuple(parts)

    def _size(self, tokens: Tokens, known: set[str]) -> Expr:
        size = tokens.expression()
        for name in names_in(size):
            if owner(name) not in known:
                raise tokens.error(f"{name} is not a single value that is read before this")
        return size
