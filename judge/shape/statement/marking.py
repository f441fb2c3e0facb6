"""Tell a statement's variables from its words, and mark each one: `@a` or `@a[i]`."""

import re

from judge.shape.statement.typeset import Statement

INDEXES = {"i", "j", "k"}
FUNCTIONS = {"min", "max", "abs", "len", "sum", "gcd", "mod"}
PLACEHOLDERS = re.compile(r"(?i)(test|case|testcase|query|event|operation|op|command)s?")
WORD = re.compile(
    r"(?<![A-Za-z\\@])([A-Za-z]++)(?:_\{((?:[^{}]|\{[^{}]*\})*)\}|([0-9]++)(?![A-Za-z]))?"
)
RELATION = r"(?:<=|>=|!=|<|>)"
ARTICLE = re.compile(r" (?!(?:and|or|is|are|of|in|has|must|such|with|to)\b)[a-z0-9`'\"-]+\b")
NOT_NAMES = re.compile("in|is|at|as|an|am|on|of|or|if|to|be|it|no|by")


def marked(statement: Statement) -> tuple[str, str]:
    """The constraints and the input section."""
    marker = Marker(statement)
    return marker.mark(statement.constraints), marker.mark(statement.input)


class Marker:
    def __init__(self, statement: Statement) -> None:
        self.statement = statement
        text = f"{statement.constraints}\n{statement.input}"
        self.bases: set[str] = set()  # Names that take a subscript.
        if statement.has_dollars:
            formulas = " ".join(text.split("$")[1::2])
        else:
            near = r"(?:[\w{}|^*+()/-]+(?:, ?| [*+-] ))*[\w{}|^*+()/-]+"
            formulas = " ".join(
                re.findall(rf"(?<![\w{{}}|^*+()/-]){near}(?= ?{RELATION})|(?<=[<>=]) ?{near}", text)
            )
        words = [(match[1], match[2] or match[3]) for match in WORD.finditer(formulas)]
        if statement.is_flattened:
            self.bases = {word[0] for word, _ in words if len(word) == 2 and word[1] in INDEXES}
            self.bases |= set(re.findall(r"\b([A-Za-z])[01]\$?,", text))
        self.bases |= {word for word, index in words if index and re.search(r"[0-9ijk]", index)}
        self.names = {word for word, _ in words if len(word) == 1} | self.bases
        if not statement.has_dollars:
            self.names |= {word for word, _ in words if self._is_long_name(word)}

    def _is_long_name(self, word: str) -> bool:
        is_product = len(word) == 2 and {*word} <= self.names
        is_indexed = self.statement.is_flattened and len(word) == 2 and word[0] in self.bases
        is_word = word in (*FUNCTIONS, "e") or NOT_NAMES.fullmatch(word)
        return not (is_product or is_indexed or is_word)

    def mark(self, text: str) -> str:
        text = re.sub(r"(?<![A-Za-z])mod(?=[a-zA-Z0-9]\b|[0-9]| [0-9])", "%", text)
        text = re.sub(r"\b([ijk]\$?)(?=th\b)", r"\1-", text)
        if not self.statement.has_dollars:
            return WORD.sub(self._in_prose, text).replace("$", "")
        parts = text.split("$")
        parts[1::2] = [WORD.sub(self._in_formula, formula) for formula in parts[1::2]]
        return re.sub(r"(?<=[\w\]])\$\$(?=@)", " ", "$".join(parts)).replace("$", "")

    def _in_formula(self, match: re.Match[str]) -> str:
        word, index = match[1], match[2] or match[3]
        is_quoted = match.string.count("`", 0, match.start()) % 2
        if word in FUNCTIONS or is_quoted or PLACEHOLDERS.fullmatch(word) or _is_exponent(match):
            return f"{word}[{index}]" if PLACEHOLDERS.fullmatch(word) and index else match[0]
        if 1 < len(word) <= 3 and word not in self.names and {*word} <= self.names:
            return "".join(f"@{letter}" for letter in word[:-1]) + self._name(word[-1], index)
        return self._name(word, index)

    def _in_prose(self, match: re.Match[str]) -> str:
        word, text = match[1], match.string
        before, after = text[max(0, match.start() - 12) : match.start()], text[match.end() :][:40]
        if before[-1:] in ("'", '"', "`") and not before[-2:-1].isdigit():
            return match[0]
        is_article = word in ("a", "A", "I") and match[0] == word and ARTICLE.match(after)
        if is_article and not re.search(r"(string|array|integer|[<>=]) ?$", before):
            return word
        if self.statement.is_flattened and len(word) == 2 and word[0] in self.bases:
            is_last = re.search(r"\.\.\.[ ,+<]*$", before) or after.startswith("$")
            if word[1] in INDEXES or is_last:
                return self._name(word[0], word[1])
        is_product = len(word) == 2 and {*word} <= self.names and not NOT_NAMES.fullmatch(word)
        if word == "i" and after.startswith(".e"):
            return word
        if word in self.names or is_product or (len(word) == 1 and not before.endswith(".")):
            return self._in_formula(match)
        return self._in_formula(match) if match[2] else match[0]

    def _name(self, word: str, index: str | None) -> str:
        if not index:
            return f"@{word}"
        if index.isalpha() and word not in self.bases:  # A label, as in S_x and S_y.
            return f"@{word}{index}"
        inner = re.sub(r"_(\{[^{}]*\}|\w)", "", index.replace(" ", ""))
        if inner != index.replace(" ", ""):
            inner += "'"  # An index with an index of its own.
        return f"@{word}[{inner}]"


def _is_exponent(match: re.Match[str]) -> bool:
    """The e of 2e5."""
    return match[1] in "eE" and bool(match[3]) and match.string[: match.start()][-1:].isdigit()
