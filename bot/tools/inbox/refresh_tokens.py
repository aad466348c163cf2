"""Keeping a mailbox's newest refresh token across restarts."""

from base64 import urlsafe_b64encode
from hashlib import sha256

from cryptography.fernet import Fernet, InvalidToken

from bot.tools.tool import before_the_effect
from storage.marks import Mark
from storage.store import Store

_SEALED = Mark[str]("refresh tokens")


class SealedToken:
    """Keeps a mailbox's newest refresh token.

    It is encrypted with the configured one, so the database or a backup alone signs nobody in.
    """

    def __init__(self, store: Store, mailbox: str, configured: str) -> None:
        self._store = store
        self._mailbox = mailbox
        self._cipher = Fernet(urlsafe_b64encode(sha256(configured.encode()).digest()))

    async def load(self) -> str | None:
        with before_the_effect():
            sealed = await self._store.read(_SEALED.get, self._mailbox)
        try:
            return self._cipher.decrypt(sealed).decode() if sealed else None
        except InvalidToken:
            return None  # Another token has been configured since, and that one counts.

    async def save(self, refresh_token: str) -> None:
        sealed = self._cipher.encrypt(refresh_token.encode()).decode()
        with before_the_effect():
            await self._store.write(_SEALED.put, self._mailbox, sealed)
