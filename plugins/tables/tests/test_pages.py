"""What surrounds and interrupts the tables of a page."""

import pytest

import eventcore as ec

TABLE = "|d2|Result|\n|-|-|\n|1|A|\n|2|B|\n"


def test_a_list_goes_on_after_a_paragraph(read):
    page = "# Road (d4)\n1. A\n2. B\n\nAn aside.\n\n3. C\n4. D\n\n^road\n"
    found = read({"t.md": page, "u.csv": "d1,Result\n1,[[t#^road]]"})
    assert found.tables == {"road": "1d4 | 1 A | 2 B | 3 C | 4 D", "u": "1d1 | 1 >road"}


def test_a_list_that_starts_again_is_another(read):
    assert len(read("Roll d2.\n1. A\n2. B\n\nRoll d2.\n1. C\n2. D", "t.md").tables) == 2


@pytest.mark.parametrize("end", ["%%", "\n%%"])
def test_a_table_in_a_comment_is_named_and_not_played(read, end):
    found = read(f"# Sea\n%% old\n\n{TABLE}{end}\n\n# Land\n{TABLE}", "t.md")
    assert list(found.tables) == ["land"]
    assert "'%% old'" in found.said


def test_a_list_of_percentages_keeps_them_but_counts_only_alone(read):
    page = "# Loot\n- 75% A\n- 25% B\n"
    assert read(page, "t.md").table() == "1d100 | 1-75 A | 76-100 B"
    assert list(read(f"{page}# Sea\n{TABLE}", "t.md").tables) == ["sea"]


def test_a_column_under_a_die_must_hold_numbers(read):
    page = TABLE.replace("|1|", "|a|").replace("|2|", "|b|")
    with pytest.raises(ec.InputError, match="row 2: the column d2 should hold numbers"):
        read(page, "t.md")
    assert read(page, "t.md", mistakes="allow").table() == "1d2 | 1 a: A | 2 b: B"


def test_a_wiki_has_pictures_for_words_and_hidden_keys_for_sorting(read):
    rows = '<tr><td><span style="display:none">01</span>1<td><img alt=A><tr><td><img alt=2><td>B'
    assert read(f"<table><tr><th>d2<th>Result{rows}</table>", "t.html").table() == "1d2 | 1 A | 2 B"


@pytest.mark.parametrize(("header", "first", "second"), [("Weight", 3, 1), ("d4", "1-3", 4)])
def test_a_row_that_is_merged_over_two_lines_counts_once(read, header, first, second):
    page = (
        f"<table><tr><th>{header}<th>Event<th>Effect<tr><td rowspan=2>{first}<td rowspan=2>A<td>x"
        f"<tr><td>y<tr><td>{second}<td>B<td>z</table>"
    )
    assert read(page, "t.html").table() == "1d4 | 1-3 A: x\ny | 4 B: z"


def test_a_list_is_rolled_with_advantage(read):
    found = read("Roll a d4 with advantage.\n\n1. A\n2. B\n3. C\n4. D", "t.md")
    assert (found.table(), found.said) == ("2d4kh1 | 1 A | 2 B | 3 C | 4 D", "")


@pytest.mark.parametrize("loose", ["</tr>2 Fog", "2 Fog</tr>", "</tr><p>2 Fog</p>"])
def test_text_between_the_cells_of_a_table_is_named(read, loose):
    found = read(
        f"<table><tr><th>Weight<th>Event<tr><td>3<td>A</td>{loose}<tr><td>1<td>B", "t.html"
    )
    assert found.table() == "1d4 | 1-3 A | 4 B"
    assert "'2 Fog'" in found.said
