"""The switches in force."""

from sqlalchemy import Column, Double, Table, Text, bindparam, delete, insert, select

from policy.controls import Control, Controls, Switch
from storage.schema import Choice, Words, metadata, required
from storage.transaction import Tx

controls = Table(
    "controls",
    metadata,
    Column("switch", Choice(Switch), primary_key=True),
    Column("scope", Text, primary_key=True),
    required("person", Text),
    required("at", Double),
    Column("until", Double),
    required("value", Words),
    required("definition", Text),
)

_ALL = select(controls)
_ADD = insert(controls)
_REMOVE = delete(controls).where(
    controls.c.switch == bindparam("switch"), controls.c.scope == bindparam("scope")
)


def stored(tx: Tx) -> list[Control]:
    """Every switch, with those whose time is up."""
    return [Control._make(row) for row in tx.all(_ALL)]


def current(tx: Tx) -> Controls:
    if tx.controls is None:
        tx.controls = Controls(stored(tx), tx.now)
    return tx.controls


def put(tx: Tx, control: Control) -> None:
    remove(tx, control.switch, control.scope)
    tx.run(_ADD, **control._asdict())


def remove(tx: Tx, switch: Switch, scope: str) -> bool:
    tx.controls = None
    tx.wake("controls")
    return bool(tx.changed(_REMOVE, switch=switch, scope=scope))
