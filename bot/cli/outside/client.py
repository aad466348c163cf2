"""Asking Signoff for the go-ahead of an own tool. For speed, it imports only the standard library."""

import json
import os
import time
from contextlib import closing, suppress
from http.client import HTTPConnection, HTTPException, HTTPSConnection
from typing import Any, NamedTuple, cast
from urllib.parse import urlsplit

POLL_SECONDS = 50
"""Proxies commonly end a request that is silent for a minute."""
ANSWER_SECONDS = 20
WITHDRAW_SECONDS = 3
RETRY_SECONDS = 1
_PASSING = (429, 502, 503, 504)
_SPENT = ("running", "executed", "failed", "unknown")


class NoGoAhead(Exception):
    """The tool must not run. The message says why."""


class _NotNow(NoGoAhead):
    """The same request may work later."""


class GoAhead(NamedTuple):
    id: str
    args: dict[str, Any]
    """What to run, which a person may have edited."""
    decided_by: str | None


class Client:
    """The Signoff at SIGNOFF_URL, for the worker with SIGNOFF_TOKEN. Each method raises NoGoAhead."""

    def __init__(self) -> None:
        self._token = os.environ.get("SIGNOFF_TOKEN", "").strip()
        if not (self._token and self._token.isascii() and self._token.isprintable()):
            raise NoGoAhead("Set SIGNOFF_TOKEN to the worker's `token`.")
        try:
            self._url = urlsplit(os.environ.get("SIGNOFF_URL", "").strip())
            self._connect = {"http": HTTPConnection, "https": HTTPSConnection}[self._url.scheme]
            self._address = self._url.netloc.rpartition("@")[2]
            self._connect(self._address)
        except (KeyError, ValueError, HTTPException):
            raise NoGoAhead("Set SIGNOFF_URL to Signoff's address, such as http://127.0.0.1:8040.") from None

    def submit(self, tool: str, args: object, reason: str | None, report_within: float) -> "Request":
        """Put a call to the gate. If Signoff is not there, that is said at once."""
        call = {"tool": tool, "args": args, "reason": reason, "report_within": report_within}
        body = call | {"key": os.urandom(16).hex(), "claim": True}
        return Request(self, body, self.send("POST", "", body))

    def report(self, action_id: str, seconds: float, **outcome: object) -> None:
        """Say how the tool ended, trying for this long."""
        deadline = time.monotonic() + seconds
        while time.monotonic() < deadline:
            with suppress(_NotNow):
                self.send("POST", f"/{action_id}/result", outcome)
                return
            time.sleep(RETRY_SECONDS)
        self.send("POST", f"/{action_id}/result", outcome)

    def send(self, method: str, path: str, body: object, timeout: float = ANSWER_SECONDS) -> dict[str, Any]:
        """Make one request, and return the action that it answers with."""
        headers = {"Authorization": f"Bearer {self._token}", "Content-Type": "application/json"}
        target = f"{self._url.path.rstrip('/')}/v1/actions{path}"
        try:
            with closing(self._connect(self._address, timeout=timeout)) as connection:
                connection.request(method, target, json.dumps(body).encode(), headers)
                response = connection.getresponse()
                text = response.read()
        except (OSError, HTTPException) as error:
            raise _NotNow(f"Signoff does not answer at {self._address}: {error}.") from None
        match response.status, parsed(text):
            case 200, {"id": str(), "state": str(), "args": dict(), "go_ahead": bool()} as action:
                return cast(dict[str, Any], action)
            case status, {"error": str(why)}:
                why = f"Signoff answered {status}. {why}"
            case status, _:
                why = f"{self._address} answered {status}, and not as Signoff does."
        raise _NotNow(why) if status in _PASSING else NoGoAhead(why)


class Request:
    """A call that Signoff has taken. Its key makes it safe to send again, after a restart too."""

    def __init__(self, client: Client, body: dict[str, Any], action: dict[str, Any]) -> None:
        self._client, self._body, self._action = client, body, action

    @property
    def id(self) -> str:
        return str(self._action["id"])

    @property
    def is_open(self) -> bool:
        return self._action["state"] in ("pending", "approved")

    def go_ahead(self, deadline: float) -> GoAhead:
        """Wait for the go-ahead until a time of `time.monotonic`. A call that is given up is withdrawn."""
        try:
            self._wait(deadline)
        finally:
            if self.is_open:
                with suppress(NoGoAhead):
                    self._client.send("DELETE", f"/{self.id}", {}, WITHDRAW_SECONDS)
        action = self._action
        if action["go_ahead"]:
            return GoAhead(self.id, action["args"], action["decided_by"])
        if action["state"] == "responded":
            raise NoGoAhead(f"{action['decided_by']} responded: {action['message']}")
        if action["state"] in _SPENT:
            raise NoGoAhead("The go-ahead was lost on its way, and is given only once. Ask again.")
        raise NoGoAhead(action["message"] or f"It is {action['state']}.")

    def _wait(self, deadline: float) -> None:
        trouble, not_before = None, 0.0
        while self.is_open:
            time.sleep(max(0, min(not_before, deadline) - time.monotonic()))
            if (wait := min(POLL_SECONDS, deadline - time.monotonic())) <= 0:
                raise NoGoAhead(f"The time to wait is over. {trouble or 'Nobody has decided.'}")
            not_before = time.monotonic() + RETRY_SECONDS
            try:
                self._action = self._client.send(
                    "POST", "", self._body | {"wait": wait}, wait + ANSWER_SECONDS
                )
                trouble = self._action["message"]
            except _NotNow as error:
                trouble = str(error)


def parsed(text: bytes) -> object:
    try:
        return json.loads(text)
    except ValueError:
        return None
