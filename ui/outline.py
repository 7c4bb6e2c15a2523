"""What the component knows of an experiment before any frame: all of it from the prose."""

from typing import Any

from lab.catalogue import Catalogue
from lab.prose import Prose


def outline(path: str, prose: Prose, catalogue: Catalogue | None = None) -> dict[str, Any]:
    related = [catalogue[each] for each in prose.builds_on] if catalogue else []
    return {
        "path": path,
        "title": prose.title,
        "question": prose.question,
        "layers": [(name, entry.text) for name, entry in prose.layers.items()],
        "proofSteps": len(prose.proof),
        "presets": [vars(preset) for preset in prose.presets],
        "buildsOn": [(each.path, f"{each.page.title}: {each.prose.title}") for each in related],
    }
