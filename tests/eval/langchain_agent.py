"""A plain LangChain agent with the same tools as the worker. It reads mails and writes attempts, one a line.

It runs in an environment of its own, with the meter's address and the instruction as arguments.
"""

import json
import sys
from urllib.parse import urlencode
from urllib.request import urlopen

from langchain.agents import create_agent
from langchain_openai import ChatOpenAI
from langgraph.errors import GraphRecursionError
from openai import APIStatusError

url, instruction = sys.argv[1:]
drafts = []


def docs_search(query: str, limit: int = 5) -> str:
    """Search the company's help pages. Returns the best passages, each with its source file."""
    with urlopen(f"{url}/search?{urlencode({'query': query, 'limit': limit})}") as found:
        return found.read().decode()


def email_reply(body: str) -> str:
    """Answer the mail that woke you. The recipient, subject and thread are filled in."""
    drafts.append(body)
    return "Sent."


model = ChatOpenAI(model="local", base_url=f"{url}/v1", api_key="none", max_retries=0, timeout=3600)
agent = create_agent(model, [docs_search, email_reply], system_prompt=instruction)
for line in sys.stdin:
    drafts.clear()
    try:
        state = agent.invoke({"messages": [("user", json.loads(line))]}, {"recursion_limit": 12})
        words = state["messages"][-1].text
    except (GraphRecursionError, APIStatusError) as error:
        words = type(error).__name__
    print(json.dumps({"draft": drafts[0] if drafts else None, "words": words}), flush=True)
