import pathlib
import re

import pytest

ROOT = pathlib.Path(__file__).parents[2]


@pytest.mark.parametrize("page", ["docs/python.md"])
def test_the_examples_run(page, script):
    examples = re.findall(r"```python\n(.*?)```", (ROOT / page).read_text(encoding="utf-8"), re.DOTALL)
    assert examples
    script("import matplotlib; matplotlib.use('agg'); import logging; logging.disable()\n" + "\n".join(examples))
