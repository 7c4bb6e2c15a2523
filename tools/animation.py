"""Records the README's animation: a few experiments, each played along its main slider."""

import io

from PIL import Image
from playwright.sync_api import sync_playwright

from tests.browser.visitor import Visitor
from tests.serving import ROOT, Server, launch_browser

# Each scene's link, and the shares of its main slider from and to which it is played.
SCENES = {
    "tail-bounds?exp=tails": (0.2, 0.9),
    "mcmc-mixing?exp=convergence": (0, 0.7),
    "svd-pagerank?exp=low-rank": (0, 0.5),
    "communities?exp=planted": (0.2, 0.95),
}
STEPS = 10


def main() -> None:
    pictures = []
    with Server() as server, sync_playwright() as playwright:
        visitor = Visitor(launch_browser(playwright), server.address)
        for link, (first, last) in SCENES.items():
            slider = visitor.open(link).page.locator("input[type=range]").first
            stops = int(slider.get_attribute("max"))
            for step in range(STEPS):
                slider.fill(str(round(stops * (first + (last - first) * step / (STEPS - 1)))))
                shot = Image.open(io.BytesIO(visitor.settle().page.screenshot()))
                pictures.append(shot.resize((960, 540), Image.Resampling.LANCZOS))
    pauses = ([260] * (STEPS - 1) + [1400]) * len(SCENES)
    path = ROOT / "docs" / "tour.webp"
    pictures[0].save(path, save_all=True, append_images=pictures[1:], duration=pauses, quality=70)


if __name__ == "__main__":
    main()
