"""What the inputs for a type read."""

import eventcore
import fair
from eventcore import forms
from eventcore_web.fields import Sent
from eventcore_web.forms import for_form


def test_names_that_are_added_with_commas_below_a_filled_in_list_stay_apart():
    field = for_form(forms.describe(eventcore.load_game(plugins=[fair]), tuple[str, ...]))
    typed = field.text(["Boston", "Washington, D.C."]) + "Salem, Dover"
    names = field.read(Sent({"it": typed.replace("\n", "\r\n")}), "it", "Towns")
    assert names == ["Boston", "Washington, D.C.", "Salem", "Dover"]
    assert field.read(Sent({"it": " \r\n"}), "it", "Towns") == []
