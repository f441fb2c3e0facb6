"""Undo what a run leaves behind in its process, or tell that it cannot be undone.

docs/design.md explains why this is enough.
"""

from __future__ import annotations

import builtins
import gc
import io
import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from types import CodeType, ModuleType
    from typing import Any

    from .script import LoadedScript

# The library modules whose state we know. They stay imported. Importing any other spoils a run.
KNOWN_MODULES = """__future__ __pypy__ _bootlocale _compat_pickle _io _strptime abc array ast atexit
base64 binascii bisect builtins calendar cmath codecs collections contextlib copy copyreg
dataclasses datetime decimal encodings enum fractions functools gc graphlib hashlib heapq inspect io
itertools json keyword math numbers numpy operator os pathlib pickle platform pprint pypyjit queue
random re reprlib resource scipy secrets statistics string struct sys textwrap threading time
traceback types typing unicodedata zlib"""
# Code that names one of these can tell a warm run from a fresh one, or can outlive its run.
FRESH_NAMES = """BufferedWriter FileIO TextIOWrapper __del__ addaudithook detach fork freeze
getrusage popen posix_spawn process_time process_time_ns reconfigure spawnv
system thread_time thread_time_ns"""
KNOWN, FRESH = frozenset(KNOWN_MODULES.split()), frozenset(FRESH_NAMES.split())
FILE_MODULES = ("_io", "codecs", "io", "numpy", "os", "pathlib", "scipy")
LIBRARY = os.path.dirname(os.__file__) + os.sep
HEAP_TYPE = 1 << 9  # Only such a class can be patched.
CACHED_ATTRIBUTES = ("__slotnames__", "__warningregistry__", "_abc_")


def needs_fresh_process(code: CodeType) -> bool:
    inner = (value for value in code.co_consts if isinstance(value, type(code)))
    return not FRESH.isdisjoint(code.co_names) or any(map(needs_fresh_process, inner))


def is_library(module: Any) -> bool:
    name, path = getattr(module, "__name__", ""), getattr(module, "__file__", None)
    if path is None:
        return name in sys.builtin_module_names or name.partition(".")[0] in KNOWN
    if "-packages" in path:
        return name.partition(".")[0] in ("numpy", "scipy")
    return path.startswith(LIBRARY) or (name in KNOWN and path.startswith(sys.base_prefix))


class Leftovers:
    def __init__(self, script: LoadedScript, reseeds: bool) -> None:
        self.reseeds = reseeds
        self.is_spoilt = not isinstance(script.code, Exception) and needs_fresh_process(script.code)
        self.files: list[Any] = []  # Those that the run has opened.
        self.met = {"sys", "builtins"}  # The names of the imports that have been looked at.
        self.vetted: set[str] = set()  # The paths of the user's modules that have been read.
        self.live: list[Any] = []  # Library namespaces and tables, and beside them their copies.
        self.copies: list[Any] = []
        self.settings: list[tuple[Callable[[], Any], Callable[[Any], object] | None, Any]] = []
        self.resets: list[Callable[[], object]] = []
        self.real_import, self.real_open = builtins.__import__, builtins.open
        vars(builtins).update(__import__=self.tracked_import, open=self.tracked_open)
        vars(io).update(open=self.tracked_open)
        self.modules = dict(sys.modules)
        self.namespaces = [(vars(module), dict(vars(module))) for module in (sys, builtins)]
        self.is_isolated = script.role == "script"  # Its working folder has to stay empty.
        self.reaches_files = False  # It has had the means to touch files or descriptors.
        self.track_interpreter()
        if not reseeds:
            self.adopt(sys.modules["random"])

    def track_interpreter(self) -> None:
        self.keep(sys.getrecursionlimit, sys.setrecursionlimit)
        self.keep(sys.getswitchinterval, sys.setswitchinterval)
        self.keep(gc.isenabled, lambda _: gc.enable())
        self.keep(sys.path.copy, lambda folders: sys.path.__setitem__(slice(None), folders))
        if hasattr(sys, "get_int_max_str_digits"):
            self.keep(sys.get_int_max_str_digits, sys.set_int_max_str_digits)
        if hasattr(gc, "get_threshold"):
            self.keep(gc.get_threshold, lambda counts: gc.set_threshold(*counts))
        self.keep(lambda: (sys.gettrace(), sys.getprofile(), sys.stderr.closed, *sys.meta_path))

    def keep(self, get: Callable[[], Any], put: Callable[[Any], object] | None = None) -> None:
        """A setting that is put back after each run. With no `put`, a change spoils the run."""
        self.settings.append((get, put, get()))

    def tracked_open(self, *arguments: Any, **named: Any) -> Any:
        self.reaches_files = True
        self.files.append(self.real_open(*arguments, **named))
        return self.files[-1]

    def tracked_import(self, name: str, *arguments: Any, **named: Any) -> ModuleType:
        module = self.real_import(name, *arguments, **named)
        if name not in self.met and is_library(imported := sys.modules.get(name)):
            importer = sys._getframe(1).f_globals.get("__name__", "")
            if importer == "__main__" or not is_library(sys.modules.get(importer)):
                self.met.add(name)
                self.is_spoilt |= name.partition(".")[0] not in KNOWN
                self.reaches_files |= name.partition(".")[0] in FILE_MODULES
                self.adopt(sys.modules[name.partition(".")[0]])
                self.adopt(imported)
        return module

    def adopt(self, module: Any) -> None:
        """Copy what a script could change in a library module, before it has the chance."""
        if module in (sys, builtins) or any(vars(module) is known for known in self.live):
            return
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
        self.copies += [part.copy() for part in parts]
        self.track_hidden_state(module)

    def track_hidden_state(self, module: Any) -> None:
        name = module.__name__
        if name == "decimal":
            self.resets.append(lambda: module.setcontext(module.Context()))
            self.keep(module.DefaultContext.__repr__)
        elif name == "random" and self.reseeds:
            self.resets.append(module.seed)
        elif name == "threading":
            self.resets.append(lambda: module.stack_size(0))
            self.keep(module.active_count)
        elif name == "os":
            self.keep(lambda: (module.getcwd(), module.environ._data.copy()))
        elif name == "resource":
            for limit in (module.RLIMIT_STACK, module.RLIMIT_AS):
                get, put = module.getrlimit, module.setrlimit
                self.keep(lambda at=limit: get(at), lambda old, at=limit: put(at, old))  # type: ignore[misc]  # noqa: B023
        elif name == "numpy":
            self.keep(module.geterr, lambda old: module.seterr(**old))
            self.keep(module.get_printoptions, lambda old: module.set_printoptions(**old))
            self.resets.append(lambda: "numpy.random" in sys.modules and module.random.seed())

    def join_threads(self) -> None:
        if threading := sys.modules.get("threading"):
            main = threading.main_thread()
            while others := [t for t in threading.enumerate() if not (t.daemon or t is main)]:
                others[0].join()

    def clear(self) -> bool:
        """Whether the process is fit for another run."""
        try:
            while self.files:
                self.files.pop().close()
        except OSError:  # Two of them shared a descriptor.
            return self.clear()
        try:
            vars(sys.modules["__main__"]).clear()
            self.restore_namespaces()
            self.forget_own_modules()
            for reset in self.resets:
                reset()
            for get, put, value in self.settings:
                if get() != value:
                    if put is None:
                        return False
                    put(value)
            if self.reaches_files and self.is_isolated and os.listdir():
                return False
            return not self.is_spoilt and (self.live == self.copies or self.only_caches_grew())
        except Exception:
            return False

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
        """The user's modules are imported afresh by each run, so their caches start empty."""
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
                self.is_spoilt |= code is None or needs_fresh_process(code)

    def only_caches_grew(self) -> bool:
        for live, copy in zip(self.live, self.copies):
            if live != copy and hasattr(live, "keys"):
                for name, value in live.items():
                    is_submodule = name not in copy and isinstance(value, type(sys))
                    if is_submodule or str(name).startswith(CACHED_ATTRIBUTES):
                        copy[name] = value
        return self.live == self.copies
