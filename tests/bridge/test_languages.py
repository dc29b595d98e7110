def test_a_client_gets_translations_only_in_the_language_that_it_asks_for(connect, contract_of):
    client = connect()
    english, german = client.call("new", seed=1), client.call("new", seed=1, language="de")
    assert "translations" not in english
    assert german["translations"]["Turn 1"] == "Runde 1"
    twin = client.call("fork", session=2)["session"]
    status = client.call("play_turn", session=twin)
    assert status.pop("translations")["Turn 1"] == "Runde 1"
    assert {**status, "session": 1} == client.call("play_turn", session=1)

    assert "translations" not in client.call("view", session=1)
    assert client.call("view", session=2)["translations"]["Turn 1"] == "Runde 1"
    assert client.call("view", session=2, language="fr")["translations"]["Turn 1"] == "Tour 1"
    assert client.call("configure", session=2, language="en")["translations"] == {}
    contract_of("harbour").check_talk(client.talk)


def test_a_wrong_language_opens_no_session(connect):
    client = connect()
    assert "A language is such as" in client.error("new", language="../de")
    assert client.call("new")["session"] == 1
