"""What the component knows of an experiment before any frame: all of it from the prose."""

from typing import Any

from lab.catalogue import Catalogue, Listing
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
        "buildsOn": [(each.path, _title(each, path)) for each in related],
    }


def _title(listing: Listing, seen_from: str) -> str:
    same_page = seen_from.startswith(f"{listing.page.slug}/")
    return listing.prose.title if same_page else f"{listing.page.title}: {listing.prose.title}"
