import pytest
from hypothesis import given
from hypothesis import strategies as st

from yuba.workspace.snapshots.merge import merge


@pytest.mark.parametrize(
    ("base", "one", "other", "merged"),
    [
        (b"a\nb\n", b"A\nb\n", b"a\nB\n", b"A\nB\n"),
        (b"a\r\nb\r\n", b"a\r\nb\r\nc\r\n", b"a\r\n", b"a\r\nc\r\n"),
        (b"a\nb\n", b"A\nb\n", b"A\nb\nc\n", b"A\nb\nc\n"),
        (b"a\n", b"x\n", b"y\n", None),
        (b"a\n", b"a\nx\n", b"a\ny\n", None),
        (b"a\nb\nc\n", b"a\nb\nx\nc\n", b"a\n", None),
        (b"a\nb\n", b"a\nb\nc\n", b"a\nb", None),
        (b"\0\na\nb\n", b"\0\nA\nb\n", b"\0\na\nB\n", None),
    ],
)
def test_changes_to_different_lines_are_merged(base, one, other, merged):
    assert merge(base, one, other) == merge(base, other, one) == merged


@given(st.lists(st.tuples(st.sampled_from([0, 1, 2]), st.integers(0, 3)), max_size=12))
def test_both_sides_changes_survive(places):
    def text(*sides):
        return "".join(
            f"fixed {place}\n"
            + ("".join(f"new {place} {n}\n" for n in range(count)) if side in sides else f"old {place}\n")
            for place, (side, count) in enumerate(places)
        ).encode()

    assert merge(text(), text(1), text(2)) == text(1, 2)
