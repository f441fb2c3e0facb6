import json
import re
import socket
import tomllib
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection

import pytest

from judge.intake.companion import parse
from judge.intake.offer import name_for
from tests.kit import A_PLUS_B, PATIENCE_S, read_until, unix_only

PUZZLE = {
    "name": "B. Add Up",
    "url": "https://example.org/7/B",
    "memoryLimit": 128,
    "timeLimit": 1500,
    "tests": [{"input": "1 2\n", "output": "3\n"}, {"input": "5 5\n", "output": "10\n"}],
    "input": {"type": "stdin"},
    "output": {"type": "stdout"},
    "unheardOf": [1],
}


class Listener:
    def __init__(self, kit):
        self.kit, self.process = kit, kit.start("listen", "--port", 0)
        self.port = int(re.search(r"127.0.0.1:(\d+)", read_until(self.process.stdout, "Ctrl-C"))[1])

    def post(self, body=None, headers=(), **changes):
        connection = HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE_S)
        body = json.dumps(PUZZLE | changes) if body is None else body
        connection.request("POST", "/", body, {"Content-Type": "application/json", **dict(headers)})
        with connection.getresponse() as response:
            return response.status

    def stop(self):
        return self.kit.stop(self.process)


@pytest.fixture
def listener(kit):
    return Listener(kit)


def test_a_puzzle_arrives_ready_to_judge(kit, listener):
    assert listener.post(headers={"Origin": "moz-extension://1234"}) == 200
    settings = tomllib.loads(kit.files()["testcases/b-add-up/puzzle.toml"].decode())
    assert settings == {"url": PUZZLE["url"], "time_limit": 1.5, "memory_limit": 128}
    assert [result["verdict"] for result in kit.results()] == ["WA", "WA"]
    kit.write("solutions/b-add-up.py", A_PLUS_B)
    assert [result["verdict"] for result in kit.results()] == ["AC", "AC"]
    assert "solutions/b-add-up.py: 2 cases" in listener.stop()


@pytest.mark.parametrize(
    ("title", "name"),
    [
        ("A. Two Sums", "a-two-sums"),
        ("Ёжик и числа", "ёжик-и-числа"),
        ("C - 数列", "c-数列"),
        ("गणित", "गणित"),
        ("../../x\0", "x"),
        ("?!", "puzzle"),
        ("CON", "con_"),
        ("数" * 200, "数" * 30),
    ],
)
def test_names(title, name):
    assert name_for(title) == name


def test_a_title_never_shadows_a_module_and_a_url_stays_text(kit, listener):
    url = 'https://example.org/"\\\n\x7f\x1b😀'
    assert listener.post(name="Queue", url=url, timeLimit=None, memoryLimit=0) == 200
    assert tomllib.loads(kit.files()["testcases/queue-2/puzzle.toml"].decode()) == {"url": url}


@unix_only
def test_a_title_that_the_locale_cannot_spell(kit):
    kit.env |= {"LC_ALL": "C", "PYTHONUTF8": "0"}
    assert Listener(kit).post(name="C. 数列") == 200
    assert len(list(kit.root.glob("solutions/c*.py"))) == 1


def test_receiving_again_changes_nothing(kit, listener):
    listener.post()
    kit.write("solutions/b-add-up.py", "mine")
    before = kit.files()
    assert listener.post() == listener.post(url="https://mirror.example.org/7/B") == 200
    assert kit.files() == before and listener.stop().count("already here") == 2


def test_samples_that_come_later_or_corrected_are_added(kit, listener):
    listener.post(tests=[])
    listener.post()
    listener.post(tests=[{"input": "1 2\n", "output": "4\n"}])
    answers = {name[19:-4]: text for name, text in kit.files().items() if name.endswith(".out")}
    assert answers == {"1": b"4\n", "2": b"10\n", "earlier/1": b"3\n"}
    said = listener.stop()
    assert "added 2 new cases" in said and "case 1 was corrected" in said


@pytest.mark.parametrize("urls", [("a", "b"), (None, None)])
def test_namesakes_do_not_merge(kit, listener, urls):
    for _ in range(2):
        listener.post(url=urls[0])
        listener.post(url=urls[1], tests=[{"input": "other", "output": ""}])
    assert sorted(name for name in kit.files() if name.endswith(".in")) == [
        "testcases/b-add-up-2/1.in",
        "testcases/b-add-up/1.in",
        "testcases/b-add-up/2.in",
    ]


def test_a_burst_gets_past_a_stalled_client(kit, listener):
    with socket.create_connection(("127.0.0.1", listener.port)) as stalled:
        stalled.sendall(b"POST / HTTP/1.1\r\nContent-Length: 99\r\n\r\n{")
        with ThreadPoolExecutor(20) as pool:
            assert set(pool.map(lambda n: listener.post(url=str(n), name=f"p{n}"), range(20))) == {
                200
            }
        listener.stop()
    assert len(kit.files()) == 20 * 6


def test_refusals_write_nothing_and_do_not_stop_it(kit, listener):
    for origin in ("https://example.org", "http://localhost:8000", "null"):
        assert listener.post(headers={"Origin": origin}) == 403
    assert listener.post(headers={"Content-Type": "text/plain"}) == 415
    assert listener.post("", {"Content-Length": str(33 << 20)}) == 413
    assert listener.post("", {"Content-Length": "-1"}) == 411
    for body in ("", "{", "[]", "[" * 100_000, b"\xff", "{}"):
        assert listener.post(body) == 400
    for changes in (
        {"name": 1},
        {"url": "\ud800"},
        {"tests": None},
        {"tests": [*PUZZLE["tests"], {"input": "1"}]},
        {"timeLimit": "2 s"},
        {"memoryLimit": float("nan")},
    ):
        assert listener.post(**changes) == 400
    assert list(kit.root.iterdir()) == []
    assert listener.post() == 200
    assert listener.stop().count("refused a request") == 18


def test_the_site_interaction_and_file_names_are_stored(kit, listener):
    files = {
        "input": {"type": "file", "fileName": "b.in"},
        "output": {"type": "file", "fileName": "../x"},
    }
    listener.post(url="https://m1.codeforces.com/7/B", interactive=True, **files)
    stored = tomllib.loads(kit.files()["testcases/b-add-up/puzzle.toml"].decode())
    assert (stored["site"], stored["interactive"], stored["input_file"]) == (
        "codeforces",
        True,
        "b.in",
    )
    assert "output_file" not in stored and "no plain file name for its output" in listener.stop()


def test_a_taken_port(kit, listener):
    assert f"port {listener.port}: it is taken" in kit.error("listen", "--port", listener.port)


@pytest.mark.parametrize(
    ("host", "site"),
    [
        ("codeforces.net", "codeforces"),
        ("m1.codeforces.ml", "codeforces"),
        ("codeforc.es", "codeforces"),
        ("notcodeforces.net", None),
    ],
)
def test_a_mirror_is_its_site(host, site):
    offer = parse(json.dumps(PUZZLE | {"url": f"https://{host}/contest/1/problem/B"}).encode())
    assert offer.settings.get("site") == site


@pytest.mark.parametrize(
    ("given", "files"),
    [
        ({"type": "regex", "pattern": "add_.*input[.]txt"}, {}),
        ({"type": "file", "fileName": "i.txt"}, {"input_file": "i.txt", "output_file": "o.txt"}),
    ],
)
def test_the_hacker_cup_uses_the_streams(given, files):
    sent = PUZZLE | {"input": given, "output": {"type": "file", "fileName": "o.txt"}}
    offer = parse(json.dumps(sent).encode())
    assert {key: name for key, name in offer.settings.items() if "file" in key} == files
