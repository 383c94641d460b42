import time

import numpy as np  # noqa: F401

from tests.studio.rig import until
from tutee.learning.parallel import mapped, one_blas_thread


def threads():
    return {pool["num_threads"] for pool in one_blas_thread._pools.info()}


def test_blas_has_one_thread_for_every_worker_and_gets_the_others_back():
    until(lambda: not one_blas_thread._held)
    before = threads()

    @one_blas_thread
    def work(number):
        time.sleep(0.001 * (number % 3))
        return number, threads()

    for _ in range(3):
        assert list(mapped(work, range(30))) == [(number, {1}) for number in range(30)]
        assert work(0) == (0, {1})
    until(lambda: threads() == before)
