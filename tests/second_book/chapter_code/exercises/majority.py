from itertools import product


def majority(bits, copies):
    """The message, from a list that repeats each of its bits."""
    groups = (bits[start : start + copies] for start in range(0, len(bits), copies))
    return [int(2 * sum(group) > copies) for group in groups]


def check(answer):
    yield "No noise"
    got = answer([1, 1, 1, 0, 0, 0], 3)
    assert got == [1, 0], f"Expected [1, 0], but got {got!r}."
    for copies in (3, 5):
        yield f"Every pattern of {copies} copies"
        for bits in product((0, 1), repeat=copies):
            got, wanted = answer(list(bits), copies), [sorted(bits)[copies // 2]]
            assert got == wanted, f"{list(bits)} should give {wanted}, not {got!r}."
