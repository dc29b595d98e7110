import json

import pytest
import snapshot


def test_the_public_api_is_recorded_and_unbroken():
    recorded, current = json.loads(snapshot.FILE.read_text()), snapshot.current()
    assert list(snapshot.breaks(recorded, current)) == []
    assert current == recorded, "The API has grown. Record it: python tests/api/snapshot.py"


@pytest.mark.parametrize(
    ("after", "is_break"),
    [
        (["a", "b=", ".c=", ".d="], False),
        (["a=", "b=", "c=", "*more"], False),
        (["a", "b", ".c="], True),
        (["b=", "a", ".c="], True),
        (["a", ".b=", ".c="], True),
        (["a", "b="], True),
        (["a", "b=", ".c=", ".d"], True),
    ],
)
def test_a_changed_signature_is_judged(after, is_break):
    assert any(snapshot.breaks({"f": ["a", "b=", ".c="]}, {"f": after})) == is_break


def test_a_removed_name_or_a_new_question_is_a_break():
    assert any(snapshot.breaks({"f": []}, {}))
    assert any(snapshot.breaks({"g.World": []}, {"g.World": [], "g.World.ask": ["self"]}))
