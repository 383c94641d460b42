"""A memory written out as plain files: a folder, or the same in a zip."""

import shutil
import tempfile
from dataclasses import asdict
from pathlib import Path

from tutee.errors import BadInputError, MemoryFileError
from tutee.memory.catalogue import Catalogue
from tutee.memory.database import OWNER_ONLY
from tutee.memory.manifest import FORMAT, ExampleItem, LabelItem, Manifest, RecordItem, SubjectItem, file_of


def export(catalogue: Catalogue, target: Path) -> int:
    """Write all that is known, and nothing forgotten. The target appears whole or not at all; returns its examples."""
    try:
        if target.exists() and (not target.is_dir() or any(target.iterdir())):
            raise BadInputError(f"{target} exists already: export to a new name")
        target.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=target.parent, prefix=".tutee-") as scratch:
            made = Path(scratch, "export")
            made.mkdir(0o700)
            subjects = {name: _write(catalogue, name, words, made) for name, words in catalogue.subjects().items()}
            manifest = Manifest(tutee_export=FORMAT, subjects=subjects)
            (made / "memory.json").write_text(manifest.model_dump_json(indent=1), "utf-8")
            if target.suffix.lower() == ".zip":
                made = Path(shutil.make_archive(str(made), "zip", made))
                made.chmod(OWNER_ONLY)
            if target.is_dir():
                target.rmdir()
            made.rename(target)
    except OSError as error:
        raise MemoryFileError(f"cannot write {target}: {error.strerror or error}") from error
    return sum(len(subject.examples) for subject in subjects.values())


def _write(catalogue: Catalogue, subject: str, vocabulary: str, folder: Path) -> SubjectItem:
    (folder / subject).mkdir()
    examples = []
    for id, label, teacher, take, _ in catalogue.entries(subject):
        parts = catalogue.example(id).parts
        examples.append(ExampleItem(id=id, label=label, teacher=teacher, take=take, parts=list(parts)))
        for name, data in parts.items():
            (folder / file_of(subject, id, name)).write_bytes(data)
    return SubjectItem(
        vocabulary=vocabulary,
        labels=[LabelItem(**asdict(label)) for label in catalogue.counts(subject)],
        examples=examples,
        records=[RecordItem(**record._asdict()) for record in catalogue.records(subject)],
    )
