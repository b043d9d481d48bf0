import json
import subprocess
import sys
from functools import cache

import pytest

from entroseries.cli import main
from entroseries.derive.emit import package


@pytest.fixture
def run(capsys, monkeypatch):
    def call(*arguments):
        monkeypatch.setattr(sys, "argv", ["entroseries", *arguments])
        with pytest.raises(SystemExit) as stop:
            main()
        return (stop.value.code, *capsys.readouterr())

    return call


def test_list_names_the_quantities(run):
    status, out, _ = run("list")
    assert status == 0
    assert {"skewness", "posterior_multiinformation_bias", "negentropy"} <= set(out.split())


@pytest.mark.parametrize("blocks", ["1,2,3", "(1, 2, 3)", "[1,2,3]", "1, 2, 3,"])
def test_blocks_as_people_type_them(run, blocks):
    assert (
        "71/(4*nu^2)"
        in run("derive", "multiinformation_bias", "--order", "2", "--set", f"blocks={blocks}")[1]
    )


def test_formats(run):
    call = ["derive", "cumulant", "--order", "1", "--set", "n=2", "--set", "D=3", "--format"]
    assert run(*call, "text")[1] == "6/nu\n+ o(nu^-1)\n"
    assert run(*call, "latex")[1].startswith(r"\frac{6}{\nu}")
    assert json.loads(run(*call, "json")[1])["terms"] == [{"power": "1", "coefficient": "6"}]
    namespace = {}
    exec(run(*call, "python")[1], namespace)
    assert namespace["cumulant"](12) == 0.5


def test_a_large_shift_is_no_large_argument(run):
    out = run("derive", "loggamma(a+b)-loggamma(a)", "--variable", "a", "--set", "b=12000", "--order", "1")[1]
    assert out.splitlines() == ["12000*log(a)", f"+ {12000 * 11999 // 2}/a", "+ o(a^-1)"]


def test_an_expression_with_its_symbols_set(run):
    out = run("derive", "1/(a x + 1)", "--order", "2", "--set", "a=2", "--set", "x=1", "--variable", "x")[1]
    assert out.splitlines() == [
        "1/(2*x)",
        "- 1/(4*x^2)",
        "+ o(x^-2)",
        "at x = 1: 0.25000000000000000",
        "exact value: 0.33333333333333333",
    ]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("derive skewnes --order 2", "did you mean 'skewness'"),
        ("derive entropy-bias --order 2", "did you mean 'entropy_bias'"),
        ("derive skewness --order -1", "whole number"),
        ("derive kl --tensor --format c", "tensor terms have no c form"),
        ("derive skewness --order two", "Invalid value for '--order'"),
        ("derive skewness --order 100000", "past the limit of 500"),
        ("derive multiinformation_bias --order 2 --set blocks=1,0", "each size in blocks"),
        ("derive skewness --order 2 --set D=5 --set nu=3", "needs nu > 4"),
        ("derive skewness --set D=5 --set N=4", "needs N - 1 > 4"),
        ("derive mutual_information_variance --set D1=3 --set D2=3 --set nu=2", "needs nu > 5"),
        ("derive skewness --set self=1", "no symbol 'self'"),
        ("derive psi(N(1-p)) --domain p>1", "oscillates through zero"),
        ("derive psi(N*p) --domain p<1 --set p=2", "the domain says p < 1"),
        ("verify 1/x=O(x^oo)", "exponent must be finite"),
        ("derive skewness --order 2 --set nu=-3", "positive number"),
        ("derive skewness --order 2 --set D=2.5", "whole number"),
        ("derive skewness --order 2 --set D", "NAME=VALUE"),
        ("derive skewness --order 2 --set q=1", "no symbol 'q'"),
        ("derive a/x --order 2", "--variable"),
        ("derive tan(x)/x --order 2", "cannot expand tan(x)"),
        ("emit --order 101", "past the limit of 100"),
        ("check --out nowhere", "holds no emitted package"),
    ],
)
def test_bad_input_gets_one_message(run, arguments, message):
    status, out, error = run(*arguments.split())
    assert (status, out) == (2, "")
    assert message in error


def test_derive_emit_check_and_import_at_order_20(run, tmp_path, monkeypatch):
    # Each of the three commands asks for the same sources. The emitter's own tests derive them afresh.
    sources = cache(package.sources)
    monkeypatch.setattr(package, "sources", lambda order, _: sources(order))
    out = tmp_path / "mine"
    assert "nu^(39/2)" in run("derive", "skewness", "--order", "20")[1]
    assert run("emit", "--order", "20", "--out", str(out))[0] == 0
    status, table, _ = run("check", "--out", str(out))
    assert status == 0, table
    assert "order 20.500" in table
    script = (
        "import sys; sys.modules.update(dict.fromkeys(['entroseries', 'scipy', 'sympy', 'mpmath', 'flint']));"
        "import mine; [getattr(mine, name) for name in mine.__all__];"
        "print(abs(mine.skewness(5, 40, order=20) / mine.skewness(5, 40) - 1))"
    )
    assert float(subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path)) < 1e-15
    (out / "sampling.py").unlink()
    status, table, _ = run("check", "--out", str(out))
    assert (status, "missing" in table) == (1, True)


@pytest.mark.parametrize(
    ("settings", "last_line"),
    [("blocks=p,q p=1 q=2", "exact value: 0.125"), ("D=3 e2=2 e3=0", "at nu = 10: 0.12")],
)
def test_a_value_with_the_symbols_set(run, settings, last_line):
    options = [f"--set={setting}" for setting in [*settings.split(), "nu=10"]]
    assert run("derive", "multiinformation_bias", *options)[1].splitlines()[-1].startswith(last_line)


def test_a_failed_check_exits_with_1(run, monkeypatch):
    from entroseries.verify import checks

    monkeypatch.setattr(
        checks, "all_checks", lambda _: [lambda: checks.Outcome("q", "series", "3", "2", False)]
    )
    status, table, _ = run("check")
    assert status == 1
    assert "0 passed, 1 failed" in table


@pytest.mark.parametrize(
    ("text", "b", "exact"),
    [("loggamma(a+b)-loggamma(a)", "12000", 414465.31673900), ("ln(beta(a,b))", "1e6", -21723271.826263)],
)
def test_large_settings(run, text, b, exact):
    out = run("derive", text, "--variable", "a", "--set", f"b={b}", "--set", "a=1e15")[1]
    values = [float(line.split(": ")[1]) for line in out.splitlines()[-2:]]
    assert values == pytest.approx([exact] * 2, rel=1e-13)
