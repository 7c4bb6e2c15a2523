"""Someone using the app, in the words of what they do and see."""

import re
from urllib.parse import parse_qsl, urlsplit

from playwright.sync_api import expect

_PICTURE = """() => [...document.querySelectorAll(".js-plotly-plot")].map((plot) => ({
  ticks: [...plot.querySelectorAll(".xtick, .ytick")].map((tick) => tick.textContent),
  paths: [...plot.querySelectorAll(".cartesianlayer path")]
    .map((path) => [path.getAttribute("d"), path.getAttribute("transform"), path.style.fill,
      path.style.stroke, path.style.strokeWidth].join()).sort(),
  words: [...plot.querySelectorAll(".textpoint")].map((text) => text.textContent),
  images: [...plot.querySelectorAll("image")].map((image) => image.href.baseVal),
}))"""


class Visitor:
    def __init__(self, browser, address, context=None, **options):
        self.address = address
        options = {"viewport": {"width": 1280, "height": 720}} | options
        self.page = (context or browser.new_context(**options)).new_page()
        self.page.set_default_timeout(40_000)
        # Errors in scripts or on the console, and requests to other hosts.
        self.faults = []
        self.page.on("pageerror", lambda error: self.faults.append(error.stack))
        self.page.on("console", self._logged)
        self.page.on("request", self._requested)
        self._loading = set()
        for ending in ("requestfinished", "requestfailed"):
            self.page.on(ending, lambda request: self._loading.discard(request))
        self.verdict = self.page.locator(".whp-verdict")
        self.stage = self.page.locator(".whp-stage")

    def _logged(self, message):
        if message.type == "error":
            self.faults.append(f"{message.text} at {message.location['url']}")

    def _requested(self, request):
        self._loading.add(request)
        if request.url.startswith("http") and urlsplit(request.url)[1] != urlsplit(self.address)[1]:
            self.faults.append(f"A request to {request.url}")

    def new_tab(self):
        return Visitor(None, self.address, self.page.context)

    def open(self, link):
        self.page.goto(link if "://" in link else f"{self.address}/{link}")
        return self.settle() if link else self

    def settle(self):
        """Waits until the frame for the current values is drawn, or refused."""
        self.page.wait_for_selector('[data-state=""] .js-plotly-plot, [data-state="void"]')
        self.page.evaluate(
            "async () => { for (let i = 0; i < 4; i++) await new Promise(requestAnimationFrame); }"
        )
        return self

    def await_lesson(self):
        """Waits for the lesson, and for the scripts and fonts that it makes the browser fetch."""
        for part in (".katex", "[class*=st-key-exercise] input", "[class*=st-key-exercise] code"):
            expect(self.page.locator(part).first).to_be_attached()
        for _ in range(80):
            self.page.wait_for_timeout(500)
            if not self._loading:
                return
        raise TimeoutError(f"Still loading: {[request.url for request in self._loading]}")

    def picture(self):
        """What is drawn, as the screen has it."""
        return self.settle().page.evaluate(_PICTURE)

    def words(self):
        return " ".join(word for chart in self.picture() for word in chart["words"])

    def link(self, **values):
        """The address, once it holds these values."""
        for name, value in values.items():
            expect(self.page).to_have_url(re.compile(f"[?&]{name}={re.escape(str(value))}(&|$)"))
        return self.page.url

    def query(self):
        return dict(parse_qsl(urlsplit(self.page.url).query))

    def slider(self, name):
        return self.page.locator(f"input[type=range][name={name}]")

    def box(self, name):
        return self.page.locator(f".whp-slider:has([name={name}]) .whp-value")

    def type(self, name, text):
        self.box(name).fill(str(text))
        self.box(name).press("Enter")
        self.settle()

    def choose(self, name, option):
        self.page.select_option(f"select[name={name}]", option)
        self.settle()

    def click(self, text):
        self.page.get_by_role("button", name=text).first.click()

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)
            self.settle()

    def grab(self, name, share):
        """Moves the mouse along a slider with its button down, and leaves it down."""
        box = self.slider(name).bounding_box()
        self.page.mouse.move(box["x"] + share * box["width"], box["y"] + box["height"] / 2, steps=3)
        self.page.mouse.down()

    def upload(self, name, data):
        file = {"name": name, "mimeType": "application/octet-stream", "buffer": data}
        self.page.locator(".whp-data > input[type=file]").first.set_input_files(file)

    def download(self, text):
        self.click("Share")
        with self.page.expect_download() as started:
            self.click(text)
        return started.value

    def go_to(self, title):
        self.page.get_by_test_id("stTopNavLink").get_by_text(title, exact=True).click()
        expect(self.page).to_have_title(title)
        return self.settle()
