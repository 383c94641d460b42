import json
from typing import NamedTuple

import pytest

from tutee.cli import main


class Result(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def lines(self):
        return [json.loads(line) for line in self.out.splitlines()]


@pytest.fixture
def tutee(capfd):
    return lambda *arguments: Result(main(list(map(str, arguments))), *capfd.readouterr())
