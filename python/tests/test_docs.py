import pathlib
import re

ROOT = pathlib.Path(__file__).parents[2]


def test_the_examples_run(script):
    examples = re.findall(r"```python\n(.*?)```", (ROOT / "docs/python.md").read_text(encoding="utf-8"), re.DOTALL)
    assert examples
    script("import matplotlib; matplotlib.use('agg'); import logging; logging.disable()\n" + "\n".join(examples))
