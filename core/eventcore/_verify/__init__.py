"""Checking a save against its seed and its seals. The checks are imported on first use."""

from collections.abc import Iterable

from eventcore._verify.proof import Proof


def verify(
    save: str | bytes,
    *,
    commitment: str | None = None,
    view: object = None,
    allow_rulings: bool = False,
    plugins: Iterable[object] = (),
) -> Proof:
    """Recompute every outcome of a save from its seed, and check its seals and its state.

    Args:
        save: The text of a whole save.
        commitment: The one that was published. With it, every outcome must come from the seed.
        view: The JSON data of a view that a player got earlier. It must fit the save.
        allow_rulings: With `commitment`, accept rulings that fix or change the dice.
        plugins: Plugins that are not installed. Without the game's plugins, less is checked.

    Raises:
        SaveError: It names the first thing that is wrong.
    """
    from eventcore._verify.checking import check_save

    return check_save(save, commitment, view, allow_rulings, plugins)
