from surface import pinned, surface


def test_what_programs_rely_on_is_as_it_was():
    now, promised = surface(), pinned()
    given = {line.partition("=")[0] for line in now}  # an argument that has gained a default can still be given
    assert sorted(promised - now - given) == [], "programs may rely on these, so they must stay"
    assert sorted(now - promised) == [], "these can never be taken back: if they are meant, run tests/surface.py"
