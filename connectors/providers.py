"""Turns `provider:model` and its credentials into a pydantic-ai model."""

import inspect
from typing import Any

from pydantic_ai import models
from pydantic_ai.exceptions import UserError
from pydantic_ai.providers import Provider, infer_provider_class

from connectors.errors import Rejected

OPENAI_URL = "https://api.openai.com/"
OLLAMA_URL = "http://127.0.0.1:11434/v1"


def connect(name: str, base_url: str | None, api_key: str | None) -> models.Model:
    kind, _, model = name.partition(":")
    if not model:
        raise Rejected(f"The model name {name!r} must be provider:model, as in anthropic:claude-sonnet-5-5.")
    if kind == "ollama" or (kind == "openai-chat" and base_url and not base_url.startswith(OPENAI_URL)):
        return _compatible(kind, model, base_url or OLLAMA_URL, api_key)
    try:
        return models.infer_model(name, lambda _: _provider(kind, base_url, api_key))
    except ImportError as error:
        raise Rejected(f"The provider {kind!r} needs another package. {error}") from error
    except UserError as error:
        raise Rejected(f"The model {name} cannot be used. {error}") from error


def _compatible(kind: str, model: str, base_url: str, api_key: str | None) -> models.Model:
    """Its imports load OpenAI's SDK, which another provider's model does without."""
    from pydantic_ai.providers.ollama import OllamaProvider
    from pydantic_ai.providers.openai_compatible import OpenAICompatibleProvider

    from connectors.compatible import PROFILE, CompatibleModel

    if kind == "ollama":
        return CompatibleModel(model, provider=OllamaProvider(base_url, api_key), profile=PROFILE)
    provider = OpenAICompatibleProvider("openai", base_url=base_url, api_key=api_key, profile=PROFILE)
    return CompatibleModel(model, provider=provider)


def _provider(kind: str, base_url: str | None, api_key: str | None) -> Provider[Any]:
    provider = _provider_class(kind)
    if provider.credential_env_vars and not (api_key or base_url or provider.credential_from_env()):
        variable = provider.credential_env_vars[0]
        raise Rejected(f"The provider {kind!r} needs a key. Set the model's `api_key`, or {variable}.")
    given: dict[str, Any] = {k: v for k, v in {"base_url": base_url, "api_key": api_key}.items() if v}
    if unknown := given.keys() - inspect.signature(provider).parameters.keys():
        raise Rejected(f"The provider {kind!r} takes no `{min(unknown)}`. Remove it from the model.")
    return provider(**given)


def _provider_class(kind: str) -> type[Provider[Any]]:
    try:
        return infer_provider_class(kind)
    except ValueError:
        raise Rejected(
            f"There is no model provider {kind!r}. Use anthropic, openai, ollama, openai-chat with a "
            "`base_url` for a compatible server, or another that pydantic-ai names."
        ) from None
