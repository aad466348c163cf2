"""The `signoff` program."""

import atexit
import gc
import sys


def main() -> None:
    if sys.argv[1:2] == ["hook"]:  # It comes before every tool call, and cannot wait for the imports below.
        from bot.cli.outside.hook import answer_if_plain

        answer_if_plain(sys.argv[2:])
    # Imported modules are never garbage, and searching them for some takes a fifth of a short command's time.
    gc.disable()
    from bot.cli.program import program

    gc.freeze()
    gc.enable()
    atexit.register(gc.freeze)
    program(prog_name="signoff")
