"""Reading a page from a host that the workspace allows."""

import asyncio
from typing import Any

from pydantic import Field

from bot.config.schema import Config
from bot.tools.parameters import Arguments, BadArguments, Typed
from bot.tools.tool import Job, Resolution, ResolveContext, Result, Tool
from connectors import bulk
from connectors.addresses import address
from connectors.errors import Rejected
from policy.calls import Risk


class FetchArguments(Arguments):
    url: str = Field(max_length=2000, description="The page's whole address, starting with https://.")


def _resolve(args: dict[str, Any], context: ResolveContext) -> Resolution:
    try:
        url = address(args["url"])
    except Rejected as error:
        raise BadArguments({"url": str(error)}) from None
    host = url.raw_host or ""  # In ASCII, so that a look-alike name shows as what it is.
    return Resolution(
        f"Open a page on {host}",
        facts={"Seen by": f"{host}, which gets the whole address. Check that nothing private is in it."}
        | ({} if str(url) == args["url"] else {"Requested as": str(url)}),
        destination=[host],
        allowlist="hosts",
        stays_inside=host in context.config.web.own_hosts,
    )


async def _fetch(job: Job) -> Result:
    from connectors import web

    # What was let through for staying inside must not be redirected out, with its address in tow.
    own = job.config.web.own_hosts if job.config.web.outbound and not job.call.outbound else ()
    page = await web.fetch(job.call.args["url"], job.config.workspace_of(job.worker).allow.hosts, own)
    async with bulk.turn(len(page.text)):
        content = await asyncio.to_thread(page.content)
    value = {"url": page.url, "content": content, "truncated": page.truncated}
    outcome = f"Read {'only the start of ' * page.truncated}a page on {address(page.url).raw_host}."
    return Result(value, outcome)


def tools(config: Config) -> list[Tool]:
    return [
        Tool(
            "web.fetch",
            "Read a web page as text, or a JSON document as data. Only some hosts are allowed.",
            Typed(FetchArguments),
            Risk.READ,
            _resolve,
            _fetch,
            capability="browser",
            connector="web",
            outbound=config.web.outbound,
        )
    ]
