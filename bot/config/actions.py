"""HTTP actions, and the mistakes that would make one fail only after a person had approved it."""

import re
from collections.abc import Collection, Iterator
from functools import cached_property, reduce
from typing import Annotated, Any, Literal
from urllib.parse import urlsplit

from pydantic import AfterValidator, BeforeValidator, Field, JsonValue

from bot.config.errors import Location, Problem, unknown
from bot.config.parameters import Param, is_required
from bot.config.section import Section
from bot.config.systems import ExternalRisk, Setting
from bot.config.templates import TemplateError, fields_read, names_in
from bot.config.values import Capability, Identifier, PositiveDelay, Secret, SecureUrl, Text, WebUrl, matching
from connectors.hosts import is_loopback
from policy.calls import Risk
from policy.clock import Duration

PLACEHOLDER = re.compile(r"\{(\w+)\}")
JSON, FORM = "application/json", "application/x-www-form-urlencoded"

_TEMPLATE_NAMES = ("args", "vars")
"""Not `now`: a request must be the same when it is shown, when it is sent and when it is sent again."""


def _jmespath(expression: str) -> str:
    import jmespath
    from jmespath.functions import Functions

    try:
        nodes = [jmespath.compile(expression).parsed]
    except ValueError as error:
        why = str(error).splitlines()[0].rstrip(":")
        raise ValueError(f'This must be JMESPath, like "{{id: id, status: status}}". {why}.') from None
    for node in nodes:
        nodes += [child for child in node["children"] if isinstance(child, dict)]
        if node["type"] == "function_expression" and node["value"] not in Functions.FUNCTION_TABLE:
            raise ValueError(unknown("function", node["value"], Functions.FUNCTION_TABLE))
    return expression


Method = Annotated[
    Literal["GET", "POST", "PUT", "PATCH", "DELETE"], BeforeValidator(lambda method: str(method).upper())
]
HeaderName = Annotated[str, matching(r"[A-Za-z0-9!#$%&'*+.^_`|~-]+", "Use letters, digits and '-'.")]


class ClientCredentials(Section):
    token_url: SecureUrl
    client_id: Annotated[Setting, Field(min_length=1)]
    client_secret: Secret
    scope: Text | None = None
    basic: bool = False
    header: HeaderName = "Authorization"


class HttpRequest(Section):
    method: Method = "POST"
    url: WebUrl
    headers: dict[HeaderName, Setting] = Field(default_factory=dict)
    query: dict[str, JsonValue] = Field(default_factory=dict)
    json_: JsonValue = None
    form: dict[str, JsonValue] | None = None
    oauth: ClientCredentials | None = None

    @property
    def names_its_body(self) -> bool:
        return self.json_ is not None or self.form is not None

    @property
    def content_type(self) -> str | None:
        """How its body is written. None if it has none."""
        if self.form is not None:
            return FORM
        return JSON if self.names_its_body or self.method not in ("GET", "DELETE") else None


class HttpAction(Section):
    description: Text | None = None
    title: Text | None = None
    risk: ExternalRisk = Risk("execute_sensitive")
    capability: Capability = "automations"
    outbound: bool = True
    request: HttpRequest
    params: dict[Identifier, Param] = Field(default_factory=dict)
    keep: Annotated[Text, AfterValidator(_jmespath)] | None = None
    idempotent: bool = False
    timeout: PositiveDelay = Duration(30)

    @cached_property
    def unplaced(self) -> list[str]:
        """The parameters that neither the address nor a template of the request uses."""
        request = self.request
        placed = fields_read(["args"], [request.query, request.json_, request.form])
        placed.update(PLACEHOLDER.findall(request.url))
        return [] if "" in placed else [name for name in self.params if name not in placed]

    @property
    def unsent(self) -> list[str]:
        """The parameters that a `json` or `form` leaves out."""
        return self.unplaced if self.request.names_its_body else []


def action_problems(action: HttpAction, at: Location, variables: Collection[str]) -> list[Problem]:
    """What cannot work. `variables` are the values that were filled in, which may hold braces."""
    request, within = action.request, (*at, "request")
    fields = {"query": request.query, "json": request.json_, "form": request.form}
    texts = [pair for key, value in fields.items() for pair in _texts(value, (*within, key))]
    problems = [
        *(Problem((*within, "url"), why) for why in (*_in_address(action), *_in_sign_in(request))),
        *(Problem(within, why) for why in _in_body(request)),
        *(Problem(where, why) for where, text in texts for why in _in_template(action, text)),
        *(Problem((*at, "title"), why) for why in _in_template(action, action.title or "", is_prose=True)),
        *(
            Problem(where[: len(within) + 1], "An argument may not name a field. Put it in a value.")
            for where, _ in texts
            if any(_has_argument(str(name), action.params) for name in where[len(within) :])
        ),
    ]
    if problems:  # What follows reads the templates.
        return problems
    with_braces = [value for value in variables if "{" in value]
    for name, value in request.headers.items():
        written = reduce(lambda text, filled: text.replace(filled, ""), with_braces, value)
        problems += [Problem((*within, "headers", name), why) for why in _in_header(action, name, written)]
    return [*problems, *(Problem((*at, "params", name), why) for name, why in _unsent(action))]


def _texts(value: Any, at: Location) -> Iterator[tuple[Location, str]]:
    if isinstance(value, dict | list):
        for part, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _texts(item, (*at, part))
    else:
        yield at, str(value)


def _has_argument(text: str, params: Collection[str]) -> bool:
    return "{{" in text or any(name in params for name in PLACEHOLDER.findall(text))


def _in_address(action: HttpAction) -> Iterator[str]:
    url = action.request.url
    parts = urlsplit(url)
    if "{" in parts.netloc:
        yield "An argument may not choose the host. Put it in the path or the query."
    elif "{{" in url:
        yield "Write an argument in single braces, like /orders/{order}."
    elif "{" in PLACEHOLDER.sub("", parts.path):
        yield "Braces in the path must hold just a parameter's name, like /orders/{order}."
    elif PLACEHOLDER.search(parts.fragment):
        yield "What follows a `#` is never sent. Write the `#` as %23."
    else:
        for name in PLACEHOLDER.findall(url):
            if name not in action.params:
                yield unknown("parameter", name, action.params)
            elif action.params[name]["required"] is False and "default" not in action.params[name]:
                yield f"The parameter {name} is part of the address, so it must be required."
    if any(PLACEHOLDER.search(field.partition("=")[0]) for field in parts.query.split("&") if "=" in field):
        yield "An argument may not name a field of the query. Put it after the `=`."


def _in_sign_in(request: HttpRequest) -> Iterator[str]:
    parts = urlsplit(request.url)
    headers = [*request.headers, *([request.oauth.header] if request.oauth else [])]
    if parts.username and "authorization" in map(str.lower, headers):
        yield "The name and password in the address would need the Authorization header too. Keep one."
    if request.oauth and parts.scheme == "http" and not is_loopback(parts.hostname or ""):
        yield "http:// is not encrypted, so the access token may not travel over it. Use https://."


def _in_body(request: HttpRequest) -> Iterator[str]:
    if request.json_ is not None and request.form is not None:
        yield "A request has one body. Give `json` or `form`, not both."
    elif request.names_its_body and request.method == "GET":
        yield "A GET has no body. Put these fields under `query`, or change the method."
    elif not isinstance(request.json_, dict | list | None):
        yield "`json` must hold keys with values, or a list. Take away the quotes around it."


def _in_template(action: HttpAction, text: str, *, is_prose: bool = False) -> Iterator[str]:
    try:
        names = names_in(text)
    except TemplateError as error:
        yield str(error)
        return
    for name in sorted(names.difference(_TEMPLATE_NAMES)):
        is_param = name in action.params
        yield f"Write it as args.{name}." if is_param else unknown("value named", name, _TEMPLATE_NAMES)
    for name in sorted(fields_read(["args"], text) - {"", *action.params}):
        yield unknown("parameter", name, action.params)
    # Within a longer field, such as a GraphQL query, single braces may be meant.
    single = PLACEHOLDER.search(text) if is_prose else PLACEHOLDER.fullmatch(text)
    if single and single[1] in action.params:
        yield f'Single braces are only for the address. Write "{{{{ args.{single[1]} }}}}".'


def _in_header(action: HttpAction, name: str, value: str) -> Iterator[str]:
    request, name = action.request, name.lower()
    if "{{" in value or PLACEHOLDER.search(value):
        yield "A header is sent as written, and takes no argument. For a key, use ${NAME} or `oauth`."
    if "\n" in value or "\r" in value:
        yield "A header cannot hold a line break."
    if request.oauth and name == request.oauth.header.lower():
        yield "`oauth` fills in this header. Remove one of them."
    if action.idempotent and name == "idempotency-key":
        yield "Signoff fills in this header, with a key for each proposal. Remove it."
    if name == "content-length" and request.names_its_body:
        yield "Signoff fills in this header, with the length of each body. Remove it."
    if name == "content-type":
        sends_json = request.content_type == JSON and (request.names_its_body or action.unplaced)
        if value.lower().startswith("multipart/") and (sends_json or request.form):
            yield "An action cannot send a multipart body. Use `form` or `json`, and remove this header."
        elif sends_json and value.lower().startswith(FORM):
            yield "The body is JSON. To send a form, list its fields under `form`."
        elif request.form is not None and not value.lower().startswith(FORM):
            yield "The body is a form. Remove this header, or use `json` in place of `form`."


def _unsent(action: HttpAction) -> Iterator[tuple[str, str]]:
    """An approver who is shown an amount takes it that the amount is sent. An optional remark may stay."""
    request = action.request
    for name in action.unsent:
        if is_required(param := action.params[name]) or param.get("type") in ("number", "integer"):
            yield name, f'It would not be sent. Put "{{{{ args.{name} }}}}" in the request, or remove it.'
    for name in action.unplaced:
        if request.content_type is None and name in request.query:
            yield name, "`query` has a constant of this name. Rename or remove one of them."
