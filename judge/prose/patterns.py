"""Patterns over tokens.

| written        | matches                                                   |
| -------------- | --------------------------------------------------------- |
| `answers?`     | that word, with or without its last letter                |
| `','`          | that sign                                                 |
| `PRINT`        | a class, which is a pattern or a test of one token        |
| `(a | b c)`    | either                                                    |
| `[a b]`        | both, or nothing                                          |
| `ANY*`, `ANY+` | any number of them, or at least one. The fewest are tried first |
| `most=NUMBER`  | the same as `NUMBER`, and keeps its tokens under that name |
"""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache

from judge.prose.tokens import Token

Classes = Mapping[str, str | Callable[[Token], object]]
Spans = dict[str, range]  # The tokens that each name has kept.
Ends = dict[int, Spans]  # Each place at which a match can end.
PIECE = re.compile(r"'[^' ]+'|\w+=|[][()|*+]|[^][()|*+\s]+")


@dataclass(frozen=True)
class Node:
    sign: str  # "word", "class", "all", "either", "*", or a name with its "=".
    parts: tuple["Node", ...] = ()
    words: frozenset[str] = frozenset()


NOTHING = Node("all")


@cache
def parsed(pattern: str) -> Node:
    pieces = PIECE.findall(pattern)[::-1]
    node = _either(pieces)
    if pieces:
        raise ValueError(f"a stray {pieces[-1]} in {pattern}")
    return node


def _either(pieces: list[str]) -> Node:
    options: list[list[Node]] = [[]]
    while pieces and pieces[-1] not in ")]":
        if pieces[-1] == "|":
            options.append([])
            pieces.pop()
        else:
            options[-1].append(_item(pieces))
    nodes = [parts[0] if len(parts) == 1 else Node("all", tuple(parts)) for parts in options]
    # Single words are looked up all at once.
    words = frozenset().union(*(node.words for node in nodes if node.sign == "word"))
    nodes = [node for node in nodes if node.sign != "word"]
    if words:
        nodes.insert(0, Node("word", words=words))
    return nodes[0] if len(nodes) == 1 else Node("either", tuple(nodes))


def _item(pieces: list[str]) -> Node:
    piece = pieces.pop()
    if re.fullmatch(r"\w+=", piece):
        return Node(piece, (_item(pieces),))
    if piece in "([":
        node = _either(pieces)
        if pieces.pop() == "]":
            node = Node("either", (node, NOTHING))
    elif piece.isupper():
        node = Node("class", words=frozenset([piece]))
    elif piece.endswith("?"):
        node = Node("word", words=frozenset([piece[:-1], piece[:-2]]))
    else:
        node = Node("word", words=frozenset([piece.strip("'")]))
    if pieces and pieces[-1] in "*+":
        repeated = Node("*", (node,))
        return repeated if pieces.pop() == "*" else Node("all", (node, repeated))
    return node


class Matcher:
    """Matches patterns in one sentence. It keeps one way to each end, so no pattern can be slow."""

    def __init__(self, tokens: Sequence[Token], classes: Classes) -> None:
        self.tokens, self.classes = tokens, classes
        self.known: dict[tuple[str, int], Ends] = {}

    def ends(self, node: Node, at: int) -> Ends:
        match node.sign:
            case "word":
                is_there = at < len(self.tokens) and self.tokens[at].word in node.words
                return {at + 1: {}} if is_there else {}
            case "class":
                return self._of_class(min(node.words), at)
            case "all":
                ends: Ends = {at: {}}
                for part in node.parts:
                    if not (ends := self._after(ends, part)):
                        break
                return ends
            case "either":
                ends = {}
                for part in node.parts:
                    for end, spans in self.ends(part, at).items():
                        ends.setdefault(end, spans)
                return ends
            case "*":
                return self._repeated(node.parts[0], at)
        found = self.ends(node.parts[0], at).items()
        return {end: spans | {node.sign[:-1]: range(at, end)} for end, spans in found}

    def _after(self, starts: Ends, node: Node) -> Ends:
        ends: Ends = {}
        for start, before in starts.items():
            for end, spans in self.ends(node, start).items():
                ends.setdefault(end, before | spans)
        return ends

    def _repeated(self, node: Node, at: int) -> Ends:
        ends: Ends = {}
        new: Ends = {at: {}}
        while new:
            ends |= new
            new = {end: spans for end, spans in self._after(new, node).items() if end not in ends}
        return ends

    def _of_class(self, name: str, at: int) -> Ends:
        if (name, at) not in self.known:
            meaning = self.classes[name]
            if isinstance(meaning, str):
                self.known[name, at] = self.ends(parsed(meaning), at)
            elif at < len(self.tokens) and meaning(self.tokens[at]):
                self.known[name, at] = {at + 1: {}}
            else:
                self.known[name, at] = {}
        return self.known[name, at]
