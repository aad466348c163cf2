import pytest
from pydantic import ValidationError

from bot.config.errors import ConfigError
from bot.config.loading import load
from bot.config.triggers import Trigger
from policy.clock import Duration

SLACK = "slack: {bot_token: xoxb-bot, app_token: xapp-app}\n"
MAILBOX = "mailboxes: {support: {address: s@acme.test, password: p, %s}}"


def worker(keys):
    return f"workers: {{w: {{{keys}}}}}"


def trigger(keys):
    return worker(f"steps: [{{tool: notify}}], triggers: [{{{keys}}}]")


def workspace(keys):
    return f"workspaces: {{ops: {{approvers: [maya], {keys}}}}}"


def test_people_and_workspaces_are_enough(loaded, tmp_path):
    config = loaded()
    assert config.database == f"sqlite:///{tmp_path}/signoff.db"
    assert config.people["maya"].via == ("slack", "email")
    assert config.workspaces["ops"].budget.daily == 10
    assert config.workers == {}


def test_every_mistake_is_listed_with_its_line_and_fix(refusal):
    assert refusal("""
        timezone: Europe/Berln
        model: {name: "a:b", api_key: "${KEY}"}
        workers:
          support:
            steps:
              - tool: notify
                arsg: {}
    """).splitlines() == [
        "signoff.yml, line 1: timezone: There is no time zone 'Europe/Berln'. Did you mean 'Europe/Berlin'?",
        "signoff.yml, line 2: model.api_key: The variable KEY is not set. "
        "Export it, or add KEY=... to the .env file beside the configuration.",
        "signoff.yml, line 7: workers.support.steps[0].arsg: Unknown key. Did you mean 'args'?",
    ]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("vars: {a: [1, 2}", "line 1: This is not valid YAML"),
        ("vars:\n  a: {{ event.name }}", "line 2: A value that starts with a brace"),
        ("docs: a\ndocs: b", "line 2: 'docs' is already set on line 1"),
        ("vars: !!python/object/apply:os.getcwd []", "not valid YAML"),
        ("vars: &loop {a: *loop}", "nested more than 32 deep"),
        ("vars: " + "[" * 600 + "]" * 600, "nested more than 32 deep"),
        ("#" * 1_000_001, "larger than 1,000,000 bytes"),
        ("database: mysql://db", "Write sqlite:///FILE"),
        ("listen: 8040", "like 127.0.0.1:8040"),
        ("retention: 90", "is not a duration"),
        ("model: gpt-4o", "Write provider:model"),
        ("slack: {bot_token: a}", "exactly one of these keys: app_token, signing_secret"),
        ("slack: {bot_token: '', app_token: b}", "bot_token: This is empty"),
        ("slack: {bot_token: a, app_token: b, api_url: 'http://slack.test'}", "only for localhost"),
        ("people: {maya: {slack: '@maya'}}", "Give the member ID"),
        ("people: {maya: {email: m@a.test, via: slack}}", "which this person lacks"),
        ("people: {maya: {email: m@a.test}, twin: {email: M@a.test}}", "maya has this too"),
        (MAILBOX % "imap: 'imap://mail.test', smtp: 'smtp://mail.test'", "Use imaps://"),
        ("mailboxes: {m: {address: s@a.test, provider: gmail, password: 0123}}", "Put it in quotes"),
        ("actions: {pay: {risk: stage, request: {url: 'https://a.test'}}}", "only for built-in tools"),
        ("workspaces: {ops: {approvers: [mya]}}", "no person 'mya'. Did you mean 'maya'?"),
        (workspace("escalate: {after: 1h, to: [nobody]}"), "escalate.to[0]: There is no person"),
        (workspace("approvals: [{tool: t, approvers: [maya], required: 2}]"), "Name more approvers"),
        (workspace("review: {slack: '#ops'}"), "Give the channel's ID"),
        (workspace("review: {slack: C0OPS}"), "This needs Slack"),
        (workspace("remind_after: 2wh"), "Add `working_hours`"),
        (workspace("working_hours: {form: '9:00'}"), "Did you mean 'from'?"),
        (workspace("capabilities: [inbx]"), "Did you mean 'inbox'?"),
        (workspace("budget: {daily: .nan}"), "budget.daily"),
        (workspace("digest: '30 25 * * *'"), "is not a cron line"),
        (
            "workspaces: {a: {approvers: []}, b: {approvers: []}}\n" + trigger("schedule: 0 9 * * *"),
            "several",
        ),
        (worker("autonomy: act, steps: [{tool: notify}]"), "'notify' or 'propose'"),
        (worker("tools: [notify]"), "Give either `steps`"),
        (worker("instructions: Help."), "This needs a model"),
        (worker("steps: [{tool: t, args: {a: '{{ evnt.a }}'}}]"), "Did you mean 'event'?"),
        (worker("steps: [{tool: t, args: {a: '{{ event. }}'}}]"), "args.a: `{{ event. }}` is malformed"),
        (trigger("webhook: {name: h, secret: abcde}"), "secret is base64"),
        (trigger("email: support"), "no mailbox 'support'"),
        (trigger("row: {table: t, status: due}"), "no table 't'"),
        (trigger("observe: {failed_runs: true, after: 3wh}"), "Add `working_hours`"),
        (trigger("schedule: {every: 0s}"), "longer than zero"),
        (trigger("schedule: {every: 1h}, email: m"), "exactly one of these keys"),
        (trigger("schedule: {every: 1h}, when: event.a = 1"), "compare with =="),
        (trigger("schedule: {every: 1h}, when: '{{ event.a }}'"), "Leave out the {{"),
    ],
    ids=lambda value: value[:50],
)
def test_a_mistake_is_named(refusal, text, expected):
    assert expected in refusal(text)


def test_one_mistake_is_reported_once(refusal):
    assert len(refusal("people: {maya: {slack: nope}}").splitlines()) == 1


def test_aliases_cannot_expand_without_bound(refusal):
    levels = [f"  a{n}: &a{n} [{', '.join([f'*a{n - 1}'] * 9)}]" for n in range(1, 12)]
    assert "more than 100,000 values" in refusal("\n".join(["vars:", "  a0: &a0 [x]", *levels]))


def test_workers_can_share_settings_through_an_anchor(loaded):
    config = loaded("""
        workers:
          one: &base {deliver: queue, steps: [{tool: notify}]}
          two: {<<: *base, deliver: digest}
    """)
    assert (config.workers["two"].deliver, config.workers["two"].tool_names) == ("digest", ("notify",))


def test_an_error_never_shows_a_secret(refusal):
    assert "hunter2" not in refusal("slack: {bot_token: [hunter2], app_tokn: hunter2}\ndatabase: x://hunter2")


def test_the_environment_beats_dotenv_and_values_are_never_yaml(loaded, tmp_path):
    (tmp_path / ".env").write_bytes(b"\xef\xbb\xbfA=from file\r\nB=from file\r\n")
    config = loaded("vars: {a: '${A}', b: '${B}', c: '$${A}', day: 2027-01-31}", B="x: [${A}")
    assert config.vars == {"a": "from file", "b": "x: [${A}", "c": "${A}", "day": "2027-01-31"}


def test_a_file_in_a_legacy_encoding_is_refused_with_the_fix(tmp_path):
    (tmp_path / "signoff.yml").write_bytes("docs: Hilfe für alle".encode("cp1252"))
    with pytest.raises(ConfigError, match="Save the file as UTF-8"):
        load(tmp_path / "signoff.yml", {})


def test_every_kind_of_secret_is_known_for_redaction(loaded):
    text = """
        database: postgresql://bot:db%40pass@db.test/signoff
        docs: ${HARMLESS}
        actions:
          pay: {request: {url: "https://pay.test/${PATH_KEY}", headers: {Authorization: Bearer written}}}
        mcp: {git: {command: [git-server, "--token=${ARG}"]}}
        workers: {w: {steps: [{tool: pay}], triggers: [{webhook: {name: h, secret: hook}}]}}
    """
    config = loaded(text, HARMLESS="help", PATH_KEY="in-url", ARG="in-command")
    assert config.secrets == {"db@pass", "in-url", "written", "in-command", "hook"}


def test_a_provider_supplies_the_servers_that_are_not_given(loaded):
    mailbox = loaded(MAILBOX % "provider: gmail, smtp: 'smtps://relay.test'").mailboxes["support"]
    assert (mailbox.imap, mailbox.smtp) == ("imaps://imap.gmail.com:993", "smtps://relay.test")
    assert mailbox.username == "s@acme.test"


def test_a_heading_with_nothing_under_it_is_empty_but_null_switches_a_setting_off(loaded):
    config = loaded("workers:\nmailboxes:\n" + workspace("allow: null, digest: null, remind_after: off"))
    ops = config.workspaces["ops"]
    assert (config.workers, ops.allow.hosts, ops.digest, ops.remind_after) == ({}, (), None, None)


def test_a_working_week_may_wrap_around_sunday(loaded):
    hours = loaded(workspace("working_hours: {days: Sun-Thu, from: 8:30}")).workspaces["ops"].working_hours
    assert (hours.days, str(hours.window)) == ({6, 0, 1, 2, 3}, "08:30-17:00")


def test_a_worker_gets_the_only_workspace_and_the_default_model(loaded):
    helper = loaded("model: a:b\n" + worker("instructions: Help.")).workers["w"]
    assert (helper.workspace, helper.model.name) == ("ops", "a:b")


def test_slack_without_workers_gets_the_everyday_worker(loaded):
    everyday = loaded(SLACK + "model: a:b\ndocs: help").workers["everyday"]
    assert everyday.tool_names[:4] == ("docs.search", "notify", "slack.reply", "remind")
    assert [trigger.slack.on for trigger in everyday.triggers] == ["mention", "dm"]
    assert "no model yet" in loaded(SLACK).workers["everyday"].steps[0].args["text"]


def test_the_environment_names_the_admin_policy_over_the_file(loaded, tmp_path):
    config = loaded("admin_policy: mine.yml", SIGNOFF_ADMIN_POLICY=str(tmp_path / "theirs.yml"))
    assert config.admin_policy == tmp_path / "theirs.yml"


def test_later_layers_can_report_a_line(loaded):
    config = loaded("workers:\n  w:\n    steps:\n      - tool: nope")
    error = config.error(("workers", "w", "steps", 0, "tool"), "No such tool.")
    assert str(error).endswith("line 4: workers.w.steps[0].tool: No such tool.")


def test_a_trigger_stands_alone_and_survives_storage():
    made = Trigger.model_validate({"condition": {"tool": "t", "every": "90m", "if": "result | length > 2"}})
    assert (made.kind, made.condition.every) == ("condition", Duration(5400))
    assert Trigger.model_validate(made.model_dump(mode="json")) == made
    with pytest.raises(ValidationError, match="Did you mean 'schedule'"):
        Trigger.model_validate({"shedule": "0 9 * * *"})


def test_tabs_that_nobody_sees_change_nothing(loaded):
    text = "timezone: Asia/Tokyo{0}\npeople:{0}\n{0}\n  fay: {{}}{0} # new{0}\r\n  maya: {{}}{0}"
    assert (
        list(loaded(text.format("\t \t")).people) == list(loaded(text.format("")).people) == ["fay", "maya"]
    )


@pytest.mark.parametrize("text", ["people:\n\tfay: {}", "people:\n  fay:\t{}"])
def test_any_other_tab_is_named(refusal, text):
    assert "line 2: This line has a tab" in refusal(text)


@pytest.mark.parametrize("pasted", ["timezone:\xa0UTC", "\xa0\xa0- fay", "-\xa0fay"])
def test_a_no_break_space_is_named_with_its_own_line(refusal, pasted):
    assert "Line 2 has a no-break space" in refusal(f"# Ours\n{pasted}\n\npeople:\n  fay: {{}}")


def test_a_no_break_space_inside_a_value_is_not_blamed(refusal):
    assert "Indent evenly" in refusal("a: 10\xa0EUR\n  b: 1")


@pytest.mark.parametrize(("typed", "meant"), [("utc", "UTC"), ("EUROPE/ROME", "Europe/Rome")])
def test_a_name_in_the_wrong_case_leads_to_the_right_one(refusal, typed, meant):
    assert f"Did you mean {meant!r}?" in refusal(f"timezone: {typed}")


def test_a_channel_name_that_yaml_reads_as_a_comment_is_refused(refusal):
    assert "line 5: YAML reads #ops as a comment" in refusal("""
        workspaces:
          ops:
            approvers: [maya]
            review:
              slack: #ops
    """)


ACTION = "actions: {pay: {request: {url: 'https://pay.test', json: {to: ['{{ %s }}']}}}}"
STEP = "workers: {w: {steps: [{tool: notify, args: {text: Hi}, when: '%s'}]}}"


@pytest.mark.parametrize("place", [ACTION, STEP])
def test_a_mistyped_var_does_not_load_unless_it_is_optional(loaded, refusal, place):
    settings = f"vars: {{shop: 7}}\n{place}"
    assert "'shpo'" in refusal(settings % "vars.shpo")
    for fine in ("vars.shop", "vars.x | default(1)", "vars.x if vars.x is defined else 1", 'vars.get("x")'):
        assert loaded(settings % fine).vars == {"shop": 7}
