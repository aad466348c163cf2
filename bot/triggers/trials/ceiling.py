"""Holding a replay to the most that it said it would spend.

The budgets alone cannot: a delegate spends from others, and they start afresh at midnight.
"""

import asyncio


class Ceiling:
    """What some model calls may cost together, in microdollars. Each reserves its worst case first."""

    def __init__(self, limit: float) -> None:
        self.limit = limit
        self._spent = self._reserved = 0
        self._settled = asyncio.Event()

    async def reserve(self, amount: int) -> bool:
        """Wait until the calls under way leave room for this one. False if it would not fit even alone."""
        while self._spent + self._reserved + amount > self.limit:
            if self._spent + amount > self.limit:
                return False
            self._settled.clear()
            await self._settled.wait()
        self._reserved += amount
        return True

    def settle(self, amount: int, cost: int) -> None:
        self._reserved -= amount
        self._spent += cost
        self._settled.set()
