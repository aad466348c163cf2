"""Opening what a message was too small to hold: a worker's long text, or the whole digest."""

from bot.reports import cards, digest
from bot.reports.cards import Card
from bot.reports.digest import Digest
from bot.slack import channels
from bot.slack.interactions import Interaction
from bot.slack.views import modals
from bot.slack.views.blocks import View, prose
from bot.slack.views.digest import NAMED, digest_blocks
from bot.slack.views.markdown import formatted
from storage import notices
from storage.notice_payloads import NotePayload
from storage.notices import Notice, NoticeKind
from storage.transaction import Tx


async def read_notice(click: Interaction) -> None:
    """Open a page of a notice's full text.

    Whoever could press the button could see the message, and so may read the rest of it.
    """
    notice_id, _, page = click.value.partition(":")
    await click.show(await click.node.store.read(_page_of, int(notice_id), int(page or 0)))


def digest_of(tx: Tx, notice: Notice) -> tuple[Digest, list[Card]]:
    told = digest.of_notice(tx, notice)
    return told, [cards.card_of(tx, action) for action in told.waiting.shown]


def _page_of(tx: Tx, notice_id: int, page: int) -> View:
    notice = notices.get(tx, notice_id)
    if notice and channels.is_shared(tx, notice.address):
        return modals.message("This channel is now shared with another organisation, so that is not shown.")
    if notice and notice.payload and notice.kind == NoticeKind.DIGEST:
        return modals.in_full(digest_blocks(*digest_of(tx, notice), tx.zone, NAMED), notice_id, page)
    if notice and notice.payload and notice.kind in (NoticeKind.NOTE, NoticeKind.ANSWER):
        draw = formatted if notice.kind == NoticeKind.ANSWER else prose
        return modals.in_full(draw(notice.payload_as(NotePayload)["text"]), notice_id, page)
    return modals.message("That message has been cleared.")
