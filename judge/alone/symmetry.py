"""Where turning an input round keeps the answer nearly always, the exceptions are suspect."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from judge import casefile
from judge.alone.evidence import Evidence
from judge.alone.mirrors import Mirror, mirrors_of
from judge.alone.reruns import Rerun, agree, gist
from judge.process.runner import Runner
from judge.search.executor import SEEDS_PER_HASH_SEED
from judge.search.oracles import Objection, Oracle
from judge.search.rounds import Attempt
from judge.search.sources import InputSource

SURVEY_SEEDS, FEWEST_PAIRS = range(1, 301), 30
RARE = 0.05  # An answer with a smaller share of all is unlikely to come twice by chance.
MOST_OF_CHANCE = 0.2  # How often it may change, against how often two random answers differ.


class Symmetry(Oracle):
    name = "mirror"

    def __init__(self, evidence: Evidence, source: InputSource) -> None:
        self.evidence, self.source, self.chosen = evidence, source, evidence.puzzle.settings
        self.again = Rerun(evidence.puzzle.solution, self.chosen, self.name)
        self.kept: dict[Mirror, list[bytes]] = {}  # With the samples' answers that bear it out.
        self.beliefs: dict[Mirror, bool] = {}
        wants = set(re.findall(r"(?i)\b(min|max)imum\b", evidence.page.output.lower()))
        self.seeks = wants.pop() if len(wants) == 1 else ""

    def settle(self, runner: Runner) -> bool:
        """Keep the mirrors that change two samples or more, and none of their answers."""
        shape, samples = self.evidence.shape, self.evidence.samples
        if not shape or any(len(answer.split()) != 1 for _, answer in samples):
            return False
        for mirror in mirrors_of(shape):
            pairs = self._pairs(runner, mirror, samples)
            if len(pairs) > 1 and all(agree(*pair, self.chosen) for pair in pairs):
                self.kept[mirror] = [answer.strip() for answer, _ in pairs]
        self.checks = "its answer stays if the input is turned round"
        return bool(self.kept)

    def _image(self, mirror: Mirror, text: bytes) -> bytes:
        assert self.evidence.shape
        return mirror.image(self.evidence.shape, casefile.as_text(text)).encode()

    def _pairs(
        self, runner: Runner, mirror: Mirror, known: Sequence[tuple[bytes, bytes | None]]
    ) -> list[tuple[bytes, bytes]]:
        """Each input's answer beside that of its image, where there are both."""
        images = [(a, image) for text, a in known if a and (image := self._image(mirror, text))]
        outputs = self.again.quickly(runner, [image for _, image in images])
        return [(a, b) for (a, _), b in zip(images, outputs, strict=True) if b]

    def _is_believed(self, runner: Runner, mirror: Mirror) -> bool:
        if mirror not in self.beliefs:
            texts = [*filter(None, self.source.inputs(runner, SURVEY_SEEDS))]
            known = list(zip(texts, self.again.quickly(runner, texts), strict=True))
            pairs = self._pairs(runner, mirror, known)
            self.beliefs[mirror] = len(pairs) >= FEWEST_PAIRS and self._is_no_chance(mirror, pairs)
        return self.beliefs[mirror]

    def _is_no_chance(self, mirror: Mirror, pairs: list[tuple[bytes, bytes]]) -> bool:
        counts, total = Counter(a.strip() for pair in pairs for a in pair), 2 * len(pairs)
        by_chance = 1 - sum((count / total) ** 2 for count in counts.values())
        changed = sum(1 for pair in pairs if not agree(*pair, self.chosen)) / len(pairs)
        telling = sum(1 for answer in self.kept[mirror] if counts[answer] < RARE * total)
        return by_chance > RARE and changed < by_chance * (0.5 if telling > 1 else MOST_OF_CHANCE)

    def _is_suspect(self, ours: bytes, theirs: bytes | None) -> bool:
        """Where the best is sought, the worse of two answers is the likelier to be wrong."""
        if theirs is None or agree(ours, theirs, self.chosen):
            return False
        if self.seeks and all(re.fullmatch(rb"-?\d{1,99}\s*", each) for each in (ours, theirs)):
            return (int(ours) > int(theirs)) == (self.seeks == "min")
        return True

    def accepts(self, runner: Runner, attempts: Sequence[Attempt]) -> Iterator[bool]:
        """A round tries one mirror, by its seed, and so keeps it while it is shrunk."""
        mirrors = list(self.kept)
        turns = [mirrors[each.round.seed % SEEDS_PER_HASH_SEED % len(mirrors)] for each in attempts]
        images = [
            self._image(mirror, each.round.text) if self.beliefs.get(mirror, True) else b""
            for mirror, each in zip(turns, attempts, strict=True)
        ]
        outputs = iter([*self.again.quickly(runner, [*filter(None, images)])])
        for attempt, mirror, image in zip(attempts, turns, images, strict=True):
            is_suspect = bool(image) and self._is_suspect(attempt.output, next(outputs))
            yield not (is_suspect and self._is_believed(runner, mirror))

    def objection(self, runner: Runner, attempt: Attempt) -> Objection | None:
        for mirror in self.kept:
            if self.beliefs.get(mirror, True) and (
                image := self._image(mirror, attempt.round.text)
            ):
                output = self.again.afresh(runner, image)
                if self._is_suspect(attempt.output, output) and self._is_believed(runner, mirror):
                    return Objection(
                        f"its answer changes with {mirror.what}",
                        f"for {gist(image)} it prints {gist(output or b'')}; either may be wrong",
                        (f"No sample's answer changes with {mirror.what}, but a right one may.",),
                    )
        return None
