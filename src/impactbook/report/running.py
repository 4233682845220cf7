"""Run notebooks side by side, and stop at the first that fails or hangs."""

import asyncio
from collections.abc import Callable
from pathlib import Path

import joblib
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, CellTimeoutError, DeadKernelError
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_notebook

from impactbook.errors import ImpactbookError
from impactbook.progress import progress
from impactbook.report import sections
from impactbook.report.disk import tells_of_full_disk
from impactbook.report.escaping import uncoloured
from impactbook.report.kernels import Kernels
from impactbook.report.workspace import CHAPTER_VARIABLE
from impactbook.text import printable

MAX_KERNELS = 6
_LARGE_CORPUS = 10_000
# A warning goes into the book, so it must not name a path. A deprecation is no news to a reader.
_FIRST_CELL = """
import os, warnings
warnings.formatwarning = lambda message, category, *_: f"{{category.__name__}}: {{message}}\\n"
warnings.simplefilter("ignore", DeprecationWarning)
warnings.simplefilter("ignore", FutureWarning)
os.environ[{variable!r}] = {chapter!r}
del os, warnings
"""


def kernels_at_once(statements: int) -> int:
    """One more than the cores, as a kernel idles while it starts. Fewer save memory."""
    return min(joblib.cpu_count() + 1, MAX_KERNELS if statements < _LARGE_CORPUS else 2)


def run_notebooks(
    notebooks: dict[Path, NotebookNode], kernels: Kernels, at_once: int, seconds: int | None
) -> None:
    """Fill in the notebooks' outputs. `seconds` is the most that one cell may take."""
    # ZeroMQ needs a selector loop, which is not the default on Windows.
    with (
        progress("Running notebooks", len(notebooks)) as advance,
        asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner,
    ):
        runner.run(_run_all(notebooks, kernels, at_once, seconds, advance))


async def _run_all(
    notebooks: dict[Path, NotebookNode],
    kernels: Kernels,
    at_once: int,
    seconds: int | None,
    advance: Callable[[int], None],
) -> None:
    # The longest is taken first, so that no core is left with a slow notebook at the end.
    waiting = sorted(notebooks, key=lambda path: path.stat().st_size)

    async def work() -> None:
        while waiting:
            path = waiting.pop()
            async with kernels.fresh(path.parent) as client:
                client.timeout = seconds
                await _run(client, path, notebooks[path])
            advance(1)

    try:
        async with asyncio.TaskGroup() as tasks:
            for _ in range(at_once):
                tasks.create_task(work())
    except ExceptionGroup as failures:
        raise failures.exceptions[0] from None


async def _run(client: NotebookClient, path: Path, notebook: NotebookNode) -> None:
    """Cell by cell, because `async_execute` takes over the process's signal handlers."""
    client.nb, client.coalesce_streams = new_notebook(), True
    first = _FIRST_CELL.format(variable=CHAPTER_VARIABLE, chapter=f"{path.parent.name}/{path.stem}")
    client.nb.cells = cells = [new_code_cell(first), *notebook.cells]
    client.reset_execution_trackers()
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.outputs = []  # what was saved in a cell that is not run belongs to another corpus
    skipped = range(0)
    for number, cell in enumerate(cells):
        if number in skipped:
            continue
        try:
            await client.async_execute_cell(cell, number)
        except CellExecutionError as error:
            cause = printable(uncoloured(f"{error.ename}: {error.evalue}"), 400)
            if tells_of_full_disk(cause):
                cause = f"the disk that it writes to is full ({cause})"
            raise ImpactbookError(f"{path.name} failed in cell {number}: {cause}") from None
        except CellTimeoutError:
            raise ImpactbookError(
                f"{path.name} was stopped in cell {number} after {client.timeout} seconds. "
                "If it needs longer, set execute.timeout in _config.yml"
            ) from None
        except DeadKernelError:
            task = asyncio.current_task()
            if task and task.cancelling():  # nbclient reports a cancellation as a death
                raise asyncio.CancelledError from None
            raise ImpactbookError(f"{path.name} failed: its kernel died in cell {number}") from None
        if sections.skips(cell):
            skipped = sections.skipped_after(cells, number)
