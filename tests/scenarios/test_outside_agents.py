"""An outside agent's calls, over HTTP, through the one gate."""

import asyncio
import json
import signal

import aiohttp
import jsonschema
import pytest

from bot.config.errors import ConfigError
from bot.governance import controls, decide, timers, trust, undo_retry
from bot.governance.shown import Shown
from bot.sandbox.waiting import until
from bot.workers.outside import calls
from policy.actions import Actor, State
from policy.clock import DAY, HOUR
from policy.trust import grant_for
from storage import incidents
from tests.endpoint import open_endpoint
from tests.harness import HOOK, OPS
from tests.outside import CODER, TOKEN, Agent

MAYA, FAY = Actor("maya", "cli"), Actor("fay", "cli")
SEEN = Shown(whole=True)
OTHER = "other-" + TOKEN
PUSH = {"command": "git push"}


@pytest.fixture
async def shop():
    async with open_endpoint() as endpoint:
        yield endpoint


@pytest.fixture
def start(sandbox, shop):
    async def start(workspace=None, process=False, others=None, **coder):
        actions = {
            "refund": {"risk": "spend", "request": {"url": shop.url}, "params": {"amount": "number"}},
            "stock": {"risk": "read", "outbound": False, "request": {"url": shop.url}},
        }
        workers = {"coder": CODER | {"tools": ["refund", "stock"]} | coder, "other": CODER | {"token": OTHER}}
        await sandbox.run(workers | (others or {}), workspace, actions=actions, process=process)
        return Agent(sandbox)

    return start


def say(sandbox, verb, action, *args, by=MAYA, **options):
    """Decide through the bot's own writer, as Slack does."""
    return sandbox.node.store.write(verb, sandbox.setup, by, action["id"], *args, **options)


async def later(sandbox, seconds):
    sandbox.ahead += seconds
    await sandbox.node.store.write(timers.sweep, sandbox.setup, sandbox.setup.admin)


async def test_a_call_asks_in_slack_runs_once_and_answers_its_waiting_caller(sandbox, start, shop):
    agent = await start()
    waiting = asyncio.create_task(agent.call("refund", {"amount": 5}, reason="It broke.", key="a", wait=30))
    card = await sandbox.card("It broke.")
    assert not shop.received
    await sandbox.maya.click(card, "Accept")

    done = await waiting
    assert (done["state"], done["decided_by"], done["message"]) == ("executed", "maya", None)
    assert await agent.call("refund", {"amount": 5}, key="a") == done
    assert len(shop.received) == 1
    conflict = await agent.send("POST", json={"tool": "refund", "args": {"amount": 6}, "key": "a"})
    assert (conflict.status, conflict.body["field"]) == (409, "key")
    assert "It broke." in (await sandbox.slash(sandbox.maya, f"why {done['id']}")).words

    await agent.call("refund", {"amount": 5})
    await sandbox.card("already been done", button="Run it again")


async def test_an_allowed_read_takes_two_commits_and_no_reads(sandbox, start, monkeypatch):
    agent = await start()
    monkeypatch.setattr(calls, "look", None)
    assert (await agent.call("stock", wait=30))["state"] == "executed"
    assert (await agent.call("Read", claim=True, report_within=0))["go_ahead"]

    await sandbox.settle()
    left = [row for row in await sandbox.receipts() if row.worker == "coder"]
    assert [row.kind for row in left] == ["received", "allowed", "executed", "finished"] * 2
    assert [len({row.at for row in part}) for part in (left[:4], left[4:])] == [2, 1]


async def test_an_edit_and_a_respond_reach_the_caller(sandbox, start):
    agent = await start()
    first, second = await agent.call("Bash", PUSH), await agent.call("Bash", {"command": "ls"})
    waiting = asyncio.gather(agent.get(first, 30), agent.get(second, 30))
    await say(sandbox, decide.edit, first, {"command": "git push -n"}, shown=SEEN)
    await say(sandbox, decide.respond, second, "Use git ls-files.")

    edited, answered = await waiting
    assert (edited["state"], edited["args"]) == ("approved", {"command": "git push -n"})
    assert (await agent.claim(first)).body["args"] == edited["args"]
    assert (answered["state"], answered["message"]) == ("responded", "Use git ls-files.")


async def test_a_go_ahead_is_given_once_and_only_after_a_person(sandbox, start):
    agent = await start()
    action = await agent.call("Bash", PUSH, claim=True)
    assert (await agent.claim(action)).status == (await agent.report(action)).status == 409
    await say(sandbox, decide.accept, action, shown=SEEN)
    assert (await agent.report(action)).status == 409

    replies = await asyncio.gather(*(agent.claim(action) for _ in range(10)))
    assert sorted(reply.status for reply in replies) == [200] + [409] * 9
    assert len(await sandbox.receipts("running")) == 1
    await sandbox.restart()
    assert (await agent.claim(action)).body["action"]["state"] == "running"
    for _ in range(2):
        assert (await agent.report(action, result={"exit": 0})).body["result"] == {"exit": 0}
    assert (await agent.report(action, ok=False)).status == 409
    await until(lambda: sandbox.receipts("finished"))


@pytest.mark.parametrize("killed", [False, True])
async def test_an_own_tool_that_never_reports_is_put_before_a_person(sandbox, start, killed):
    agent = await start()
    action, read = await agent.call("Bash", PUSH), await agent.call("Read", claim=True)
    await say(sandbox, decide.accept, action, shown=SEEN)
    await agent.claim(action)
    if killed:
        assert len((await sandbox.write(controls.kill, MAYA, "worker:coder")).in_flight) == 2
    await later(sandbox, HOUR + 1)

    assert [(await agent.get(each))["state"] for each in (action, read)] == ["unknown", "failed"]
    await until(lambda: any("has not said how it ended" in post.words for post in sandbox.slack.posts(OPS)))
    assert (await agent.report(action, ok=False, message="Rejected.")).body["state"] == "failed"
    assert not await sandbox.read(incidents.get, f"unknown:{action['id']}")


async def test_only_a_person_can_have_a_go_ahead_given_again(sandbox, start):
    agent = await start()
    action = await agent.call("Bash", PUSH)
    await say(sandbox, decide.accept, action, shown=SEEN)
    await agent.claim(action, report_within=5)
    await later(sandbox, 6)
    assert (await agent.claim(action)).status == 409
    await say(sandbox, undo_retry.send_again, action)
    assert (await agent.claim(action)).body["go_ahead"]


async def test_a_go_ahead_that_nobody_fetches_is_withdrawn(sandbox, start):
    agent = await start()
    action = await agent.call("Bash", PUSH)
    await say(sandbox, decide.accept, action, shown=SEEN)
    await sandbox.settle()
    await later(sandbox, 30 * DAY)
    assert (await agent.get(action))["message"] == "coder never came for the go-ahead."
    assert (await agent.claim(action)).status == 409


async def test_a_caller_that_left_does_not_use_up_the_go_ahead(sandbox, start):
    agent = await start()
    leaving = asyncio.create_task(agent.call("Bash", PUSH, key="a", claim=True, wait=30))
    card = await sandbox.card()
    leaving.cancel()
    await asyncio.wait([leaving])
    await sandbox.maya.click(card, "Accept")
    await until(lambda: sandbox.actions(State.APPROVED))
    assert [(await agent.call("Bash", PUSH, key="a", claim=True))["go_ahead"] for _ in "ab"] == [True, False]


async def test_a_pause_holds_calls_and_a_kill_ends_them(sandbox, start, shop):
    agent = await start()
    await sandbox.write(controls.pause, MAYA, "worker:coder")
    read, own = await agent.call("stock"), await agent.call("Read", claim=True)
    await agent.call("Bash", PUSH)
    assert read["state"] == own["state"] == "approved" and "paused" in own["message"]
    assert (await agent.claim(own)).status == 409 and not shop.received
    assert [action.route for action in await sandbox.actions(State.PENDING)] == ["queue"]
    await sandbox.write(controls.resume, MAYA, "worker:coder")
    assert (await agent.get(read, 30))["state"] == "executed"

    waiting = asyncio.create_task(agent.call("refund", {"amount": 5}, wait=30))
    await sandbox.card("Refund")
    await sandbox.write(controls.kill, MAYA, "everything")
    assert (await waiting)["state"] == (await agent.call("Read", claim=True))["state"] == "killed"
    await sandbox.write(controls.resume, MAYA, "everything")
    assert (await agent.claim(own)).body["action"]["state"] == "killed"
    assert not (await sandbox.write(undo_retry.retry, sandbox.setup, MAYA, own["id"])).ok


@pytest.mark.parametrize("ending", ["resume", "time", "kill"])
async def test_an_own_tool_waits_out_a_pause_in_one_request(sandbox, start, monkeypatch, ending):
    agent, paused = await start(), []
    monkeypatch.setattr(
        "bot.workers.outside.waiting.scopes_of", lambda each: paused.append(each) or calls.scopes_of(each)
    )
    accepted = asyncio.create_task(agent.call("Bash", PUSH, claim=True, wait=60))
    await sandbox.card("git push")
    [action] = await sandbox.actions()
    await sandbox.slash(sandbox.maya, "pause --for 1h")
    await sandbox.node.store.write(decide.accept, sandbox.setup, MAYA, action.id, shown=SEEN)
    allowed = asyncio.create_task(agent.call("Read", claim=True, wait=60))
    await until(lambda: len({each.id for each in paused}) == 2, "both to wait for the end of the pause")
    if ending == "time":
        sandbox.ahead = 2 * HOUR
    else:
        await sandbox.write(getattr(controls, ending), MAYA, "everything")

    answers = await asyncio.wait_for(asyncio.gather(accepted, allowed), 30)
    expected = ("killed", False) if ending == "kill" else ("running", True)
    assert [(each["state"], each["go_ahead"]) for each in answers] == [expected] * 2
    assert len(paused) < 10, "A waiting caller looks again only on news."


async def test_a_call_after_a_pause_and_a_kill_is_told_of_the_kill(sandbox, start):
    agent = await start()
    for stop in (controls.pause, controls.kill):
        await sandbox.write(stop, MAYA, "everything")
    assert "killed by maya" in (await agent.call("Read"))["message"]


async def test_an_approval_rule_covers_an_own_tool(sandbox, start):
    agent = await start(
        {"approvals": [{"tool": "Read", "when": "'.env' in args.path", "approvers": ["fay"]}]}
    )
    assert (await agent.call("Read", {"path": "a.py"}, claim=True))["go_ahead"]
    held = await agent.call("Read", {"path": ".env"}, claim=True)
    assert not (await say(sandbox, decide.accept, held, shown=SEEN)).ok
    await say(sandbox, decide.accept, held, by=FAY, shown=SEEN)
    assert (await agent.claim(held)).body["go_ahead"]


async def test_the_cap_and_a_grant_cover_own_tools(sandbox, start):
    agent = await start({"interruptions_per_day": 4}, own_tools={"Stage": "stage"})
    for number in range(5):
        await agent.call("Stage", {"number": number})
    proposals = await sandbox.actions(State.PENDING)
    assert (proposals[0].route, proposals[-1].route) == ("now", "queue")
    await sandbox.write(trust.give, MAYA, grant_for(sandbox.setup.policies["coder"], proposals[0].call))
    assert (await agent.call("Stage", claim=True))["go_ahead"]


async def test_an_own_tool_is_edited_in_slack(sandbox, start):
    agent = await start()
    action = await agent.call("Bash", PUSH | {"timeout": 5})
    await sandbox.maya.click(await sandbox.card("git push"), "Edit")
    await until(lambda: sandbox.maya.modal)
    await sandbox.maya.submit({"Command": "git push -n"})
    assert (await agent.get(action, 30))["args"] == {"command": "git push -n", "timeout": 5}


@pytest.mark.parametrize(("typed", "edited"), [("⟦        return 7\n⟧", "        return 7\n"), ("", "")])
async def test_an_edit_of_code_keeps_each_space_and_may_leave_nothing(sandbox, start, typed, edited):
    agent = await start()
    args = {"file_path": "tax.py", "old_string": "    return 19\n", "new_string": "    return 7\n"}
    action = await agent.call("Edit", args)
    await sandbox.maya.click(await sandbox.card("tax.py"), "Edit")
    await until(lambda: sandbox.maya.modal)
    await sandbox.maya.submit({"New string": typed})
    assert (await agent.get(action, 30))["args"] == args | {"new_string": edited}


async def test_a_typed_edit_of_an_own_tool_keeps_its_names_and_types(sandbox, start):
    agent = await start()
    action = await agent.call("Bash", PUSH | {"timeout": 5, "quiet": True})
    for typed, why in [
        ("comand=ls", "Did you mean 'command'?"),
        ("timout=null", "Did you mean 'timeout'?"),
        ("command=", "cannot be empty"),
        ("timeout=10s", "must be a number"),
        ("quiet=no", "must be true or false"),
        (f"command=login {sandbox.slack.bot_token}", "holds a credential"),
    ]:
        refused = await sandbox.cli("edit", action["id"], typed)
        assert refused.code == 1 and why in refused.out + refused.err
    assert (await agent.get(action))["state"] == "pending"
    assert (await sandbox.cli("edit", action["id"], "command=true", "timeout=9", "quiet=null")).code == 0
    assert (await agent.get(action, 30))["args"] == {"command": "true", "timeout": 9}


async def test_a_title_tells_one_command_or_file_from_the_next(sandbox, start):
    agent = await start()
    for args in ({"command": "ls #\nrm a"}, {"file_path": "tax.py"}, {"command": 5}):
        await agent.call("Bash", args)
    titles = [action.preview.title for action in await sandbox.actions()]
    assert titles == ["Let coder run Bash: ls # ⏎ rm a", "Let coder run Bash: tax.py", "Let coder run Bash"]


async def test_a_call_that_holds_a_credential_is_refused_and_not_stored(sandbox, start):
    agent = await start()
    for secret in (sandbox.slack.bot_token, TOKEN, OTHER):
        status, said = await agent.send("POST", json={"tool": "Bash", "args": {"command": f"login {secret}"}})
        assert (status, said["field"]) == (400, "args") and secret not in said["error"]
    assert not await sandbox.actions()


async def test_a_password_that_is_an_everyday_word_refuses_no_call_and_is_not_given_away(sandbox, start):
    agent = await start()
    sandbox.node.store.database.secrets += ("postgres",)
    await agent.call("Bash", {"command": "kubectl get secret postgres"}, reason="It is in postgres.")
    assert "[secret]" not in (await sandbox.card("It is in postgres.")).words


async def test_a_tools_name_over_mcp_does_not_pass_for_an_own_tool(start):
    agent = await start(tools=["task.add"])
    status, said = await agent.send("POST", json={"tool": "task_add", "args": {"title": "Call Ann"}})
    assert status == 400 and "Did you mean 'task.add'?" in said["error"]


async def test_the_commands_say_what_it_may_do(sandbox, start):
    await (await start()).call("Read", claim=True)
    *listings, checked = await asyncio.gather(*map(sandbox.cli, ("enable", "status", "doctor")))
    for listing in listings:
        assert "outside agent" in listing.out and "any other tool (its own)" in listing.out
    assert checked.code == 0 and "It has made 1 call." in checked.out and not sandbox.model.requests


async def test_it_is_always_tainted_and_no_own_tool_passes_for_one_of_ours(sandbox, start):
    agent = await start(own_tools={"Tag": "execute_low_risk", "*": "read"})
    await agent.call("Tag")
    assert "tainted_elsewhere" in (await sandbox.actions())[0].rules
    for tool in ("notify", "delegate", "run.start", "retry"):
        assert (await agent.call(tool))["state"] == "blocked"
    assert (await agent.send("POST", json={"tool": "person.ask"})).body["field"] == "tool"


async def test_a_waiting_call_survives_a_crash_and_the_token_is_in_no_file(sandbox, start, shop):
    agent = await start(process=True)
    action = await agent.call("refund", {"amount": 5}, key="a", reason=f"I am {TOKEN}.")
    await agent.send("POST", json={"tool": "Bash", "args": {"command": f"echo {TOKEN}"}})
    await sandbox.restart(signal.SIGKILL)

    waiting = asyncio.create_task(agent.call("refund", {"amount": 5}, key="a", wait=30))
    assert (await sandbox.cli("accept", action["id"])).code == 0
    assert (await waiting)["state"] == "executed" and len(shop.received) == 1
    files = [file for file in sandbox.folder.iterdir() if file.is_file() and file != sandbox.file]
    assert not [file for file in files if TOKEN.encode() in file.read_bytes()]


async def test_waiting_callers_read_nothing_and_are_answered_at_shutdown(sandbox, start, monkeypatch):
    agent = await start()
    accepted, left = await agent.call("Bash", PUSH), await agent.call("Bash")
    looks, look = [], calls.look
    monkeypatch.setattr(calls, "look", lambda *args: (look(*args), looks.append(1))[0])
    waiting = [asyncio.gather(*(agent.get(each, 60) for _ in range(50))) for each in (accepted, left)]
    await until(lambda: len(looks) >= 200)
    await sandbox.node.store.write(lambda tx: tx.wake("proposals"))
    await say(sandbox, decide.accept, accepted, shown=SEEN)

    assert {action["state"] for action in await waiting[0]} == {"approved"}
    assert len(looks) == 200  # Two as each began to wait.
    await sandbox.stop()
    assert {action["state"] for action in await waiting[1]} == {"pending"}
    assert len(looks) == 200


async def test_a_token_reaches_only_its_own_actions(sandbox, start):
    agent = await start()
    action = await agent.call("Bash", PUSH, key="a")
    path = f"/{action['id']}"
    for method, to in (
        ("GET", path),
        ("POST", f"{path}/claim"),
        ("POST", f"{path}/result"),
        ("DELETE", path),
    ):
        assert (await Agent(sandbox, OTHER).send(method, to)).status == 404
        for wrong in ("", TOKEN[:-1], TOKEN + "é"):
            assert (await Agent(sandbox, wrong).send(method, to)).status == 401
    assert (await Agent(sandbox, OTHER).call("Bash", PUSH, key="a"))["id"] != action["id"]
    assert (await agent.get(action))["state"] == "pending"
    assert [(await agent.send("DELETE", path)).body["state"] for _ in "ab"] == ["withdrawn"] * 2


async def test_a_malformed_call_names_its_field_and_keeps_its_key_free(start):
    agent = await start(own_tools={"Bash": "destructive"})
    deep = json.loads('{"a":' * 60 + "1" + "}" * 60)
    for field, body in [
        ("body", "{"),
        ("body", []),
        ("body", {"tool": "Bash", "": 1}),
        ("tool", {}),
        ("tool", {"tool": "refund", "args": {"amount": 5}, "claim": True}),
        ("tool", {"tool": "Bsh"}),
        ("tool", {"tool": "Bash\n*"}),
        ("args", {"tool": "Bash", "args": []}),
        ("args", {"tool": "Bash", "args": deep}),
        ("args", {"tool": "Bash", "args": dict.fromkeys(map(str, range(101)))}),
        ("args.amount", {"tool": "refund", "args": {"amount": "many"}, "key": "a"}),
        ("wait", {"tool": "Bash", "wait": -1}),
        ("reason", {"tool": "Bash", "reason": "a" * 2001}),
        ("approved", {"tool": "Bash", "approved": True}),
    ]:
        status, said = await agent.send("POST", data=body if body == "{" else json.dumps(body))
        assert (status, said["field"]) == (400, field), said
    action = await agent.call("refund", {"amount": 5}, key="a")
    assert (await agent.send("GET", f"/{action['id']}?wait=nan")).body["field"] == "wait"
    for size in (1_000_001, 3_000_000):
        assert (await agent.send("POST", json={"tool": "Bash", "args": {"a": "a" * size}})).status == 413


async def test_an_agent_over_its_limits_is_refused_and_no_other_is(sandbox, start):
    agent = await start(limits={"calls_per_minute": 6, "open_proposals": 2})
    replies = [await agent.send("POST", json={"tool": "Bash", "args": {"n": n}}) for n in range(9)]
    assert [reply.status for reply in replies] == [200] * 2 + [429] * 7
    assert "open_proposals" in replies[2].body["error"] and "calls_per_minute" in replies[-1].body["error"]
    assert (await Agent(sandbox, OTHER).call("Read", claim=True))["go_ahead"]
    [problem] = (await sandbox.cli("status", "--json")).json["problems"]
    assert problem["text"].startswith("coder has 2 calls open") and "kill worker:coder" in problem["advice"]


async def test_an_agents_slow_reads_leave_room_for_other_work(sandbox, start, shop):
    hooked = {"triggers": [HOOK], "steps": [{"tool": "notify", "args": {"text": "Still here."}}]}
    agent = await start(others={"hooked": hooked}, limits={"open_proposals": 200})
    slow = asyncio.Event()

    async def hold(_):
        await slow.wait()

    shop.before_answering = hold
    await asyncio.gather(*(agent.call("stock") for _ in range(130)))
    await sandbox.hook({})
    await until(lambda: any("Still here." in post.words for post in sandbox.slack.posts(OPS)))
    slow.set()
    await until(lambda: len(shop.received) == 130)


async def test_the_description_fits_the_answers(sandbox, start):
    agent = await start()
    async with aiohttp.request("GET", f"http://127.0.0.1:{sandbox.port}/v1/openapi.json") as response:
        description = await response.json()
    action = await agent.call("Bash", PUSH)
    for path, (status, body) in {"": (200, action), "/{id}/claim": await agent.claim(action)}.items():
        told = description["paths"][f"/v1/actions{path}"]["post"]["responses"][str(status)]
        jsonschema.validate(body, told["content"]["application/json"]["schema"] | description)


@pytest.mark.parametrize(
    ("change", "problem"),
    [
        ({"token": "too-short-a-secret"}, "32 or more"),
        ({"token": OTHER}, "has this too"),
        ({"instructions": "Help."}, "Give either"),
        ({"triggers": [HOOK]}, "Remove `triggers`"),
        ({"tools": ["delegate"]}, "cannot use delegate"),
        ({"own_tools": {"notify": "read"}}, "Signoff has a tool of this name"),
        ({"token": None, "instructions": "Help."}, "Only an outside agent"),
    ],
)
def test_a_wrong_set_up_is_named_without_its_token(sandbox, change, problem):
    with pytest.raises(ConfigError, match=problem) as raised:
        sandbox.configure({"coder": CODER | change, "other": CODER | {"token": OTHER}})
    assert (change.get("token") or TOKEN) not in str(raised.value)


async def test_a_number_over_64_bits_is_refused_and_not_rounded(start, sandbox):
    agent = await start()
    refused = await agent.send("POST", json={"tool": "refund", "args": {"amount": 2**70 + 1}})
    assert "64-bit" in refused.body["error"] and not await sandbox.actions()
