"""Set a program up as a site would: in an empty folder, with the puzzle's streams or files."""

import os

from judge import casefile
from judge.model import Limits
from judge.process.job import Job
from judge.process.runner import Runner
from judge.programs.program import Program
from judge.workspace.settings import Settings


def staged(runner: Runner, program: Program, settings: Settings, limits: Limits, given: str) -> Job:
    """`given` is the path of the input. The output goes to `output_file` if set, else `stdout`."""
    command, folder = program.command(runner), ""
    has_files = settings.input_file or settings.output_file
    if program.source or has_files:
        folder = runner.empty_folder("folder")
    if has_files and not program.source:  # A command's words name files of the current folder.
        own = (settings.input_file, settings.output_file)
        command = tuple(
            os.path.abspath(word) if os.path.exists(word) and word not in own else word
            for word in command
        )
    if settings.input_file:
        casefile.write(os.path.join(folder, settings.input_file), casefile.chunks(given))
    return Job(
        command,
        limits,
        os.devnull if settings.input_file else given,
        runner.scratch("output"),
        folder,
        settings.profile.variables,
        settings.output_file and os.path.join(folder, settings.output_file),
    )


def output_path(runner: Runner, settings: Settings) -> str:
    """Where the runner's last staged program left its output."""
    if settings.output_file:
        return os.path.join(runner.scratch("folder"), settings.output_file)
    return runner.scratch("output")
