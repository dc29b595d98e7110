import eventcore as ec


def test_a_player_can_fork_while_the_setup_of_a_new_deck_waits(plugin):
    def setup(ctx):
        ctx.deck("new").deal("Bo")
        ctx.confirm("Ada", "Ready?")

    def release(*decks):
        return plugin(ec.GameInfo("toy", players=["Ada", "Bo"]), decks=[old, *decks])

    cards = {ec.Text(it, id=it): 1 for it in "abc"}
    old = ec.Deck("old", cards, setup=lambda ctx: ctx.deck("old").deal("Bo"))
    new = ec.Deck("new", cards, setup=setup, backs=lambda *_: ["x", "x", "y"])
    session = ec.Session(ec.load_game(plugins=[release()]), seed=1)
    session.proceed()
    session = ec.Session.loads(session.dumps(), plugins=[release(new)])
    session.proceed()
    assert session.pending[0].prompt == "Ready?"

    forks = [session.fork(as_player="Ada", seed=seed) for seed in range(20)]
    assert all(fork.view("Ada") == session.view("Ada") for fork in forks)
    assert {fork.view("Bo").decks["old"].hands["Bo"] for fork in forks} == {("a",), ("b",), ("c",)}
