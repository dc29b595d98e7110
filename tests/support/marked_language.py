"""A made-up language that has every text, and puts each between marks."""

import gettext

from eventcore.languages import Translator


class Marking(gettext.NullTranslations):
    """Translates "{a} pays" as "<{a} pays>". It has no forms."""

    def gettext(self, message):
        return message if "\x04" in message else f"<{message}>"

    def ngettext(self, msgid1, msgid2, n):
        return self.gettext(msgid1)


def marking(game):
    return Translator("marked", [Marking()], game)
