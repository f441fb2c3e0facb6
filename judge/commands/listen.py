"""Take puzzles from the Competitive Companion browser extension, until Ctrl-C."""

import os
from argparse import ArgumentParser, Namespace

from judge.commands import options
from judge.report.terminal import Terminal, plural
from judge.server import HOST, Server
from judge.workspace import companion
from judge.workspace.scaffold import writable_root

DEFAULT_PORT = 27121


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--port",
        metavar="N",
        type=options.whole_number(0, 65535),
        default=DEFAULT_PORT,
        help=f"the port on {HOST} (default: {DEFAULT_PORT})",
    )
    options.add_root(parser)


def execute(arguments: Namespace, terminal: Terminal) -> int:
    root = writable_root(arguments.root)

    def take(body: bytes) -> None:
        offer = companion.parse(body)
        name, is_new = companion.save(root, offer)
        outcome = plural(len(offer.cases), "case") if is_new else "already here, left as it is"
        terminal.say(("green", root.script(name)), f": {outcome}")
        if offer.obstacles:
            terminal.warn(f"{name} {' and '.join(offer.obstacles)}, which the judge cannot run")
        else:
            terminal.say("  ", options.command_line(arguments, "run", name, "--watch"))

    with Server(arguments.port, take, terminal.warn) as server:
        place = os.path.abspath(root.path)
        terminal.say(f"Listening on {HOST}:{server.server_address[1]}. Puzzles go to {place}")
        terminal.say("Press the extension's plus button on a puzzle's page. Ctrl-C stops.")
        server.serve_forever()
    return 0
