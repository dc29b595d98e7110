"""What a forger does after editing a save."""

from eventcore._engine.saving.seals import seal_of, seal_of_save


def reseal(data):
    """Give a whole save new seals."""
    seal = data["commitment"]
    for record in data["log"]:
        seal = record["seal"] = seal_of(seal, record)
    data["seal"] = seal
    data["save_seal"] = seal_of_save(data)
