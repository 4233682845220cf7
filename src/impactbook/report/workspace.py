"""The private folder through which a build hands its notebooks the measured corpus."""

import mmap
import os
import pickle
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from impactbook.corpus.downloads import data_folder
from impactbook.errors import ImpactbookError

if TYPE_CHECKING:
    from impactbook.report.citation import Citation
    from impactbook.study.study import Study

SOURCE_VARIABLE = "IMPACTBOOK_SOURCE"
WORKSPACE_VARIABLE = "IMPACTBOOK_WORKSPACE"
CHAPTER_VARIABLE = "IMPACTBOOK_CHAPTER"
METADATA_KEY = "impactbook"
_ALIGNMENT = 64


@dataclass(frozen=True)
class Workspace:
    root: Path

    @classmethod
    def of_running_build(cls) -> "Workspace | None":
        root = os.environ.get(WORKSPACE_VARIABLE)
        return cls(Path(root)) if root else None

    @property
    def pages(self) -> Path:
        """What Jupyter Book reads."""
        return self.root / "pages"

    @property
    def downloads(self) -> Path:
        """Files that go into the book as they are."""
        return self.root / "downloads"

    @property
    def html(self) -> Path:
        return self.root / "_build" / "html"

    @property
    def code_links(self) -> Path:
        return self.root / "code-links.json"

    @property
    def explorer_mark(self) -> Path:
        """It exists if the book has an explorer that figures can link to."""
        return self.root / "explorer"

    def save_citation(self, citation: "Citation") -> None:
        (self.root / "citation.pickle").write_bytes(pickle.dumps(citation))

    def load_citation(self) -> "Citation":
        return pickle.loads((self.root / "citation.pickle").read_bytes())

    def environment(self) -> dict[str, str]:
        """For the build's child processes, whose output must not depend on the user's set-up."""
        return {
            **os.environ,
            WORKSPACE_VARIABLE: str(self.root),
            "IMPACTBOOK_DATA": str(data_folder()),  # absolute, since a kernel starts elsewhere
            "IPYTHONDIR": str(self.root / "ipython"),
            "MPLBACKEND": "module://matplotlib_inline.backend_inline",  # as in JupyterLab
            "ARROW_DEFAULT_MEMORY_POOL": "system",  # Arrow's own keeps what it has freed
            "PYTHONHASHSEED": "0",
            "PYTHONUTF8": "1",
            "NO_COLOR": "1",
            **dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"], "1"),
        }

    def save_study(self, study: "Study") -> None:
        """The tables' cells go in a file apart, so that a kernel holds only those that it reads."""
        buffers: list[pickle.PickleBuffer] = []
        outline, places = pickle.dumps(study, 5, buffer_callback=buffers.append), []
        with (self.root / "study.cells").open("wb") as file:
            for buffer in buffers:
                file.write(bytes(_ALIGNMENT - file.tell() % _ALIGNMENT))
                places.append(slice(file.tell(), file.tell() + file.write(buffer.raw())))
        (self.root / "study.pickle").write_bytes(pickle.dumps((outline, places)))

    def load_study(self) -> "Study":
        outline, places = pickle.loads((self.root / "study.pickle").read_bytes())
        with (self.root / "study.cells").open("rb") as file:
            # A copy on write: what one notebook changes reaches no other.
            cells = memoryview(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_COPY))
        return pickle.loads(outline, buffers=[cells[place] for place in places])


def save(path: Path, content: bytes) -> None:
    """Add a file to the book. Writing one twice would silently lose the first."""
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        with path.open("xb") as file:
            file.write(content)
    except FileExistsError:
        raise ImpactbookError(f"Two parts of the book are named '{path.stem}'") from None
