import pytest
from click.testing import CliRunner

from entroseries.cli.app import app
from entroseries.compiler.check import InaccurateCode
from entroseries.derive.fitting import ends

FORMULA = ["-ln(1 - x) - a x", "--domain", "0 <= x < 1/2", "--set", "a=1", "--name", "excess"]


def emit(*arguments):
    return CliRunner().invoke(app, ["emit", *map(str, arguments)], catch_exceptions=False)


def test_files_are_the_same_on_every_run_and_staleness_is_found(tmp_path):
    out, plot = tmp_path / "excess.c", tmp_path / "errors.svg"
    options = [*FORMULA, "--target", "c", "--out", out, "--plot", plot]
    assert emit(*options, "--check").exit_code == 1
    report = emit(*options).output
    assert "e-16 at worst" in report
    assert "plain formula:  " in report
    first = out.read_bytes(), plot.read_bytes()
    assert b"Domain: 0 <= x, x < 1/2" in first[0]
    assert emit(*options, "--check").exit_code == 0
    out.write_bytes(first[0] + b"\n")
    assert emit(*options, "--check").exit_code == 1
    emit(*options)
    assert (out.read_bytes(), plot.read_bytes()) == first
    assert set(tmp_path.iterdir()) == {out, plot}


@pytest.mark.parametrize("option", ["--out", "--plot"])
def test_a_foreign_file_is_kept(tmp_path, option):
    (tmp_path / "mine.png").write_text("mine")
    with pytest.raises(ValueError, match="was not written by"):
        emit(*FORMULA, option, tmp_path / "mine.png")
    assert (tmp_path / "mine.png").read_text() == "mine"


def test_nothing_is_written_after_a_miss(tmp_path, monkeypatch):
    steps = ends.series_steps
    monkeypatch.setattr(ends, "series_steps", lambda terms, side: steps(terms[:2], side))
    with pytest.raises(InaccurateCode):
        emit(*FORMULA, "--out", tmp_path / "excess.py", "--plot", tmp_path / "errors.png")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--target", "c"], "needs a formula"),
        (["x", "--target", "rust"], "target must be one of c, jax, numba, numpy"),
        (["a b", "--target", "c"], "takes one argument"),
        (["x", "--order", "3"], "no order"),
        (["x", "--check"], "needs the file"),
        (["x", "--plot", "errors.txt"], "--plot takes"),
    ],
)
def test_options_that_do_not_fit_are_refused(arguments, message):
    with pytest.raises(ValueError, match=message):
        emit(*arguments)
