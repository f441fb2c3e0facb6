"""The key `a` of `judge live`: one question of `judge ask` at each press."""

import os

from judge import casefile
from judge.asking.choosing import Question
from judge.asking.interview import Interview
from judge.model import JudgeError
from judge.report.asked import ILLEGAL, request_for, show_question, show_reply
from judge.report.board import Board, Prompt, Shown
from judge.report.terminal import Terminal
from judge.search.trying import Tried
from judge.workspace.find import saved_at
from judge.workspace.puzzles import SHAPE_FILE, STATEMENT_FILE, Puzzle

ANSWER_KEY = "answer"


class Asker:
    def __init__(self, board: Board) -> None:
        self.board = board
        self.interview: Interview | None = None
        self.version: object = None
        self.waiting: tuple[Question, Tried] | None = None

    def ask(self, puzzle: Puzzle) -> Prompt:
        files = [*puzzle.solution.sources(), *map(puzzle.file, (SHAPE_FILE, STATEMENT_FILE))]
        version = puzzle.name, puzzle.settings, [*map(saved_at, filter(os.path.exists, files))]
        if not self.interview or version != self.version:
            self.board.tell("choosing a question...")
            self.interview, self.version = Interview(puzzle, int.from_bytes(os.urandom(2))), version
        interview = self.interview
        if not (question := next(interview.questions, None)):
            raise JudgeError(f"{puzzle.name} has no new input that is small enough to do by hand")
        self.waiting = question, (tried := interview.tried(question))

        def write(terminal: Terminal) -> None:
            terminal.say(("bold", "Work this out by hand."))
            show_question(terminal, interview, question, tried)
            terminal.say(("dim", f"Enter skips it, and {ILLEGAL} says that the input is illegal."))

        is_needless = puzzle.helper("brute force")
        self.board.tell("stress is quicker, as there is a brute force" if is_needless else "")
        self.board.lay_over(puzzle.name, write, stays=True)
        return Prompt(ANSWER_KEY, request_for(interview), is_one_line=True)

    def take(self, typed: bytes | None) -> str:
        """Returns the name of the puzzle if it has gained a case, else ""."""
        if not (self.interview and self.waiting):
            return ""
        (question, tried), name = self.waiting, self.interview.puzzle.name
        typed, self.waiting = casefile.clean_bytes(typed or b"", "the answer").strip(), None
        if typed in (b"", ILLEGAL.encode()):
            self.board.lay_over(name, None)
            advice = "; s lets you rule such inputs out" if typed else ""
            self.board.tell(f"Nothing is stored. a asks another{advice}.")
            return ""
        reply = self.interview.take(question, typed, tried)
        shown = Shown(reply.case, question.given)
        self.board.lay_over(name, lambda t: show_reply(t, name, reply), shown, bool(reply.case))
        self.board.tell("a asks another; x undoes a slip, e corrects it; Esc goes back")
        return name if reply.case else ""
