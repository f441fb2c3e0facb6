"""Rules about queries whose legality depends on earlier ones. A query is told by its first word."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random
from typing import Self

from judge.shape.layout import Line, Repeat, walk
from judge.shape.rules.base import Frame, Rule, Shape
from judge.shape.rules.repairing import DeadEndError
from judge.shape.scopes import Scopes
from judge.shape.tokens import Tokens, literal

Row = list[str]
Item = tuple[str, ...]
ADDING = ("adds", "adds_new", "toggles")
ROLES = (*ADDING, "takes", "needs")
MOST_TRIES = 20


class Bag:
    """A multiset that can give one of its items at random."""

    def __init__(self) -> None:
        self.items: list[Item] = []
        self.places: dict[Item, set[int]] = {}

    def __contains__(self, item: Item) -> bool:
        return bool(self.places.get(item))

    def allows(self, role: str, item: Item) -> bool:
        if role in ("takes", "needs"):
            return item in self
        return role != "adds_new" or item not in self

    def do(self, role: str, item: Item) -> None:
        if role == "takes" or (role == "toggles" and item in self):
            place, last = self.places[item].pop(), self.items.pop()
            if place < len(self.items):
                self.items[place] = last
                self.places[last].remove(len(self.items))
                self.places[last].add(place)
        elif role in ADDING:
            self.places.setdefault(item, set()).add(len(self.items))
            self.items.append(item)


@dataclass(frozen=True)
class Present(Rule):
    """`present(adds 1, takes 2, needs 3)`: the last two name only what has been added."""

    word = "present"
    roles: tuple[tuple[str, str], ...]  # Each query's first word, and one of ROLES.

    @classmethod
    def read(cls, tokens: Tokens) -> Self:
        roles: dict[str, str] = {}
        while not roles or tokens.take(","):
            if not (role := tokens.take(*ROLES)):
                raise tokens.expected(f"{', '.join(ROLES[:-1])} or {ROLES[-1]}")
            roles[tokens.literal()] = role
        if set(ADDING).isdisjoint(roles.values()):
            raise tokens.error(f"{cls.word} needs a query that adds, as in {cls.word}(adds 1, ...)")
        return cls((), tuple(roles.items()))

    def __str__(self) -> str:
        roles = (f"{role} {literal(start)}" for start, role in self.roles)
        return f"{self.word}({', '.join(roles)})"

    def table(self, scopes: Scopes) -> Repeat | None:
        """The last repeat of one line that can start with each of its words."""
        found = None
        for item in walk(scopes.layout):
            if isinstance(item, Repeat) and item.is_table and isinstance(item.body[0], Line):
                starts = {form[0] for form in item.body[0].forms}
                if len(starts) == 1 or starts.issuperset(dict(self.roles)):
                    found = item
        return found

    def objection(self, scopes: Scopes) -> str:
        if not self.table(scopes):
            return f"{self.word} is for a repeat of one line, whose forms start with these words"
        return ""

    def item(self, row: Row) -> Item:
        return tuple(row[1:])

    def holds_in(self, frames: Sequence[Frame], shape: Shape) -> bool:
        table, roles = self.table(shape.scopes), dict(self.roles)
        for frame in frames:
            if frame.table == table:
                bag = Bag()
                for row in frame.rows:
                    role, item = roles.get(row[0], ""), self.item(row)
                    if not bag.allows(role, item):
                        return False
                    bag.do(role, item)
        return True

    def repair_rows(self, rows: list[Row], another: Callable[[str], Row], random: Random) -> None:
        """`another` draws a new query that starts with the given word."""
        bag, roles = Bag(), dict(self.roles)
        adding = next(start for start, role in self.roles if role in ADDING)
        taking = next((start for start, role in self.roles if role not in ADDING), adding)
        for at, row in enumerate(rows):
            for tries in range(MOST_TRIES):
                role = roles.get(row[0], "")
                if bag.allows(role, self.item(row)):
                    break
                if role not in ADDING and bag.items:
                    row = [row[0], *random.choice(bag.items)]
                else:  # If nothing new turns up, everything may be there already.
                    row = another(adding if tries < MOST_TRIES // 2 else taking)
            else:
                raise DeadEndError
            bag.do(role, self.item(row))
            rows[at] = row


class NonEmpty(Present):
    """`nonempty(adds "push", takes "pop", needs "top")`: the last two never find it empty."""

    word = "nonempty"

    def item(self, row: Row) -> Item:
        return ()
