"""Working out the stored actions' likenesses anew, after an upgrade.

They are compared with those of new calls, so they must come from today's code. That is why no revision
computes them. After a change to `Call.likeness`, add a revision, even an empty one.
"""

from sqlalchemy import Connection, bindparam, select, update

from storage.actions import actions

ROWS_AT_ONCE = 1000

_PAGE = (
    select(actions.c.id, actions.c.call)
    .where(actions.c.likeness.is_not(None), actions.c.id > bindparam("after"))
    .order_by(actions.c.id)
    .limit(ROWS_AT_ONCE)
)
_RENEW = update(actions).where(actions.c.id == bindparam("action"))


def renew(connection: Connection) -> None:
    after = ""
    while rows := connection.execute(_PAGE, {"after": after}).all():
        connection.execute(_RENEW, [{"action": row.id, "likeness": row.call.likeness()} for row in rows])
        after = rows[-1].id
