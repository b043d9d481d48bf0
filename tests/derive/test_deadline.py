import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest

from entroseries.derive.deadline import result_within


def forever():
    while True:
        pass


def test_work_that_ends_gives_its_result():
    assert result_within(5, lambda: 7) == 7


def test_each_of_two_nested_limits_stops_its_own_work():
    assert result_within(5, lambda: [result_within(0.02, forever)]) == [None]
    assert result_within(0.02, lambda: [result_within(5, forever)]) is None


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere the clock is the process's")
def test_the_work_of_another_thread_does_not_count():
    with ThreadPoolExecutor() as pool:
        assert result_within(0.05, lambda: [pool.submit(result_within, 0.2, forever).result()]) == [None]


@pytest.mark.parametrize("afterwards", [lambda: 7, lambda: 1 / 0])
def test_work_that_swallows_the_exception_gives_no_result(afterwards):
    def work():
        with suppress(BaseException):
            forever()
        return afterwards()

    assert result_within(0.02, work) is None
