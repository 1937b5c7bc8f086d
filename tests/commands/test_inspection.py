import re

from fgai.behaviours.combat.harm import damage
from tests.support.sea import Sea, ships


def test_list_and_show_speak_plainly_of_a_group_that_has_lost_a_unit(tmp_path):
    sea = Sea(tmp_path, "", group=[ships("Grey Wolf", "GUNBOAT", "GER", (0, 0), (9, 0), units=2)]).run(4)
    text = sea.registry.execute('show "Grey Wolf"').text
    assert text.endswith('\nmembers "Grey Wolf-1" "Grey Wolf-2"\nplan none')
    assert re.match(r"task \d+: [a-z-]+, running, from \w+\n  task \d+: ", text)
    damage(sea.world, sea.world.find("Grey Wolf-2"), 1e6, "test")
    text = sea.registry.execute("list").text
    assert '"Grey Wolf": group, 1 unit,' in text and '"Grey Wolf-2": GUNBOAT, destroyed' in text
