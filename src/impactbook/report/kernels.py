"""Run notebooks side by side, each in a fresh kernel of this interpreter."""

import asyncio
import re
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

import joblib
from jupyter_client.kernelspec import KernelSpec, KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, DeadKernelError
from nbformat import NotebookNode

from impactbook.errors import ImpactbookError
from impactbook.progress import progress
from impactbook.report.markup import one_line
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
    slots = asyncio.Semaphore(min(joblib.cpu_count(), MAX_KERNELS))

    async def run(number: int, path: Path) -> None:
        async with slots:
            await _run_one(path, notebooks[path], workspace, workspace.root / f"k{number}")
        advance(1)

    # Longest first, so that no core is left with a slow notebook at the end.
    paths = sorted(notebooks, key=lambda path: -path.stat().st_size)
    try:
        async with asyncio.TaskGroup() as tasks:
            for number, path in enumerate(paths):
                tasks.create_task(run(number, path))
    except ExceptionGroup as failures:
        raise failures.exceptions[0] from None


async def _run_one(path: Path, notebook: NotebookNode, workspace: Workspace, socket: Path) -> None:
    manager = AsyncKernelManager(
        kernel_spec_manager=_ThisInterpreter(), connection_file=f"{socket}.json"
    )
    # Sockets in the private folder need no network interface and cannot race for a port.
    if sys.platform != "win32" and len(bytes(socket)) < _MAX_SOCKET_PATH:
        manager.transport, manager.ip = "ipc", str(socket)
    client = NotebookClient(
        notebook, km=manager, startup_timeout=STARTUP_SECONDS, force_raise_errors=True
    )
    cell_number = 0
    try:
        await client.async_start_new_kernel(
            env=workspace.environment(),
            cwd=str(path.parent),
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
        await client.async_start_new_kernel_client()
        # Cell by cell, because `async_execute` takes over the process's signal handlers.
        for cell_number, cell in enumerate(notebook.cells, 1):
            await client.async_execute_cell(cell, cell_number - 1)
    except CellExecutionError as error:
        cause = one_line(re.sub(r"\x1b\[[\d;]*m", "", f"{error.ename}: {error.evalue}"), 400)
        raise ImpactbookError(f"{path.name} failed in cell {cell_number}: {cause}") from None
    except (DeadKernelError, RuntimeError):
        task = asyncio.current_task()
        if task and task.cancelling():  # nbclient reports a cancellation as a death
            raise asyncio.CancelledError from None
        where = f"in cell {cell_number}" if cell_number else "as it started"
        raise ImpactbookError(f"{path.name} failed: its kernel died {where}") from None
    finally:
        if client.kc:
            client.kc.stop_channels()
        if manager.has_kernel:
            await manager.shutdown_kernel(now=True)
