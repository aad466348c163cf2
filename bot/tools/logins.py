"""Keeping each login's newest tokens across restarts, encrypted with a key that is not in the database."""

import os
from base64 import urlsafe_b64encode
from collections.abc import Callable
from functools import partial
from hashlib import sha256
from pathlib import Path
from secrets import token_urlsafe

from cryptography.fernet import Fernet, InvalidToken

from bot.config.errors import ConfigError
from bot.config.schema import Config
from bot.config.variables import variables_for
from bot.tools.tool import before_the_effect
from connectors.errors import Unauthorized
from policy.secrets import SHORTEST
from storage.marks import Mark
from storage.store import Store
from storage.transaction import Tx

KEY = "SIGNOFF_LOGIN_KEY"
MOST_CONCEALED = 12
"""Of one login's tokens. A renewal brings up to four, and earlier ones soon stop working."""

_SEALED = Mark[str]("refresh tokens")


class SealedTokens:
    """Keeps one login's tokens, so that the database or a backup alone signs nobody in."""

    def __init__(self, store: Store, name: str, key: Callable[[], str | None]) -> None:
        self._store = store
        self._name = name
        self._key = key
        self._in_use: list[str] = []

    async def load(self) -> str | None:
        with before_the_effect():
            return await self._store.read(self._opened)

    async def replace(self, expected: str | None, tokens: str | None) -> bool:
        with before_the_effect():
            return await self._store.write(self._replace, expected, tokens)

    def conceal(self, token: str) -> None:
        """Add a token to the secrets, in place of this login's oldest."""
        database = self._store.database
        if token in database.secrets or len(token) < SHORTEST:
            return
        self._in_use.append(token)
        ended = self._in_use.pop(0) if len(self._in_use) > MOST_CONCEALED else None
        database.secrets = (token, *(secret for secret in database.secrets if secret != ended))

    def _opened(self, tx: Tx) -> str | None:
        if not ((sealed := _SEALED.get(tx, self._name)) and (key := self._key())):
            return None
        try:
            return _cipher(key).decrypt(sealed).decode()
        except InvalidToken:
            return None  # They are for what was configured earlier.

    def _replace(self, tx: Tx, expected: str | None, tokens: str | None) -> bool:
        if not (key := self._key()):
            raise Unauthorized(f"{KEY} is not set, so the login cannot be stored.")
        if self._opened(tx) != expected:
            return False
        if tokens is None:
            _SEALED.remove(tx, self._name)
        else:
            _SEALED.put(tx, self._name, _cipher(key).encrypt(tokens.encode()).decode())
        return True


def sealed_for(config: Config, store: Store, name: str, *account: str) -> SealedTokens:
    """The keeper of a login that opens only with the login key, and only for the same account."""
    return SealedTokens(store, name, partial(_key_for, config, account))


def ensure_key(config: Config) -> Path | None:
    """Put a login key in .env unless one is set. Returns the file if it did."""
    if variables_for(config.path, None).get(KEY):
        return None
    if KEY in os.environ:
        raise ConfigError(f"{KEY} is empty in the environment. Set it to a long random value, or unset it.")
    file = config.path.with_name(".env")
    try:
        with open(file, "a", encoding="utf-8", opener=partial(os.open, mode=0o600)) as stream:
            stream.write(f"\n# Encrypts what `signoff login` stores.\n{KEY}={token_urlsafe()}\n")
    except OSError as error:
        raise ConfigError(
            f"Cannot write {file}: {error.strerror}. Set {KEY} to a long random value, here and for the bot."
        ) from error
    return file


def _key_for(config: Config, account: tuple[str, ...]) -> str | None:
    """It is read at each use, since the first login adds it while the bot runs."""
    try:
        key = variables_for(config.path, None).get(KEY)
    except ConfigError as error:
        raise Unauthorized(str(error)) from error
    return key and "\n".join([key, *account])


def _cipher(key: str) -> Fernet:
    return Fernet(urlsafe_b64encode(sha256(key.encode()).digest()))
