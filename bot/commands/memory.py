"""Reviewing what workers may remember."""

from typing import Annotated

import typer

from bot.commands.caller import Caller, manages, visible_workspaces
from bot.commands.reply import Listing, Refused, Reply, iso, table
from bot.governance import receipts
from policy.receipts import ReceiptKind
from storage import memories
from storage.memories import Memory, MemoryState
from storage.transaction import Tx

MemoryId = Annotated[int, typer.Argument(metavar="ID", min=1, max=10**15, help="As `memory` lists it.")]


def memory(caller: Caller) -> Listing:
    """List memories, and candidates that wait for review."""
    with caller.database.reading() as tx:
        found = memories.unrejected(tx, visible_workspaces(caller))
    # Never shortened, since it is accepted from here.
    rows = ((str(one.id), one.state, one.worker, one.source, one.text) for one in found)
    note = "Only accepted ones reach a prompt: memory accept ID, memory reject ID"
    return Listing(
        "" if found else "Nothing is remembered, and no candidate waits.",
        sections=table("", ("ID", "State", "Worker", "From", "Text"), rows, caller.most_rows, note),
        data=[one._asdict() | {"created_at": iso(one.created_at, tx.zone)} for one in found],
    )


def accept(caller: Caller, memory_id: MemoryId) -> Reply:
    """Let a memory shape its worker's later drafts."""
    return Reply(
        f"{caller.write(_decide, caller, memory_id, MemoryState.ACCEPTED).worker} will remember that."
    )


def reject(caller: Caller, memory_id: MemoryId) -> Reply:
    """Turn down a candidate, or make a worker forget."""
    return Reply(
        f"{caller.write(_decide, caller, memory_id, MemoryState.REJECTED).worker} will not remember that."
    )


def _decide(tx: Tx, caller: Caller, memory_id: int, state: MemoryState) -> Memory:
    found = memories.get(tx, memory_id)
    if found is None or not manages(caller, found.workspace):
        raise Refused(f"There is no memory {memory_id} in your workspaces. To list them: memory")
    memories.decide(tx, memory_id, state, caller.actor.name)
    text = f"Memory {memory_id} was {state}."
    kind = ReceiptKind.MEMORY_ACCEPTED if state is MemoryState.ACCEPTED else ReceiptKind.MEMORY_REJECTED
    receipts.leave(tx, kind, text, actor=caller.actor, workspace=found.workspace, worker=found.worker)
    return found
