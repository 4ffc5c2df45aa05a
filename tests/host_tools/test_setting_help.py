from lifeboard.config import settings
from lifeboard_tools import setting_help


def test_every_setting_has_a_group_a_label_of_its_own_and_a_sentence():
    found = setting_help.read()
    assert list(found) == list(settings.TABLE)
    assert all(one.group and one.text.endswith(".") for one in found.values())
    assert len({one.label for one in found.values()}) == len(found)
