import pytest


def slow_but(quick, values):
    """Parameters for a test, of which all but the quick ones are marked as slow."""
    return [value if value in quick else pytest.param(value, marks=pytest.mark.slow) for value in values]
