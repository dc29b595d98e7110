"""The result of `verify`."""

from collections.abc import Mapping

import attrs

from eventcore.records import Ruling as RulingRecord
from eventcore.records import Word


@attrs.frozen
class Proof:
    """What `verify` has found to be right.

    Attributes:
        commitment: The fingerprint of the seed.
        seed: The seed.
        records: The number of records, all with intact seals.
        words: The players' words in the key of the dice.
        proved: For each kind of record, how many outcomes the seed gives.
        unproved: The same for outcomes that were fixed, physical or from a host's dice.
        rerolled: The index of each roll that passed over a total. Only the rules can justify that.
        rulings: The record of each ruling, by its index in the log.
        only_sealed: In words, what a seal covers although nothing proves it.
        has_own_seal: False for a save of version 1.0, where only the log is sealed.
        unchecked: In words, what the view holds beside its English, and nothing vouches for.
    """

    commitment: str
    seed: str
    records: int
    words: tuple[Word, ...]
    proved: Mapping[str, int]
    unproved: Mapping[str, int]
    rerolled: tuple[int, ...]
    rulings: Mapping[int, RulingRecord]
    only_sealed: tuple[str, ...]
    has_own_seal: bool
    unchecked: tuple[str, ...] = ()
