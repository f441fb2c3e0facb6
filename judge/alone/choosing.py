"""Choose the oracles that suit a puzzle."""

from judge.alone.evidence import Evidence
from judge.alone.outputs import output_rules
from judge.alone.tests import TestsAlone
from judge.alone.twins import twins
from judge.process.runner import Runner
from judge.search.oracles import Oracle


def oracles_for(runner: Runner, evidence: Evidence) -> list[Oracle]:
    chosen, oracles = evidence.puzzle.settings, output_rules(evidence)
    if not chosen.any_answer and not evidence.puzzle.checker:  # Else two answers may both be right.
        oracles += twins(runner, evidence)
        if (alone := TestsAlone(evidence)).holds_for_samples(runner):
            oracles.append(alone)
    return [oracle for oracle in oracles if oracle.name not in chosen.skip_checks]
