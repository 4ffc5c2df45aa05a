"""`lifeboard playlist`, and the items that it makes from what people type."""

import shlex

import pytest
from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st

from lifeboard_tools.cli import main
from lifeboard_tools.device.link import MAX_REQUEST, check_request
from lifeboard_tools.errors import LifeboardError
from lifeboard_tools.playlists import make_item


@pytest.mark.parametrize(
    ("typed", "line"),
    [
        (("Library", "R Pentomino", " 20 ", "", ""), "library r-pentomino 20 -"),
        (("soup", None, 30.0, "Day & Night", None), "soup - 30 B3678/S34678"),
        (("mode", "Life3D", 5, "10 21 10 21", ""), "mode life3d 5 10,21,10,21"),
        (("mode", "Rain.py", 5, "-", "a\u00a0 b\n"), "mode Rain.py 5 - A B"),
        (
            ("saved", "z", 9, None, "Zoë’s “Straße” – Łødz…"),
            "saved z 9 - ZOE'S 'STRASSE' - LODZ...",
        ),
        (("saved", "z", 9, None, "Vie\u0323\u0302t ½"), "saved z 9 - VIET 1/2"),
    ],
)
def test_values_are_taken_as_typed(typed, line):
    assert make_item(*typed).line() == line


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        (("film", "a", 5), "kind"),
        (("saved", "a 5 - B", 5), "name"),
        (("saved", "a", 5, "Life\rdelete a"), "rule"),
        (("mode", "lfie3d", 5, "5766"), "lfie3d"),
        (("soup", "", ""), "seconds"),
        (("soup", "", "1"), "seconds"),
        (("soup", "", "²"), "seconds"),
        (("soup", "", float("nan")), "seconds"),
        (("mode", "boids", 5, "Life"), "takes none"),
        (("soup", "", 5, None, "李明"), "cannot spell '李'"),
        (("soup", "", 5, None, "ß" * 21), "has 42 characters"),
    ],
)
def test_what_cannot_be_played_or_spelt_is_refused(typed, cause):
    with pytest.raises(LifeboardError, match=cause):
        make_item(*typed)


@pytest.mark.slow
@given(st.text(max_size=45))
def test_any_caption_is_refused_or_fits_a_request(caption):
    try:
        item = make_item("saved", "n" * 24, 86_400, "012345678/012345678/256", caption)
    except LifeboardError as error:
        assert str(error).startswith("caption: ")
    else:
        check_request(line := f"item {item.line()}")
        assert len(line) <= MAX_REQUEST


def test_items_are_added_moved_removed_and_cleared(panel):
    assert panel.output("playlist") == ""
    panel.output("send", "block", "--save", "--name", "Zoë")
    panel.output("playlist", "add", "Glider", "--seconds", 20, "--caption", "Ça vole!")
    panel.output("playlist", "add", "soup", "--rule", "HighLife")
    panel.output("playlist", "add", "boids")
    assert panel.output("playlist", "add", "Zoë", "--at", 1).splitlines() == [
        "1. Zoë (saved), 60 s",
        '2. glider, 20 s, "CA VOLE!"',
        "3. soup, 60 s, rule B36/S23",
        "4. boids (mode), 60 s",
    ]
    panel.output("playlist", "move", 2, 4)
    panel.output("playlist", "remove", 1, 3)
    assert panel.ask("playlist").lines == ["soup - 60 B36/S23", "library glider 20 - CA VOLE!"]
    assert panel.output("playlist", "order", "shuffled").endswith("The order is shuffled.\n")
    assert panel.ask("stored").values == {"playlist_order": "shuffled"}
    assert CliRunner().invoke(main, ["playlist", "clear", "--port", panel.url]).exit_code == 0
    assert panel.ask("playlist").lines == []


@pytest.mark.slow
def test_a_mistake_leaves_the_playlist_as_it_was(serve):
    panel = serve()
    panel.output("playlist", "add", "glider")
    for words, cause in [
        ("add gldier", "nothing called 'gldier'"),
        ("add glidr", "Did you mean glider?"),
        ("add 3d", "Did you mean life3d?"),
        ("remove 0", "no place 0. Give a number from 1 to 1"),
        ("add block --at 0", "no place 0"),
        ("add gosper-gun", "Item 2, gosper-gun: "),
        ("add rain.py", "Item 2, rain.py (mode): "),
        ("add block --at 3", "from 1 to 2"),
        ("add block --seconds 1m", "seconds"),
        ("add block --saved", "no saved pattern"),
        ("remove 1 2", "no place 2"),
        ("move 1 2", "no place 2"),
    ]:
        assert cause in panel.refusal("playlist", *words.split())
    assert panel.ask("playlist").lines == ["library glider 60 -"]


@pytest.mark.parametrize(
    ("words", "remedy"),
    [
        ("add glider --caption A small glider", "'small glider' was not expected. Put quotes"),
        ("add gosper gun", "Put quotes"),
        ("remove glider", "`lifeboard playlist` shows each item's"),
        ("move 1 last", "'last' is not a number"),
        ("add glider --at first", "'first' is not a number"),
        ("list", "type only: lifeboard playlist"),
        ("delete 1", "Choose from add, clear, move, order, remove."),
    ],
)
def test_a_guess_at_the_command_is_told_what_to_type(unplugged, words, remedy):
    assert remedy in unplugged.refusal("playlist", *words.split())


@pytest.mark.slow
@pytest.mark.parametrize(("stem", "name"), [("Our Logo", "our-logo"), ("glider", "glider")])
def test_the_advice_for_a_file_can_be_typed_as_it_stands(serve, tmp_path, stem, name):
    panel, file = serve(), tmp_path / f"{stem}.cells"
    file.write_text("OOO\n")
    for line in panel.refusal("playlist", "add", file).splitlines()[1:]:
        panel.output(*shlex.split(line)[1:])
    assert panel.ask("playlist").lines == [f"saved {name} 60 -"]


@pytest.mark.slow
def test_a_pattern_is_found_by_its_files_name_unless_it_has_a_title(serve):
    panel = serve()
    panel.ask("save our-logo 1x1 o!")
    panel.output("send", "block", "--save", "--name", "Ann Lee")
    assert panel.output("playlist", "add", "Our Logo") == "1. our-logo (saved), 60 s\n"
    assert "Did you mean Ann Lee?" in panel.refusal("playlist", "add", "Ann-Lee!")


def test_a_saved_pattern_that_the_library_hides_can_be_added(serve):
    panel = serve()
    panel.ask("save glider 1x1 o!")
    assert "add --saved glider" in panel.run("playlist", "add", "glider").stderr
    panel.output("playlist", "add", "glider", "--saved")
    assert panel.ask("playlist").lines == ["library glider 60 -", "saved glider 60 -"]


@pytest.mark.slow
def test_an_item_whose_pattern_is_deleted_is_named_and_can_be_removed(serve):
    panel = serve()
    panel.ask("save dot 1x1 o!")
    panel.output("playlist", "add", "dot")
    assert "playlist remove 1" in panel.run("patterns", "--delete", "dot").stderr
    assert "Item 1, dot (saved): " in panel.refusal("playlist", "add", "soup")
    panel.output("playlist", "remove", 1)
    assert panel.output("playlist", "add", "soup") == "1. soup, 60 s\n"


@pytest.mark.slow
def test_a_refusal_says_what_to_remove_by_the_numbers_that_are_listed(serve):
    panel = serve()
    panel.output("set", "edges=infinite")
    panel.ask("save dot 1x1 o!")
    for what in ("soup", "pulsar", "glider", "dot"):
        panel.output("playlist", "add", what)
    panel.output("set", "edges=torus")
    panel.ask("delete dot")
    listed = panel.output("playlist")
    assert "4. dot (saved), 60 s\n   It is passed over. dot: no such saved pattern." in listed
    for words, numbers in [("add block --at 1", "2 4"), ("move 4 1", "2 4"), ("remove 1", "1 2 4")]:
        refusal = panel.refusal("playlist", *words.split())
        assert "Item 2, pulsar: " in refusal and "Item 4, dot (saved): " in refusal
        assert refusal.strip().endswith(f"lifeboard playlist remove {numbers}")
    assert panel.output("playlist", "remove", 1, 2, 4) == "1. glider, 60 s\n"


@pytest.mark.slow
def test_status_names_the_item_that_is_playing(serve):
    panel = serve()
    panel.output("playlist", "add", "glider", "--seconds", 9000)
    panel.output("playlist", "add", "soup")
    with panel.paused():
        panel.sim.advance(500)
    assert "Playing     item 1 of 2, glider" in panel.output("status").splitlines()
