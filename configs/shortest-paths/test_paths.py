"""`distance(roads, start, goal)` is the length of the shortest way, or None if there is none."""

from paths import distance  # type: ignore

ROADS = {"a": {"b": 1, "c": 5}, "b": {"c": 2}, "c": {"a": 1}, "d": {}}


def test_the_way_to_the_start_is_empty() -> None:
    assert distance(ROADS, "a", "a") == 0


def test_one_road() -> None:
    assert distance(ROADS, "a", "b") == 1


def test_two_short_roads_beat_a_long_one() -> None:
    assert distance(ROADS, "a", "c") == 3


def test_no_way() -> None:
    assert distance(ROADS, "a", "d") is None
