from pathlib import Path

import pytest

from cardcore.errors import SolitaireError
from cardcore.weights import files
from cardcore.weights.files import Array, Weights, load, read, write

SAMPLE = Path(__file__).with_name("version_1.weights")
CONTENT = Weights(
    "python tools/example.py",
    ("one", "two"),
    {"positions": 170, "names": ["a\n\nb"]},
    {
        "inputs": Array.of([1, -2, 2570, 32767, -32768, 0], (2, 3)),
        "bytes": Array.of([-128, 127, 10], (3,), "int8"),
        "bias": Array.of([-(2**31)], (1,), "int32"),
    },
)


def test_version_1_is_read_and_written_byte_for_byte(tmp_path):
    assert read(SAMPLE) == CONTENT
    assert read(SAMPLE).arrays["inputs"].rows() == [[1, -2, 2570], [32767, -32768, 0]]
    write(tmp_path / "new.weights", CONTENT)
    assert (tmp_path / "new.weights").read_bytes() == SAMPLE.read_bytes()
    assert b"\n\n\x01\x00\xfe\xff" in SAMPLE.read_bytes()


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (b"cardcore", b"hardcore", "not a weights file"),
        (b"weights 1", b"weights 2", "not in version 1"),
        (b"\xfe\xff", b"\xfd\xff", "checksum"),
        (b"[2, 3]", b"[2, 2]", "shapes"),
        (b"int8", b"real", "damaged"),
        (b'"settings"', b"settings", "damaged"),
    ],
)
def test_a_damaged_file_is_refused(tmp_path, old, new, message):
    path = tmp_path / "damaged.weights"
    path.write_bytes(SAMPLE.read_bytes().replace(old, new))
    with pytest.raises(SolitaireError, match=message):
        read(path)


def test_values_must_fit_their_type_and_shape():
    with pytest.raises(OverflowError):
        Array.of([128], (1,), "int8")
    with pytest.raises(ValueError, match="do not fill"):
        Array.of([1, 2, 3], (2, 2))


def test_weights_for_other_features_are_refused(monkeypatch):
    monkeypatch.setattr(files, "path_of", lambda name: SAMPLE)
    assert load("sample", ("one", "two")) == CONTENT
    with pytest.raises(SolitaireError, match=r"other features: run `python tools/example\.py`"):
        load("sample", ("two", "one"))
