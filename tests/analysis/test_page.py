import base64
from html.parser import HTMLParser
from xml.etree import ElementTree

import pytest

import eventcore as ec
from eventcore.analysis import simulate

SVG = "data:image/svg+xml;base64,"


class Page(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.tags, self.texts, self.sources = set(), [], []
        self.feed(text)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.sources += [value for name, value in attributes if name in ("src", "href")]

    def handle_data(self, data):
        self.texts.append(data)

    @property
    def plots(self):
        return [ElementTree.fromstring(base64.b64decode(it[len(SVG) :])) for it in self.sources]


def test_a_page_holds_its_plots_and_the_reports_figures(port):
    report = simulate(port, runs=30, seed=1)
    page = Page(report.to_html())
    assert [it[: len(SVG)] for it in page.sources] == [SVG, SVG]
    assert str(report.gains["Bo", "coins"].net) in page.texts
    assert str(report.events["auction"].first_turn) in page.texts
    balances, frequencies = ({*plot.itertext()} for plot in page.plots)
    assert {"Ada", "Bo", "Cy"} <= balances
    assert {"Windfall", "Busy day"} <= frequencies


@pytest.mark.filterwarnings("error")
def test_a_plugins_text_stays_text(hostile):
    text = simulate(ec.load_game(plugins=[hostile]), runs=1, turns=500, seed=1).to_html()
    page = Page(text)
    assert "script" not in page.tags
    assert "\x1b" not in text
    assert '$\\bad$ </title></text><script>alert("x")</script> [red] [2J & 龍' in page.texts
    for plot in page.plots:
        assert not [it for it in plot.iter() if it.tag.endswith("script")]
        assert any(it.startswith("$\\bad$ </title></text><script>") for it in plot.itertext())
