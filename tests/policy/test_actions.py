import pytest

from policy import actions
from policy.actions import MOVES, Action, IllegalMove, State, check_move


def test_every_state_has_its_moves_one_group_and_a_description():
    groups = (actions.OPEN, actions.DONE, actions.THWARTED, actions.CALLED_OFF, actions.NOT_ACCEPTED)
    assert sorted(MOVES) == sorted(state for group in groups for state in group) == sorted(State)
    blank = Action(**dict.fromkeys(Action._fields))
    assert all(actions.describe_state(blank._replace(state=state)) for state in State)


def test_every_state_can_be_reached():
    assert {state for moves in MOVES.values() for state in moves} == set(State)


@pytest.mark.parametrize("state", sorted(set(State) - {*actions.OPEN, State.EXPIRED}))
def test_an_action_that_is_over_never_opens_again(state):
    check_move(state, state)
    for reopened in actions.OPEN:
        with pytest.raises(IllegalMove, match=f"{state} cannot become {reopened}"):
            check_move(state, reopened)


def test_an_expired_proposal_can_only_wait_again():
    assert MOVES[State.EXPIRED] == (State.PENDING,)


def test_only_an_approved_action_starts_to_run():
    assert [state for state in State if State.RUNNING in MOVES[state]] == [State.APPROVED]
