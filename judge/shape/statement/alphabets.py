"""The meanings of clauses that say what a value is made of: letters, set words, or decimals."""

import re
from collections.abc import Iterator, Sequence
from string import ascii_letters, ascii_lowercase, ascii_uppercase, digits

from judge.prose.clauses import Clause
from judge.prose.tokens import Token
from judge.shape.rules.columns import Distinct, Permutation, Some
from judge.shape.rules.strings import Contains, DistinctLetters, Once
from judge.shape.rules.values import RUNS, OneOf, expanded
from judge.shape.statement.context import Context, Meaning
from judge.shape.statement.formulas import UnreadableError
from judge.shape.statement.marking import ANY_NAME
from judge.shape.statement.qualities import on_columns
from judge.shape.statement.vocabulary import Choice

LETTERS_CALLED = {
    "lowercase lower-case lower small": ascii_lowercase,
    "uppercase upper-case upper capital big": ascii_uppercase,
    "digit digits numeric numerals": digits,
    "hexadecimal": digits + "ABCDEF",
    "alphanumeric": ascii_letters + digits,
    "binary zeros zeroes ones bits": "01",
    "space spaces": " ",
    "printable visible ascii": "".join(map(chr, range(33, 127))),
    "question": "?",
    "asterisk asterisks star stars": "*",
    "dot dots period periods": ".",
    "comma commas": ",",
    "hyphen hyphens dash dashes": "-",
    "underscore underscores": "_",
    "parentheses": "()",
}
CALLED = {word: letters for words, letters in LETTERS_CALLED.items() for word in words.split()}
ALPHABETIC = {"english", "latin", "alphabet", "alphabets", "alphabetic", "alphabetical"}
RUN_SIGNS = ("-", "to", "through", "...")


def literal(token: Token) -> str:
    """The text that it stands for in a list of letters or of words, or ""."""
    if token.kind == "QUOTED":
        return str(token.value).strip("`'\"").replace("\uff20", "@") or token.value
    if token.kind == "NAME":
        is_plain = token.value.sign == "name" and not token.value.operands[1]
        return token.value.operands[0] if is_plain and "Unnamed" not in token.word else ""
    if token.kind == "NUMBER":
        return token.word if re.fullmatch("-?[0-9]+", token.word) else ""
    is_plural = token.value == "s"  # As in "0s". The letter itself would be marked as a name.
    is_spelt = (len(token.word) == 1 and not is_plural) or (
        not token.kind and token.value[0].isupper()
    )
    return token.value.replace("\uff20", "@") if is_spelt and not token.kind else ""


def _without_remarks(tokens: Sequence[Token]) -> list[Token]:
    """As in "# (a wall)". A bracket with no word after it is a letter itself."""
    kept, is_in_remark = [], False
    for token, following in zip(tokens, [*tokens[1:], tokens[-1]], strict=True):
        is_in_remark |= (
            token.word == "("
            and not following.kind
            and following.word.isalpha()
            and following.word not in ("and", "or")
        )
        if not is_in_remark and token.word not in (",", ":", "⟨", "⟩", "{", "}"):
            kept.append(token)
        is_in_remark &= token.word != ")"
    return kept


def listed(tokens: Sequence[Token]) -> list[str]:
    """The literals, with each run such as a-z spelt out."""
    tokens = _without_remarks(tokens) if tokens else []
    signs = (*RUN_SIGNS, "and") if any(token.word == "between" for token in tokens) else RUN_SIGNS
    found: list[str] = []
    for token, following in zip(tokens, [*tokens[1:], None], strict=False):
        run = ""
        if token.word in signs and found and following:
            run = expanded(f"{found[-1]}-{literal(following)}")
        is_article = (
            token.word == "a" and following and not following.kind and len(following.word) > 3
        )
        if run and "-" not in run:
            found += run
        elif literal(token) and not is_article and token.word not in {*CALLED, *ALPHABETIC}:
            found.append(literal(token))
    return list(dict.fromkeys(found))


def letters_of(tokens: Sequence[Token]) -> str:
    words = [token.word for token in _without_remarks(tokens) if not token.kind]
    classes = "".join(CALLED.get(word, "") for word in words)
    singles = "".join(each for each in listed(tokens) if len(each) == 1)
    if "binary" in words:
        classes = "01"
    if ALPHABETIC.intersection(words) and set(classes + singles).isdisjoint(ascii_letters):
        classes += ascii_letters
    for run in RUNS.values():  # "Capitals from A to D" are not all the capitals.
        if len(set(singles).intersection(run)) > 1:
            classes = classes.replace(run, "")
    return classes + singles


def made_of(clause: Clause[Meaning], context: Context) -> Iterator[Choice]:
    """A string has got its letters from this clause before. A number gets its options here."""
    known, options = context.known, listed(clause["items"])
    are_numbers = bool(options) and all(re.fullmatch("-?[0-9]+", each) for each in options)
    subject = clause["names"] or clause["subject"]
    if known.fields_in(clause["items"]) and (
        len(options) == 1 or not known.texts
    ):  # "Each test starts with n"
        return
    for name in context.fields(subject, wants_text=None if are_numbers else True):
        its_type = known.shape.types[name]
        if name in known.texts:
            if context.guards and set(its_type.letters) - set(letters_of(clause["items"])):
                raise UnreadableError
        elif are_numbers and not context.guards_for([name]):
            yield [OneOf((name,), tuple(map(int, options)))]
        elif "binary" in clause.words("items") or "zero" in clause.words("items"):
            yield [OneOf((name,), (0, 1))]
        else:
            raise UnreadableError


def exactly_once(clause: Clause[Meaning], context: Context) -> Iterator[Choice]:
    if not context.known.texts:
        yield from on_columns(Permutation, Distinct)(clause, context)
        return
    letters = "".join(each for each in listed(clause["letters"]) if len(each) == 1)
    if clause["equation"]:  # In "such that C_i = S", the letter looks like a name.
        letters = clause.words("equation").rpartition("=")[2].strip(" @")
    for name in context.fields(clause["subject"], wants_text=True)[:1]:
        yield [Once((name,), letters or "?"), DistinctLetters((name,))]


def at_least_once(clause: Clause[Meaning], context: Context) -> Iterator[Choice]:
    letters = "".join(listed(clause["letters"]))
    if clause.words("subject").startswith(("each", "every")):
        raise UnreadableError
    for name in context.fields(clause["subject"], wants_text=bool(context.known.texts))[:1]:
        if name in context.known.texts:
            yield [Contains((name,), letters)]
        elif re.fullmatch("-?[0-9]+", letters):
            yield [Some((name,), int(letters))]
        else:
            raise UnreadableError


def is_huge(name: str, sentence: str) -> bool:
    """Whether its bound has hundreds of digits, as 10^{1000} and 10^{10^5} have."""
    power = r"\{?1[06]\}?\^\{(?:[2-9][0-9]{2}|[0-9]{4,}|10[3-9]\}|.{0,6}10\^)"
    in_words = r" (?:with|of|has) [a-z ]*(?:[1-9][0-9]{2,}|10\^\S+) digits"
    if re.search(rf"(?:integer|number) @{name}\b{in_words}", sentence):
        return True
    return bool(re.search(rf"@{name}\b(?:\[\w\])?(?:, ?{ANY_NAME})* ?<=? ?{power}", sentence))
