"""Which files are tests. lit pickles the format, so it cannot be defined in lit.cfg.py."""

from pathlib import Path
from typing import Any, Iterator

from lit.formats import ShTest


class SourceTreeTest(ShTest):  # type: ignore[misc]
    """In a folder that has a run.test, every other file is that test's input."""

    def getTestsForPath(self, suite: Any, path: tuple[str, ...], *configs: Any) -> Iterator[Any]:
        file = Path(suite.getSourcePath(path))
        owners = [folder / "run.test" for folder in file.parents[: len(path) - 1]]
        if all(owner == file or not owner.exists() for owner in owners):
            yield from super().getTestsForPath(suite, path, *configs)
