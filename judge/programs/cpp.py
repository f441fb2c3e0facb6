"""C++ programs. Each is built once for each change, into the user's cache folder."""

import hashlib
import os
import re
import shutil
from contextlib import suppress

from judge import casefile
from judge.model import JudgeError, Limits
from judge.process import system
from judge.process.job import Job
from judge.process.runner import Runner
from judge.programs.interpreters import find_executable
from judge.programs.program import BuildError, Program

COMPILERS = ("g++", "clang++")
# Old compilers know C++20 only as 2a. The first error is the one to read.
FLAGS = ("-std=gnu++2a", "-O2", "-DONLINE_JUDGE", "-w", "-Wfatal-errors")
NO_GNU_HEADER = (
    r"bits/stdc\+\+\.h.{0,3}(?:file not found|No such file)|no include path"  # As with Apple's g++.
)
BUILD_LIMITS = Limits(120, 240, 4096, stack_mb=64)
INCLUDE = re.compile(rb'^[ \t]*#[ \t]*include[ \t]*["<]([^">\r\n]+)[">]', re.MULTILINE)


def included_names(source: bytes) -> list[str]:
    return [os.fsdecode(name) for name in INCLUDE.findall(casefile.without_mark(source))]


class CppProgram(Program):
    def sources(self) -> list[str]:
        """The file, and the headers that it reaches beside itself."""
        found = [os.path.normpath(self.source)]
        for path in found:
            with suppress(OSError):
                for name in included_names(casefile.read(path)):
                    for folder in map(os.path.dirname, (path, self.source)):
                        header = os.path.normpath(os.path.join(folder, name))
                        if os.path.isfile(header) and header not in found:
                            found.append(header)
        return found

    def build(self, runner: Runner) -> tuple[str, ...]:
        compiler = self._compiler()
        cache = os.path.join(system.cache_folder(), "contest-judge-kit", "builds")
        os.makedirs(cache, exist_ok=True)
        # The Microsoft Store's Python keeps the folder elsewhere, and the compiler needs that path.
        cache = os.path.realpath(cache)
        built = os.path.join(cache, self._fingerprint(compiler) + system.EXECUTABLE_SUFFIX)
        if not os.path.isfile(built):
            self._compile(runner, compiler, built)
        return (built,)

    def _compiler(self) -> tuple[str, ...]:
        if named := os.environ.get("CXX", "").strip():
            try:
                words = [named] if shutil.which(named) else system.split_command(named)
            except ValueError as error:
                raise JudgeError(f"CXX: {str(error).lower()}") from None
            return find_executable(words[0], "CXX"), *words[1:]
        if not (compiler := next(filter(None, map(shutil.which, COMPILERS)), None)):
            raise JudgeError(f"{self.source} is C++, but neither g++ nor clang++ is on the path")
        return (compiler,)

    def _fingerprint(self, compiler: tuple[str, ...]) -> str:
        tool = os.stat(compiler[0])
        digest = hashlib.sha256(repr((compiler, tool.st_size, tool.st_mtime_ns, FLAGS)).encode())
        for path in self.sources():
            digest.update(hashlib.sha256(casefile.read(path)).digest())
        return digest.hexdigest()[:32]

    def _compile(self, runner: Runner, compiler: tuple[str, ...], built: str) -> None:
        # Under another name at first, so that no other judge can run half a file.
        draft = os.path.join(os.path.dirname(built), f"{os.urandom(8).hex()}.part")
        source = os.path.abspath(self.source) if self.source.startswith("-") else self.source
        command = (*compiler, *FLAGS, "-I", os.path.dirname(os.path.abspath(source)), source)
        temporary = (("TMPDIR", runner.empty_folder("build")),)
        log = runner.scratch("build.log")
        try:
            run = runner.run(
                Job((*command, "-o", draft), BUILD_LIMITS, os.devnull, log, "", temporary)
            )
            if run.exceeded:
                raise BuildError(f"{self.source} does not compile: the compiler hit a limit")
            if run.status and any(re.search(NO_GNU_HEADER, line) for line in run.stderr.lines):
                raise JudgeError(
                    f"{compiler[0]} has no bits/stdc++.h, which comes with GCC; "
                    "name one that has, as in CXX=g++-15"
                )
            if run.status:
                raise BuildError(f"{self.source} does not compile", "\n".join(run.stderr.lines))
            os.replace(draft, built)
        finally:
            with suppress(OSError):
                os.unlink(draft)
