"""What the demo prints: receipts as they happen, and the tour's story between them."""

from datetime import datetime

from rich.console import Console
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from policy.text import excerpt, visible
from storage import receipts
from storage.receipts import Filter, StoredReceipt
from storage.store import Store
from storage.transaction import Tx

_COLOURS = {"proposed": "yellow", "accepted": "green", "executed": "green", "blocked": "red", "failed": "red"}


class Narrator:
    """Prints the demo's story and its receipts.

    Everything is printed as `Text`, which rich never reads as markup.
    """

    def __init__(self, store: Store) -> None:
        self._store = store
        self._console = Console()
        self.receipts_shown = 0

    def announce(self, headline: str, *remarks: str) -> None:
        self._console.print(Text(f"\n{headline}", "bold"), *map(Text, remarks), "", sep="\n", soft_wrap=True)

    async def tell(self, sentence: str, quotation: str = "") -> None:
        await self.catch_up()
        self._console.print(Text(f"\n{visible(sentence)}", "bold"))
        for line in (
            Text(visible(quotation.strip())).wrap(self._console, self._console.width - 4) if quotation else ()
        ):
            self._console.print(Text("  | ", "dim") + line)

    async def follow(self) -> None:
        async for _ in self._store.wakeups("receipts"):
            await self.catch_up()

    async def catch_up(self) -> None:
        for entry in await self._store.read(_after, self.receipts_shown):
            self._console.print(Padding.indent(_line(entry), 2))
            self.receipts_shown = entry.id


def _after(tx: Tx, shown: int) -> list[StoredReceipt]:
    newest, _ = receipts.head(tx)
    return list(receipts.newest(tx, Filter(), newest - shown))[::-1]


def _line(entry: StoredReceipt) -> Table:
    receipt = entry.receipt
    who = receipt.person or receipt.worker
    line = Table.grid(padding=(0, 2))
    line.add_row(
        Text(f"{datetime.fromtimestamp(receipt.at).astimezone():%H:%M:%S}", "dim"),
        Text(f"{receipt.kind:10}", _COLOURS.get(receipt.kind, "cyan")),
        Text(visible(f"{who}: " * bool(who) + excerpt(entry.text, 200))),
    )
    return line
