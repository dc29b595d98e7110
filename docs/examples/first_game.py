import eventcore

session = eventcore.Session(eventcore.load_game("eia"), seed=7)
for _ in range(12):
    session.play_turn()
    while session.pending:  # Somebody must choose. Take the first option.
        decision = session.pending[0]
        session.answer(decision.id, decision.options[0])
for record in session.log:
    print(record.text)
