"""One account's folders, with an inbox that announces every mail to a client in IDLE."""

from pymap.backend.dict.mailbox import MailboxData, MailboxSet
from pymap.concurrent import Event
from pymap.selected import SelectedMailbox


class _Inbox(MailboxData):
    async def update_selected(
        self, selected: SelectedMailbox, *, wait_on: Event | None = None
    ) -> SelectedMailbox:
        # pymap waits for the next change even if one came while it was announcing the last.
        is_behind = selected.mod_sequence != self._mod_sequences.highest
        return await super().update_selected(selected, wait_on=None if is_behind else wait_on)


class FolderSet(MailboxSet):
    def __init__(self) -> None:
        super().__init__()
        self.renew_inbox()

    def renew_inbox(self) -> None:
        """Replace the inbox with an empty one, which has another UIDVALIDITY."""
        self._inbox = _Inbox(self._content_cache, self._thread_cache)
