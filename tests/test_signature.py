import pytest
from signature import SIGNATURES, signature


@pytest.mark.parametrize("name", SIGNATURES)
def test_the_signature(name):
    assert signature(name) == SIGNATURES[name]
