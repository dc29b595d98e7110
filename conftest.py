"""No test may depend on the language of the machine that runs it."""

import os

os.environ["LANGUAGE"] = "en"
os.environ.pop("EVENTCORE_TRANSLATIONS", None)
