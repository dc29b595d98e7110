import copy
import json
import pickle
from enum import StrEnum

import attrs
import pytest
from hypothesis import given
from hypothesis import strategies as st

import eventcore as ec
from eventcore import joined, listed, say, say_n
from eventcore._engine.messages import filled, outline_of, with_outline, without_stop


class Power(StrEnum):
    SPAIN = "Spain"


@attrs.frozen
class Fine(ec.Effect):
    power: str
    amount: int

    @property
    def twice(self):
        return 2 * self.amount

    def __str__(self):
        return self.say_n("{power} pays a coin.", "{power} pays {n} coins.", self.amount)


def parts(text):
    if not isinstance(text, ec.Message):
        return text
    return text.template, {name: parts(it) for name, it in text.arguments.items()}, text.plural


@pytest.mark.parametrize(
    ("message", "english"),
    [
        (say("{a} owes {b:+,} {{x}}", a=Power.SPAIN, b=1200), "Spain owes +1,200 {x}"),
        (say("{a!r} and {b.amount}", a="x", b=Fine("Bo", 2)), "'x' and 2"),
        (
            say("{a}; {b}; {c}", a=["A", "B", "C"], b={"Z", "Y"}, c=()),
            "A, B and C; Y and Z; nobody",
        ),
        (say("{a}", a="{b}"), "{b}"),
        (say_n("{n} point", "{n} points", 1), "1 point"),
        (say_n("{n} point", "{n} points", 0), "0 points"),
        (say("Then {it}", it=Fine("Bo", 1)), "Then Bo pays a coin."),
        (Fine("Bo", 2).say("{power}: {twice}, {amount}", amount=7), "Bo: 4, 7"),
        (joined(["a", 1], " {} "), "a {} 1"),
        (listed([]), "nobody"),
        (filled("{a} {b} {} {{a}", {"a": 1}), "1 {b} {} {1"),
    ],
)
def test_a_message_is_its_english(message, english):
    assert message == str(message) == english
    assert hash(message) == hash(english)
    for twin in (copy.deepcopy(message), pickle.loads(pickle.dumps(message))):
        assert parts(twin) == parts(message)


def test_it_keeps_only_the_words_that_it_shows_as_they_were():
    cards = ["ace"]
    message = say("{player} shows {cards}.", player="Ada", cards=cards, hand="king")
    cards.append("queen")
    assert message.arguments == {"player": "Ada", "cards": "ace"}


def test_a_placeholder_needs_a_name_and_a_value():
    with pytest.raises(ValueError, match="needs a name"):
        say("{}")
    with pytest.raises(KeyError, match="power"):
        say("{power}")


def test_a_sentence_loses_its_stop_and_keeps_its_parts():
    assert parts(without_stop(say("Now: {it}", it=Fine("Bo", 2)))) == (
        "Now: {it}",
        {"it": ("{power} pays {n} coins", {"power": "Bo", "n": "2"}, ("{power} pays a coin.", 2))},
        None,
    )


WORDS = st.text("a{} \U0001f3b2", max_size=4)
MESSAGES = st.recursive(
    WORDS,
    lambda inner: st.one_of(
        st.builds(lambda a, b: say("{a}{b} {{{a}", a=a, b=b), inner, inner),
        st.builds(lambda a, n: say_n("one {a}", "{n:+} {a}", n, a=a), inner, st.integers(-2, 2)),
        st.builds(listed, st.lists(inner, max_size=3)),
    ),
    max_leaves=4,
)


@given(MESSAGES)
def test_a_message_comes_back_from_json(message):
    data = {"list": [1, {"text": message}]}
    plain, outline = json.loads(json.dumps([data, outline_of(data)]))
    back = with_outline(plain, outline)["list"][1]["text"]
    assert back == message
    assert outline_of([back]) == outline_of([message])
    assert getattr(back, "template", None) == getattr(message, "template", None)


JUNK = st.recursive(st.none() | st.integers(-3, 9) | WORDS, lambda it: st.lists(it, max_size=5))


@given(JUNK)
def test_a_damaged_outline_never_changes_the_english(cuts):
    assert with_outline({"note": "Bo pays."}, {"note": cuts}) == {"note": "Bo pays."}
