import subprocess
import sys

import pytest

from judge.report.terminal import windows_word
from tests.kit import windows_only

# PowerShell 7 reads each of these back as the word. The last test asks cmd.
SPELLINGS = {
    "a & b": '"a & b"',
    '"C:\\a b\\python.exe" x.py': '"""C:\\a b\\python.exe"" x.py"',
    "my a$b c": 'my" a"$"b c"',
    "$(echo x)": '$"(echo x)"',
    "$$": '$""$""',
    "%PATH%": '%"PATH"%""',
    "C:\\$x y\\p.py": 'C:\\$"x y\\p.py"',
}


@pytest.mark.parametrize("word", SPELLINGS)
def test_neither_shell_expands_a_word(word):
    assert windows_word(word) == SPELLINGS[word]


@pytest.mark.parametrize(
    ("word", "spelt"), [("a`b", '"a?b"'), ("(a)$b", '"(a)?b"'), ("a\u201c;b", '"a?;b"')]
)
def test_what_cannot_be_spelt_is_made_harmless(word, spelt):
    assert windows_word(word) == spelt


@windows_only
def test_cmd_reads_them_back():
    words = [*SPELLINGS, "a b\\"]
    line = " ".join(map(windows_word, ["-c", "import sys; print(sys.argv[1:])", *words]))
    done = subprocess.run(
        f'"{sys.executable}" {line}', shell=True, input="", capture_output=True, text=True
    )
    assert done.stdout == f"{words}\n"
