import eventcore
from eventcore import forms

game = eventcore.load_game("eia")
gift = forms.family(game, eventcore.Signal).offered["money-given"]
data = {**gift.tag}
for field, typed in zip(gift.fields, ["france", "Spain", "10"], strict=True):
    print(f"{forms.in_words(field.name)}? ({field.form.hint})")
    data[field.name] = field.form.read(typed)
print(game.from_data(data, eventcore.Signal))
