"""The signals that tell a waiting `hook` or `guard` to stop, besides Ctrl-C."""

import signal


def stop_signals() -> list[signal.Signals]:
    """One that is ignored, as under `nohup`, stays so."""
    return [each for each in (signal.SIGTERM, signal.SIGHUP) if signal.getsignal(each) is not signal.SIG_IGN]


def interrupt_on_stop() -> None:
    """Have each raise KeyboardInterrupt, so that the call is withdrawn on the way out."""
    for number in stop_signals():
        signal.signal(number, signal.default_int_handler)
