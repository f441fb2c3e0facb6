"""Undo what a run leaves behind in its process, or tell that it cannot be undone.

docs/design.md explains why this is enough.
"""

from __future__ import annotations

import builtins
import gc
import io
import os
import sys
from _weakref import ref

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from types import CodeType, ModuleType
    from typing import Any

    from .script import LoadedScript

    Cause = tuple[str, str, bool]

# Code that names one of these can tell a warm run from a fresh one, or can outlive its run.
FRESH_NAMES = """BufferedWriter CDLL FileIO Pool Popen Process ProcessPoolExecutor TextIOWrapper
ThreadPoolExecutor __del__ addaudithook detach fork freeze getrusage popen posix_spawn process_time
process_time_ns pythonapi reconfigure spawnv start_new_thread system thread_time thread_time_ns"""
FRESH = frozenset(FRESH_NAMES.split())
PACKAGES = ("numpy", "scipy")  # They stay imported, as the standard library does.
# A script that imports only these has no means to touch a file or a descriptor but `open`.
PLAIN_MODULES = """__future__ __pypy__ abc array bisect cmath collections copy dataclasses datetime
decimal enum fractions functools gc graphlib heapq itertools math numbers operator pprint pypyjit
queue random re resource statistics string sys threading time types typing"""
WITHOUT_FILES = frozenset(PLAIN_MODULES.split())
IS_PYPY = "__pypy__" in sys.builtin_module_names
# Windows keeps the compiled modules in DLLs, and an older PyPy has a second folder too.
LIBRARIES = tuple(
    os.path.join(folder, "")
    for folder in sys.path
    if folder == os.path.dirname(os.__file__)
    or folder.endswith(("lib-dynload", "DLLs", "lib_pypy"))
)
HEAP_TYPE = 1 << 9  # Only such a class can be patched.
CACHED_ATTRIBUTES = ("__slotnames__", "__warningregistry__", "_abc_")


def _put_filters(warnings: Any, filters: list[Any]) -> None:
    warnings.resetwarnings()  # It also makes the interpreter forget what it has warned of.
    warnings.filters.extend(filters)


def _reset_logging(logging: Any) -> None:
    logging.root.handlers.clear()
    logging.root.filters.clear()
    logging.root.manager.loggerDict.clear()
    logging.root.setLevel(logging.WARNING)
    logging.root.disabled = False
    logging.disable(logging.NOTSET)


def is_library(module: Any) -> bool:
    name: str = getattr(module, "__name__", "")
    path: str | None = getattr(module, "__file__", None)
    if path is None:
        top = name.partition(".")[0]
        if top != name and top in sys.modules:
            return is_library(sys.modules[top])
        return top in sys.builtin_module_names or top in getattr(sys, "stdlib_module_names", ())
    if "-packages" in path:
        return name.partition(".")[0] in PACKAGES
    return path.startswith(LIBRARIES)


def is_users(importer: str) -> bool:
    """A compiled part of a library has no frame, so its imports seem to come from importlib."""
    if importer.startswith(("importlib._bootstrap", "_frozen_importlib")):
        return False
    return importer == "__main__" or not is_library(sys.modules.get(importer))


class Leftovers:
    def __init__(self, script: LoadedScript, reseeds: bool) -> None:
        self.reseeds = reseeds
        # Why the process is unfit for another run: a word of the source, if any, and what it did.
        self.tainted_by: Cause | None = None
        if not isinstance(script.code, Exception):
            self.vet(script.code)
        self.opened: list[Callable[[], Any]] = []  # Each gives one of the run's files, if it lives.
        self.met = {"sys", "builtins"}  # The names of the imports that have been looked at.
        self.vetted: set[str] = set()  # The paths of the user's modules that have been read.
        self.live: list[Any] = []  # Library namespaces and tables, and beside them their copies.
        self.copies: list[Any] = []
        self.settings: list[tuple[Callable[[], Any], Callable[[Any], object] | None, Any, str]] = []
        self.resets: list[Callable[[], object]] = []
        self.real_import, self.real_open = builtins.__import__, builtins.open
        vars(builtins).update(__import__=self.tracked_import, open=self.tracked_open)
        vars(io).update(open=self.tracked_open)
        self.modules = dict(sys.modules)
        self.namespaces = [(vars(module), dict(vars(module))) for module in (sys, builtins)]
        self.owners: list[str] = []  # The module that each of those is from.
        self.is_isolated = script.role == "script"  # Its working folder has to stay empty.
        self.reaches_files = False  # It has had the means to touch files or descriptors.
        self.track_interpreter()
        if not reseeds:
            self.adopt(sys.modules["random"])

    def taint(self, word: str, deed: str, is_first_mention: bool = False) -> None:
        """The line to blame is the script's first or last one with the word in it."""
        self.tainted_by = self.tainted_by or (word, deed, is_first_mention)

    def vet(self, code: CodeType) -> None:
        for name in sorted(FRESH.intersection(code.co_names)):
            self.taint(name, f"uses {name}", True)
        for value in code.co_consts:
            if isinstance(value, type(code)):
                self.vet(value)

    @property
    def files(self) -> list[Any]:
        return [file for file in (get() for get in self.opened) if file is not None]

    def track_interpreter(self) -> None:
        self.keep(sys.getrecursionlimit, sys.setrecursionlimit)
        self.keep(sys.getswitchinterval, sys.setswitchinterval)
        self.keep(gc.isenabled, lambda _: gc.enable())
        self.keep(sys.path.copy, lambda folders: sys.path.__setitem__(slice(None), folders))
        if hasattr(sys, "get_int_max_str_digits"):
            self.keep(sys.get_int_max_str_digits, sys.set_int_max_str_digits)
        if hasattr(gc, "get_threshold"):
            self.keep(gc.get_threshold, lambda counts: gc.set_threshold(*counts))
        self.keep(
            lambda: (sys.gettrace(), sys.getprofile(), sys.stderr.closed, *sys.meta_path),
            None,
            "sys",
        )

    def keep(
        self, get: Callable[[], Any], put: Callable[[Any], object] | None, owner: str = ""
    ) -> None:
        """A setting that is put back after each run. With no `put`, a change taints the run."""
        self.settings.append((get, put, get(), owner))

    def tracked_open(self, *arguments: Any, **named: Any) -> Any:
        self.reaches_files = True
        file = self.real_open(*arguments, **named)
        # CPython closes a file as soon as it is dropped. PyPy would, but only in some later run.
        self.opened.append((lambda: file) if IS_PYPY else ref(file))
        return file

    def tracked_import(self, name: str, *arguments: Any, **named: Any) -> ModuleType:
        is_new = name not in self.met and is_users(sys._getframe(1).f_globals.get("__name__", ""))
        if not is_new and name in sys.modules:
            return self.real_import(name, *arguments, **named)
        clean = [at for at, part in enumerate(self.live) if part == self.copies[at]]
        module = self.real_import(name, *arguments, **named)
        if not is_library(imported := sys.modules.get(name)):
            return module
        for at in clean:  # One library may enter itself in another's tables, as in copyreg's.
            self.copies[at] = self.live[at].copy()
        if is_new:
            self.met.add(name)
            top = name.partition(".")[0]
            self.reaches_files |= top not in WITHOUT_FILES
            self.adopt(sys.modules[top])
            self.adopt(imported)
        return module

    def adopt(self, module: Any) -> None:
        """Copy what a script could change in a library module, before it has the chance."""
        if module in (sys, builtins) or any(vars(module) is known for known in self.live):
            return
        if module.__name__ == "threading":  # Only a fresh process is judged by a thread's crash.
            module.excepthook = lambda _: self.taint("Thread", "crashes in a thread")
        parts = [vars(module)]
        for name, value in vars(module).items():
            if name.startswith("_"):
                continue
            if isinstance(value, type) and value.__flags__ & HEAP_TYPE:
                parts.append(vars(value))
            elif type(value) in (list, dict, set):
                parts.append(value)
            elif isinstance(value, type(sys)) and value not in (sys, builtins):
                parts.append(vars(value))
        self.live += parts
        self.owners += [module.__name__] * len(parts)
        self.copies += [part.copy() for part in parts]
        self.track_hidden_state(module)

    def track_hidden_state(self, module: Any) -> None:
        name = module.__name__
        if name == "decimal":
            self.resets.append(lambda: module.setcontext(module.Context()))
            self.keep(module.DefaultContext.__repr__, None, "DefaultContext")
        elif name == "random" and self.reseeds:
            self.resets.append(module.seed)
        elif name == "threading":
            self.resets.append(lambda: module.stack_size(0))
            self.keep(module.active_count, None, "threading")
        elif name == "warnings":
            self.keep(lambda: [*module.filters], lambda old: _put_filters(module, old))
        elif name == "logging":
            self.resets.append(lambda: _reset_logging(module))
        elif name == "signal":
            self.track_signals(module)
        elif name == "fileinput":
            self.resets.append(module.close)
        elif name == "os":
            self.keep(lambda: (module.getcwd(), module.environ._data.copy()), None, "os")
        elif name == "resource":
            for limit in (module.RLIMIT_STACK, module.RLIMIT_AS):
                get, put = module.getrlimit, module.setrlimit
                self.keep(lambda at=limit: get(at), lambda old, at=limit: put(at, old))  # type: ignore[misc]  # noqa: B023
        elif name == "numpy":
            self.keep(module.geterr, lambda old: module.seterr(**old))
            self.keep(module.get_printoptions, lambda old: module.set_printoptions(**old))
            self.resets.append(lambda: "numpy.random" in sys.modules and module.random.seed())

    def track_signals(self, signal: Any) -> None:
        if hasattr(signal, "setitimer"):
            timers = (signal.ITIMER_REAL, signal.ITIMER_VIRTUAL, signal.ITIMER_PROF)
            self.resets.append(lambda: [signal.setitimer(timer, 0) for timer in timers])
        quickly = sys.modules["_signal"]  # Its handlers are not turned into enums.
        numbers = [int(each) for each in signal.Signals if each]  # 0 is Ctrl-C on Windows.

        def put(handlers: list[Any]) -> None:
            for number, handler in zip(numbers, handlers):
                if quickly.getsignal(number) != handler:
                    quickly.signal(number, handler)

        self.keep(lambda: [*map(quickly.getsignal, numbers)], put)

    def join_threads(self) -> None:
        if threading := sys.modules.get("threading"):
            main = threading.main_thread()
            while others := [t for t in threading.enumerate() if not (t.daemon or t is main)]:
                others[0].join()

    def clear(self) -> None:
        """Make the process fit for another run, or note why it is not."""
        for file in reversed(self.files):
            try:
                file.close()
            except OSError:  # Two of them shared a descriptor.
                continue
        self.opened.clear()
        try:
            vars(sys.modules["__main__"]).clear()
            self.restore_namespaces()
            self.forget_own_modules()
            for reset in self.resets:
                reset()
            for get, put, value, owner in self.settings:
                if get() != value:
                    if put is None:
                        self.taint(owner, f"leaves {owner} changed")
                    else:
                        put(value)
            if self.reaches_files and self.is_isolated and os.listdir():
                self.taint("open", "writes a file")
            if self.live != self.copies:
                self.find_patches()
        except Exception:
            self.taint("", "leaves something that cannot be undone")

    def expect(self, streams: dict[str, Any]) -> None:
        """These have replaced the standard streams, by our own doing."""
        self.namespaces[0][1].update(streams)

    def restore_namespaces(self) -> None:
        for namespace, before in self.namespaces:
            if namespace != before:
                namespace.update(before)
                for name in namespace.keys() - before.keys():
                    del namespace[name]

    def forget_own_modules(self) -> None:
        """The user's modules are imported anew by each run, so their caches start empty."""
        self.modules["__main__"] = sys.modules["__main__"]
        if sys.modules == self.modules:
            return
        sys.modules.update(self.modules)
        for name in sys.modules.keys() - self.modules.keys():
            module: Any = sys.modules[name]
            path = getattr(module, "__file__", None)
            if is_library(module):
                self.modules[name] = module
                continue
            del sys.modules[name]
            if path and path not in self.vetted:
                self.vetted.add(path)
                code = module.__loader__.get_code(name)  # None for a compiled extension.
                if code is None:
                    self.taint(name.partition(".")[0], f"imports {name}, which is compiled", True)
                else:
                    self.vet(code)

    def find_patches(self) -> None:
        """A module may gain caches, submodules, and public names that it makes on demand."""
        for live, copy, owner in zip(self.live, self.copies, self.owners):
            if live != copy and hasattr(live, "keys"):
                lazy = live.get("__all__", ()) if "__getattr__" in live else ()
                for name, value in live.items():
                    has_come = name not in copy and (isinstance(value, type(sys)) or name in lazy)
                    is_imported = isinstance(value, type(sys)) and str(name).startswith("_lazy")
                    if has_come or is_imported or str(name).startswith(CACHED_ATTRIBUTES):
                        copy[name] = value
            if live != copy:
                self.taint(owner, f"changes something in {owner}")
