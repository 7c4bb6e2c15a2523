"""How quickly the chart follows the hand, in headless Chromium, beside stock Streamlit.

Step is the median time from an arrow key to the animation frame in which a chart has changed. Drag
is changes a second while the mouse moves a stop in every frame; cold, with nothing fetched ahead.
"""

import itertools
import statistics
import sys
import time
from pathlib import Path

from playwright.sync_api import Browser, Locator, Page, sync_playwright

from tests.browser.visitor import Visitor
from tests.serving import Server, launch_browser

from .report import chosen_experiments, print_table

BASELINE = (sys.executable, "-m", "streamlit", "run", str(Path(__file__).with_name("baseline.py")))
BASELINE_OPTIONS = "--server.address=localhost", "--browser.gatherUsageStats=false"
CURVE = ".js-plotly-plot .cartesianlayer .trace"
DRAG_SECONDS = 2

# A frame counts once it is about to be painted, and only if what is drawn differs.
WATCH = """() => {
  const layers = ".js-plotly-plot :is(.cartesianlayer, .imagelayer)";
  const drawn = () => [...document.querySelectorAll(layers)].map((each) => each.innerHTML).join("");
  let [last, touched] = [drawn(), false];
  Object.assign(window, { changes: [], pressed: 0 });
  if (window.watching) return;
  window.watching = true;
  addEventListener("keydown", (event) => (pressed = event.timeStamp), true);
  const anything = { subtree: true, childList: true, attributes: true };
  new MutationObserver(() => (touched = true)).observe(document.body, anything);
  (function frame() {
    requestAnimationFrame(frame);
    if (!touched) return;
    touched = false;
    const now = drawn();
    if (now && now !== last) [last] = [now, changes.push(performance.now())];
  })();
}"""

# From inside the page: a driven mouse waits for each answer, and so moves only every other frame.
SWEEP = """async (slider, duration) => {
  const start = performance.now();
  for (let way = 1; performance.now() < start + duration; ) {
    await new Promise(requestAnimationFrame);
    way = slider.value === slider.max ? -1 : slider.value === slider.min ? 1 : way;
    slider.valueAsNumber += way;
    slider.dispatchEvent(new Event("input", { bubbles: true }));
  }
  return (1000 * changes.length) / (performance.now() - start);
}"""


def step(page: Page, slider: Locator) -> float:
    slider.focus()
    page.wait_for_timeout(1000)
    at, last = float(slider.input_value()), float(slider.get_attribute("max") or 0)
    out, back = ("ArrowLeft", "ArrowRight") if at > last / 2 else ("ArrowRight", "ArrowLeft")
    reach = int(min(6, max(at, last - at)))
    times = []
    for key in itertools.islice(itertools.cycle([out] * reach + [back] * reach), 12):
        page.evaluate(WATCH)
        page.keyboard.press(key)
        page.wait_for_timeout(150)
        if not page.evaluate("changes.length"):
            page.wait_for_timeout(450)
        times += page.evaluate("changes.slice(0, 1).map((at) => at - pressed)")
    return float(statistics.median(times))


def drag(page: Page, slider: Locator, track: Locator) -> float:
    track.hover(position={"x": 8, "y": 2})
    page.mouse.down()
    page.evaluate(WATCH)
    rate: float = slider.evaluate(SWEEP, 1000 * DRAG_SECONDS)
    page.mouse.up()
    return rate


def first_chart(browser: Browser, server: Server, link: str) -> float:
    page = browser.new_page(viewport={"width": 1280, "height": 720})
    start = time.perf_counter()
    with server:
        page.goto(f"{server.address}/{link}", wait_until="commit")
        page.wait_for_selector(CURVE, state="attached")
        seconds = time.perf_counter() - start
        page.close()
    return 1000 * seconds


def measure(visitor: Visitor, path: str, baseline: float) -> tuple[object, ...]:
    page = visitor.open(path.replace("/", "?exp=")).page
    slider = page.locator("input[type=range]").first
    stepping = step(page, slider)
    dragging = drag(page, slider, slider)
    page.mouse.move(0, 0)
    # Another seed is in no cache, here or on the server.
    visitor.open(f"{path.replace('/', '?exp=')}&seed=77")
    return path, stepping, f"1/{baseline / stepping:.1f}", dragging, drag(page, slider, slider)


def main() -> None:
    with sync_playwright() as playwright:
        browser = launch_browser(playwright)
        stock, ours = Server(*BASELINE_OPTIONS, command=BASELINE), Server()
        starts = [
            (first_chart(browser, stock, ""), first_chart(browser, ours, "tail-bounds"))
            for _ in range(3)
        ]
        theirs, mine = map(statistics.median, zip(*starts, strict=True))
        print_table(
            ("Start to first chart", "Stock", "Ours", "Ratio"),
            [("ms", theirs, mine, f"{mine / theirs:.2f}")],
        )

        with stock:
            page = browser.new_page(viewport={"width": 1280, "height": 720})
            page.goto(stock.address)
            page.wait_for_selector(CURVE, state="attached")
            slider = page.locator("input[type=range]")
            baseline = step(page, slider)
            dragging = drag(
                page, slider, page.get_by_test_id("stSlider").locator("[data-orientation]").first
            )
            page.close()
        with ours:
            ours.await_warm_up()
            visitor = Visitor(browser, ours.address)
            rows = (measure(visitor, listing.path, baseline) for listing in chosen_experiments())
            headings = "Experiment", "Step, ms", "Of stock", "Drag, per s", "Cold drag"
            print_table(
                headings, itertools.chain([("Stock Streamlit", baseline, "1", dragging, "")], rows)
            )


if __name__ == "__main__":
    main()
