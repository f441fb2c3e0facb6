import os
import shutil

from tests.kit import A_PLUS_B, needs_compiler

SUM = '#include <cstdio>\n#include "more.h"\n'
SUM += 'int main() { int a, b; scanf("%d%d", &a, &b); printf("%d\\n", a + b + MORE); }'


def builds(kit):
    return {path: path.stat().st_mtime_ns for path in (kit.base / "cache").rglob("builds/*")}


def set_up(kit, source=SUM):
    kit.write("solutions/p.cpp", source)
    kit.write("solutions/more.h", "#define MORE 0")
    kit.case("1", "1 2\n", "3\n")
    kit.case("2", "2 2\n", "4\n")


@needs_compiler
def test_it_is_built_once_for_each_change(kit):
    set_up(kit)
    assert [result["verdict"] for result in kit.results()] == ["AC", "AC"]
    first = builds(kit)
    assert kit.verdict("--case", "1") == "AC"
    assert builds(kit) == first and len(first) == 1
    kit.write("solutions/more.h", "#define MORE 1")
    assert kit.verdict("--case", "1") == "WA"


@needs_compiler
def test_a_failed_build_is_ce_and_is_shown_once(kit):
    set_up(kit, "int main() { return missing; }")
    done = kit.judge()
    assert (
        done.returncode == 1
        and done.stdout.count("does not compile") == 1
        and "p.cpp:1" in done.stdout
    )
    assert kit.stress()["failure"]["verdict"] == "CE"
    assert builds(kit) == {}


@needs_compiler
def test_helpers(kit):
    kit.puzzle(A_PLUS_B + "assert input is not None")
    kit.write("testcases/p/check.cpp", "int main() { oops }")
    result = kit.result()
    assert result["verdict"] == "JE" and "check.cpp does not compile" in result["message"]
    kit.write("testcases/p/check.cpp", '#include <cstdio>\nint main() { puts("half"); return 7; }')
    assert kit.result()["message"] == "half"
    (kit.root / "testcases/p/check.cpp").unlink()
    kit.write(
        "testcases/p/gen.cpp",
        '#include <cstdio>\nint main(int, char** v) { printf("%s 1\\n", v[1]); }',
    )
    kit.write("testcases/p/brute.cpp", SUM)
    kit.write("testcases/p/more.h", "#define MORE (a == 4)")
    assert kit.shrunk() == "4 1\n"


@needs_compiler
def test_a_refused_allocation_is_mle(kit):
    set_up(kit, "char* volatile p; int main() { p = new char[1ull << 50]; }")
    assert kit.verdict("--case", "1") == "MLE"


def test_with_no_compiler(kit):
    set_up(kit)
    done = kit.judge(PATH=os.path.dirname(kit.root))
    assert done.returncode == 2 and done.stdout.count("neither g++ nor clang++ is on the path") == 1


def test_python_wins_where_there_are_both(kit):
    set_up(kit, "not even C++")
    kit.write("solutions/p.py", A_PLUS_B)
    assert kit.verdict("p", "--case", "1") == "AC"


@needs_compiler
def test_cxx_names_the_compiler(kit):
    set_up(kit, SUM.replace('#include "more.h"', ""))
    compiler = "g++" if shutil.which("g++") else "clang++"
    assert kit.verdict("--case", "1", CXX=f"{compiler} -DMORE=0") == "AC"
    assert kit.verdict("--case", "1", CXX=f"{compiler} -DMORE=1") == "WA"
    assert "CXX: no program" in kit.result("--case", "1", CXX="gone++")["message"]
    set_up(kit, "#include <bits/stdc++.h>")
    result = kit.result("--case", "1", CXX=f"{compiler} -nostdinc")
    assert result["verdict"] == "JE" and "CXX=" in result["message"]
