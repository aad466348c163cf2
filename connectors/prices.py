"""What a model's tokens cost, in microdollars: at worst before a call, and exactly after it."""

import math
from dataclasses import dataclass
from datetime import UTC, datetime
from decimal import Decimal

from genai_prices.data_snapshot import get_snapshot
from genai_prices.types import ModelInfo, TieredPrices
from pydantic_ai.usage import RequestUsage

from connectors.errors import Rejected

# What Anthropic and OpenAI charge for a cached token, as a share of the input price.
CACHE_WRITE = Decimal("1.25")
CACHE_READ = Decimal("0.1")


@dataclass(frozen=True, slots=True)
class Price:
    """The dearest rates that can apply. Dollars per million tokens are also microdollars per token."""

    input: Decimal
    output: Decimal
    request: Decimal = Decimal(0)
    listing: ModelInfo | None = None
    uncached: Decimal | None = None
    """The configured input price of a model that caches, whose `input` is then that of a cache write."""

    def at_most(self, input_tokens: int, output_tokens: int) -> int:
        return math.ceil(self.input * input_tokens + self.output * output_tokens + self.request)

    def of(self, usage: RequestUsage) -> int:
        if self.listing:
            rates = self.listing.get_prices(datetime.now(UTC))
            return math.ceil(rates.calc_price(usage)["total_price"] * 1_000_000)
        if self.uncached is None:
            return self.at_most(usage.input_tokens, usage.output_tokens)
        written, read = usage.cache_write_tokens, usage.cache_read_tokens
        tokens = max(usage.input_tokens - written - read, 0) + written * CACHE_WRITE + read * CACHE_READ
        return math.ceil(self.uncached * tokens + self.output * usage.output_tokens)


def configured(price: tuple[float, float], *, caches: bool) -> Price:
    read, written = (Decimal(str(rate)) for rate in price)
    return Price(read * CACHE_WRITE, written, uncached=read) if caches else Price(read, written)


def listed(provider: str, model: str) -> Price:
    """Look a model up in the prices that genai-prices bundles."""
    try:
        _, listing = get_snapshot().find_provider_model(model, None, provider, None)
    except LookupError:
        raise Rejected(
            f"The price of {model} is not known, so no budget could hold. Add it to the model, in dollars "
            "per million tokens: `price: {input: 3, output: 15}` (0 and 0 for a model that you run yourself)."
        ) from None
    return Price(
        input=_dearest(listing, "input_mtok", "cache_write_mtok"),
        output=_dearest(listing, "output_mtok", "output_reasoning_mtok"),
        request=_dearest(listing, "requests_kcount") * 1000,
        listing=listing,
    )


def _dearest(listing: ModelInfo, *units: str) -> Decimal:
    """The highest rate for any of these units, on any date, at any hour and in any tier."""
    prices = listing.prices
    tariffs = [dated.prices for dated in prices] if isinstance(prices, list) else [prices]
    rates = [Decimal(0)]
    for rate in (getattr(tariff, unit, None) for tariff in tariffs for unit in units):
        if isinstance(rate, TieredPrices):
            rates += [rate.base, *(tier.price for tier in rate.tiers)]
        elif rate is not None:
            rates.append(rate)
    return max(rates)
