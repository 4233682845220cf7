"""Run notebooks side by side, in one kernel of this interpreter for each core.

A kernel takes as long to import the libraries as a notebook takes to run, so it serves several
in turn and forgets all their variables in between.
"""

import asyncio
import subprocess
import sys
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from pathlib import Path

import joblib
from jupyter_client.kernelspec import KernelSpec, KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, DeadKernelError
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_notebook

from impactbook.errors import ImpactbookError
from impactbook.progress import progress
from impactbook.report.markup import one_line, uncoloured
from impactbook.report.workspace import Workspace

MAX_KERNELS = 6
STARTUP_SECONDS = 300
_MAX_SOCKET_PATH = 90


class _ThisInterpreter(KernelSpecManager):
    """Ignores the kernels that the user has installed, which may lack the package."""

    def get_kernel_spec(self, kernel_name: str) -> KernelSpec:
        launch = [sys.executable, "-P", "-m", "ipykernel_launcher", "-f", "{connection_file}"]
        return KernelSpec(argv=[*launch, "--HistoryManager.enabled=False"], language="python")


def run_notebooks(notebooks: dict[Path, NotebookNode], workspace: Workspace) -> None:
    """Fill in the notebooks' outputs. The first failure stops them all."""
    # ZeroMQ needs a selector loop, which is not the default on Windows.
    with (
        progress("Running notebooks", len(notebooks)) as advance,
        asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner,
    ):
        runner.run(_run_all(notebooks, workspace, advance))


async def _run_all(
    notebooks: dict[Path, NotebookNode], workspace: Workspace, advance: Callable[[int], None]
) -> None:
    # The longest is taken first, so that no core is left with a slow notebook at the end.
    waiting = sorted(notebooks, key=lambda path: path.stat().st_size)

    async def work(socket: Path) -> None:
        async with _kernel(workspace, socket) as client:
            while waiting:
                path = waiting.pop()
                await _run(client, path, notebooks[path])
                advance(1)

    try:
        async with asyncio.TaskGroup() as tasks:
            for number in range(min(joblib.cpu_count(), MAX_KERNELS, len(waiting))):
                tasks.create_task(work(workspace.root / f"k{number}"))
    except ExceptionGroup as failures:
        raise failures.exceptions[0] from None


@asynccontextmanager
async def _kernel(workspace: Workspace, socket: Path) -> AsyncIterator[NotebookClient]:
    manager = AsyncKernelManager(
        kernel_spec_manager=_ThisInterpreter(), connection_file=f"{socket}.json"
    )
    # Sockets in the private folder need no network interface and cannot race for a port.
    if sys.platform != "win32" and len(bytes(socket)) < _MAX_SOCKET_PATH:
        manager.transport, manager.ip = "ipc", str(socket)
    client = NotebookClient(
        new_notebook(), km=manager, startup_timeout=STARTUP_SECONDS, force_raise_errors=True
    )
    try:
        await client.async_start_new_kernel(
            env=workspace.environment(), stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
        )
        try:
            await client.async_start_new_kernel_client()
        except RuntimeError as error:
            raise ImpactbookError(f"A notebook kernel did not start: {error}") from None
        yield client
    finally:
        if client.kc:
            client.kc.stop_channels()
        if manager.has_kernel:
            await manager.shutdown_kernel(now=True)


async def _run(client: NotebookClient, path: Path, notebook: NotebookNode) -> None:
    """Cell by cell, because `async_execute` takes over the process's signal handlers."""
    clean_start = new_code_cell(
        f"import os; os.chdir({str(path.parent)!r}); get_ipython().reset(new_session=False)"
    )
    client.nb = new_notebook()
    client.nb.cells = [clean_start, *notebook.cells]
    client.reset_execution_trackers()
    for number, cell in enumerate(client.nb.cells):
        try:
            await client.async_execute_cell(cell, number)
        except CellExecutionError as error:
            cause = one_line(uncoloured(f"{error.ename}: {error.evalue}"), 400)
            raise ImpactbookError(f"{path.name} failed in cell {number}: {cause}") from None
        except DeadKernelError:
            task = asyncio.current_task()
            if task and task.cancelling():  # nbclient reports a cancellation as a death
                raise asyncio.CancelledError from None
            raise ImpactbookError(f"{path.name} failed: its kernel died in cell {number}") from None
