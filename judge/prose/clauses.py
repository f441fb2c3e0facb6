"""Split a sentence into clauses, each of which one row of a table matches whole."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Generic, TypeVar

from judge.prose.patterns import Classes, Matcher, parsed
from judge.prose.tokens import Token

Meaning = TypeVar("Meaning")


@dataclass(frozen=True)
class Row(Generic[Meaning]):
    pattern: str
    meaning: Meaning
    example: str  # A test runs it through the real reader.


@dataclass(frozen=True)
class Clause(Generic[Meaning]):
    tokens: Sequence[Token]
    row: Row[Meaning] | None = None  # None if no row matches it.
    parts: dict[str, Sequence[Token]] = field(default_factory=dict)

    def __getitem__(self, name: str) -> Sequence[Token]:
        """The tokens that the row's pattern keeps under this name, if it has any."""
        return self.parts.get(name, ())

    def words(self, name: str) -> str:
        return " ".join(token.word for token in self[name])


@dataclass(frozen=True)
class Table(Generic[Meaning]):
    """A clause ends at a word that `joins`, or before one that `opens` the next.

    A kind of value in `opens` can be a clause by itself.
    """

    classes: Classes
    rows: Sequence[Row[Meaning]]  # Of those that match one clause, the first counts.
    joins: frozenset[str]
    opens: frozenset[str] = frozenset()

    def clauses(self, tokens: Sequence[Token]) -> list[Clause[Meaning]]:
        """The split that leaves the fewest words unread, and then has the fewest clauses."""
        words, size = [token.word for token in tokens], len(tokens)
        stops = [at for at in range(1, size) if self._may_end_before(tokens, at)] + [size]
        starts = {0, *stops, *(at + 1 for at in range(size) if words[at] in self.joins)}
        matcher = Matcher(tokens, self.classes)
        # For each start, the words left unread from there on, and the clauses.
        best: dict[int, tuple[int, list[Clause[Meaning]]]] = {size: (0, [])}
        for start in sorted(starts - {size}, reverse=True):
            ways = []
            for end, clause in self._matches(matcher, start, stops).items():
                ways.append((best[end][0], [clause, *best[end][1]]))
            if words[start] in self.joins:
                around = {token.kind for token in tokens[start - 1 : start + 2 : 2]}
                parts_names = 3 if around == {"NAME"} else 0  # They are mostly one list.
                ways.append((best[start + 1][0] + parts_names, best[start + 1][1]))
            else:
                end = next(stop for stop in stops if stop > start)
                unread = sum(map(_weight, tokens[start:end]))
                ways.append((best[end][0] + unread, [Clause(tokens[start:end]), *best[end][1]]))
            best[start] = min(ways, key=lambda way: (way[0], len(way[1])))
        return best[0][1]

    def _may_end_before(self, tokens: Sequence[Token], at: int) -> bool:
        before, token = tokens[at - 1 : at + 1]
        return token.word in self.joins or not self.opens.isdisjoint(
            (token.word, token.kind, before.kind)
        )

    def _matches(
        self, matcher: Matcher, start: int, stops: list[int]
    ) -> dict[int, Clause[Meaning]]:
        found: dict[int, Clause[Meaning]] = {}
        for row in self.rows:
            for end, spans in matcher.ends(parsed(row.pattern), start).items():
                if end > start and end in stops and end not in found:
                    parts = {name: matcher.tokens[at.start : at.stop] for name, at in spans.items()}
                    found[end] = Clause(matcher.tokens[start:end], row, parts)
        return found


def _weight(token: Token) -> int:
    """To lose a number is worse than to lose a remark of several words."""
    return 8 if token.kind == "NUMBER" else 1
