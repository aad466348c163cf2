import pytest

from policy.actions import State
from policy.receipts import ReceiptKind
from storage.notices import NoticeKind

STORED_NOTICES = """
    proposal reminder reminders queue note answer private incident digest
    acknowledgement asked_for more doubt outcome
"""


@pytest.mark.parametrize("state", State)
def test_a_move_to_any_state_has_a_kind_of_receipt(state):
    assert ReceiptKind(state).value == state.value


def test_every_kind_of_notice_that_may_be_stored_still_loads():
    assert set(STORED_NOTICES.split()) <= set(NoticeKind)
