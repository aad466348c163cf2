from bot.config.triggers import KINDS, TriggerSettings
from bot.triggers import kinds


def test_every_kind_of_trigger_has_a_key_and_a_row():
    assert set(kinds.BY_MODEL) == set(TriggerSettings.__subclasses__())
    assert len(KINDS) == len(kinds.BY_MODEL)
