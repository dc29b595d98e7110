"""The tools of translators: finding a plugin's texts, and keeping its catalogues."""
