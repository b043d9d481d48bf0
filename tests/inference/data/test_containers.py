"""The same numbers give the same answer in every container, layout and type."""

import datetime

import dask.array as da
import numpy as np
import pandas as pd
import polars as pl
import pytest
import xarray as xr
from hypothesis import given
from hypothesis import strategies as st

import entroseries as es

X = np.random.default_rng(0).integers(0, 100, size=(30, 3))
Y = X[:, :2] + np.random.default_rng(1).integers(0, 100, size=(30, 2))


def read_only(a):
    a = a.astype(float)
    a.flags.writeable = False
    return a


CONTAINERS = {
    "list": np.ndarray.tolist,
    "tuples": lambda a: tuple(map(tuple, a)),
    "list of rows": list,
    "uint8": lambda a: a.astype(np.uint8),
    "float32": lambda a: a.astype(np.float32),
    "long double": lambda a: a.astype(np.longdouble),
    "big-endian": lambda a: a.astype(">f8"),
    "objects": lambda a: a.astype(object),
    "Fortran order": np.asfortranarray,
    "strided": lambda a: np.repeat(a, 2, axis=0)[::2],
    "read-only": read_only,
    "nothing masked": np.ma.array,
    "DataFrame": pd.DataFrame,
    "nullable": lambda a: pd.DataFrame(a).astype("Int64"),
    "mixed types": lambda a: pd.DataFrame(a).astype({0: "float32", 1: object}),
    "repeated names": lambda a: pd.DataFrame(a, columns=["a"] * a.shape[1]),
    "Polars": lambda a: pl.DataFrame(a, orient="row"),
    "xarray": xr.DataArray,
    "lazy xarray": lambda a: xr.DataArray(a).chunk(7),
    "sparse": lambda a: pd.DataFrame(a).astype(pd.SparseDtype(float, 0.0)),
}


@pytest.mark.parametrize("wrap", CONTAINERS.values(), ids=CONTAINERS)
def test_containers_agree_and_are_left_unchanged(wrap):
    x, y = wrap(X), wrap(Y)
    assert es.mutual_information(x, y).value == pytest.approx(es.mutual_information(X, Y).value, rel=1e-12)
    assert es.entropy(x, mean=50).value == pytest.approx(es.entropy(X, mean=50).value, rel=1e-12)
    assert (np.asarray(x) == X).all()


def test_a_vector_is_one_variable():
    expected = es.mutual_information(X[:, :1], Y).value
    for x in (X[:, 0], list(X[:, 0]), pd.Series(X[:, 0], name="a")):
        assert es.mutual_information(x, Y).value == pytest.approx(expected)
        assert es.mutual_information(x, Y.T, axis=-1).value == pytest.approx(expected)


@given(st.integers(0, 3), st.booleans())
def test_axis_names_the_samples_and_the_last_other_axis_holds_the_variables(axis, negative):
    x = np.random.default_rng(2).normal(size=(2, 4, 25, 3))
    moved = np.moveaxis(x, 2, axis)
    np.testing.assert_allclose(es.entropy(moved, axis=axis - 4 * negative).value, es.entropy(x).value)


def test_batches_broadcast():
    rng = np.random.default_rng(3)
    x, y, z = rng.normal(size=(3, 1, 20, 2)), rng.normal(size=(4, 20, 1)), rng.normal(size=20)
    expected = [[es.mutual_information(a[0], b, z).value for b in y] for a in x]
    np.testing.assert_allclose(es.mutual_information(x, y, z).value, expected, atol=1e-13)


def test_an_empty_batch_gives_empty_fields():
    result = es.multiinformation(np.empty((0, 20, 3)))
    assert result.value.shape == result.pvalue.shape == result.confidence_interval().low.shape == (0,)


@pytest.mark.parametrize("wrap", [lambda series: series, xr.DataArray], ids=["pandas", "xarray"])
def test_row_labels_that_differ_are_refused(wrap):
    x, y = pd.Series(X[:, 0]), pd.Series(Y[:, 0])
    assert es.mutual_information(wrap(x), wrap(y)).value == es.mutual_information(X[:, 0], Y[:, 0]).value
    with pytest.raises(ValueError, match="same row labels in different orders"):
        es.mutual_information(wrap(x), wrap(y.sort_values()))
    with pytest.raises(ValueError, match=r"different row labels.*to_numpy"):
        es.mutual_information(wrap(x[1:]), wrap(y[:-1]))


def test_batch_axes_in_another_order_are_refused():
    x = xr.DataArray(np.random.default_rng(0).normal(size=(2, 2, 30, 1)), dims=["a", "b", "time", "v"])
    with pytest.raises(ValueError, match="batch axis is 'b' in x and 'a' in y"):
        es.mutual_information(x, x.transpose("b", "a", ...))


@pytest.mark.parametrize("dtype", [int, float])
def test_masks_survive_dask_and_broadcasting(dtype):
    x = np.ma.array(X.astype(dtype), mask=np.arange(X.size).reshape(X.shape) == 50)
    x.data[x.mask] = -9999
    expected = es.mutual_information(x, [Y, Y[::-1]], nan_policy="omit")
    assert expected.sample_size.tolist() == [29, 29]

    class Variable:  # as netCDF's, which gives a masked array when asked for an array
        def __array__(self, dtype=None, copy=None):
            return x

    for same in (da.from_array(x, chunks=(8, 2)), Variable()):
        assert es.mutual_information(same, [Y, Y[::-1]], nan_policy="omit").value == pytest.approx(
            expected.value
        )


@pytest.mark.parametrize("frame", [pd.DataFrame, pl.DataFrame])
def test_each_column_of_a_frame_keeps_its_type(frame):
    x = np.random.default_rng(0).normal(size=50)
    with pytest.raises(ValueError, match="column 'b' of x repeats"):
        es.entropy(frame({"a": x, "b": (3 * x).astype("float32")}))
    days = [datetime.datetime(2000, 1, 1) + datetime.timedelta(day) for day in range(50)]
    for other in (days, x.astype(str).tolist()):
        with pytest.raises(ValueError, match="column 'b' of x"):
            es.entropy(frame({"a": x, "b": other}))


def test_na_in_a_list_is_missing():
    assert es.entropy([*X[:, 0], pd.NA], nan_policy="omit").value == pytest.approx(es.entropy(X[:, 0]).value)


def test_a_known_mean_follows_its_labels():
    frame, mean = pd.DataFrame(X, columns=["a", "b", "c"]), pd.Series({"c": 60, "a": 40, "b": 50})
    assert es.entropy(frame, mean=mean).value == pytest.approx(es.entropy(X, mean=[40, 50, 60]).value)


@pytest.mark.parametrize(
    ("x", "options", "message"),
    [
        (3.0, {}, "single value"),
        (None, {}, "single value None"),
        ("abc", {}, "single value"),
        (["1", "2", "4"], {}, "real numbers"),
        ([[1, 2], [3]], {}, "rectangular"),
        ({"a": [1, 2, 4]}, {}, "dict"),
        (X * 1j, {}, "imaginary"),
        (np.arange(5).astype("datetime64[D]"), {}, "datetime64"),
        (pd.DataFrame({"a": [1, 2, 4], "who": list("xyz")}), {}, "column 'who' of x"),
        (np.empty((5, 0)), {}, "no columns"),
        ([], {}, "N = 0"),
        (X, {"axis": 2}, "axis=2"),
        (X[:, 0], {"axis": 1}, "axis=1"),
        (X, {"nan_policy": "drop"}, "nan_policy='drop'.*'omit'"),
        (X, {"on_invalid": True}, "on_invalid=True"),
        (X, {"base": 1}, "base=1"),
        (X, {"base": "bits"}, "2 for bits"),
        (X, {"method": "knn"}, "method='knn'"),
        (X, {"order": 2}, "edgeworth"),
        (X, {"mean": [1, 2]}, "3 columns"),
        (X, {"mean": np.nan}, "not finite"),
        (X, {"mean": True}, "mean=True"),
        (X, {"mean": 0, "method": "edgeworth"}, "leave it out"),
    ],
)
def test_bad_arguments_are_named(x, options, message):
    with pytest.raises(ValueError, match=message):
        es.entropy(x, **options)


def test_arguments_that_do_not_pair_up_are_refused():
    with pytest.raises(ValueError, match="x has 30 and y has 29"):
        es.mutual_information(X, Y[1:])
    with pytest.raises(ValueError, match=r"\(2,\) of x and \(3,\) of y"):
        es.mutual_information([X] * 2, [Y] * 3)


@pytest.mark.parametrize("wrap", [np.asarray, pd.Series])
def test_bins_are_labels(wrap):
    x = np.random.default_rng(0).normal(size=200)
    assert es.entropy(pd.cut(wrap(x), 4)).value == pytest.approx(es.entropy(pd.cut(x, 4, labels=False)).value)


def test_a_lazy_frame_is_refused():
    with pytest.raises(ValueError, match="collect it"):
        es.entropy(pl.LazyFrame({"a": [1.0, 2.0, 4.0]}))
