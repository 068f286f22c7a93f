"""What must hold on any page: nothing cut off, too small or overlapping, and no serious barrier."""

import json
from pathlib import Path

from buzzbox.i18n.languages import ENGLISH, LANGUAGES
from tests.browser.party import SMALL_TV, TINY_PHONE, TINY_SIDEWAYS, call
from tests.browser.tours import unlike

AXE = Path(__file__).parents[2] / "tools/lint_pages/node_modules/axe-core/axe.min.js"
SIZES = {"/": (SMALL_TV,), "/seat": (TINY_PHONE, TINY_SIDEWAYS)}
SMALLEST_ON_A_PHONE_PX = 11
SMALLEST_ON_THE_TV = 0.75  # of a thirtieth of its height, for what matters least

_flawless = set()  # tours have much in common, such as the lobby

_BARRIERS = """async () => {
  const isGrave = ({ impact }) => impact === "serious" || impact === "critical";
  const slight = axe._audit.rules.filter((rule) => rule.impact && !isGrave(rule));
  const rules = Object.fromEntries(slight.map(({ id }) => [id, { enabled: false }]));
  const { violations } = await axe.run({ preload: false, resultTypes: ["violations"], rules });
  return violations
    .filter(isGrave)
    .flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html.slice(0, 120)}`));
}"""


def sizes_for(language, turn=0):
    """English has the phone both ways up. The others have one way each, and swap at each `turn`."""
    if language == ENGLISH:
        return SIZES
    way = ([*LANGUAGES].index(language.code) + turn) % 2
    return SIZES | {"/seat": (SIZES["/seat"][way],)}


def share_of(language, things):
    """Deals them out among the languages, for a check in which the words hardly matter."""
    return [*things][[*LANGUAGES].index(language.code) :: len(LANGUAGES)]


def smallest_px(page, on_the_tv=SMALLEST_ON_THE_TV):
    size = page.viewport_size
    if "/seat" in page.url:
        return SMALLEST_ON_A_PHONE_PX
    return on_the_tv * min(size["height"] / 30, size["width"] / 53.3) - 0.1


def flaws(page):
    """Of a puppet's page as it stands."""
    return page.evaluate("px => flaws(px)", smallest_px(page))


def flaws_in(party, pages, sizes=SIZES, on_the_tv=SMALLEST_ON_THE_TV):
    """Replays a tour on the TV and on a phone, at each size, but for what has passed before."""
    found = []
    for path, each in sizes.items():
        puppet = party.puppet(path, each[0], reduced_motion="reduce")
        page, pairs = puppet.page, unlike(pages[path])
        for width, height in each:
            page.set_viewport_size({"width": width, "height": height})
            px = smallest_px(page, on_the_tv)
            new = {hash((path, width, height, px, json.dumps(pair))): pair for pair in pairs}
            new = {key: pair for key, pair in new.items() if key not in _flawless}
            if not (more := call(page, "flawsIn", [*new.values()], px)):
                _flawless.update(new)
            found += [f"{width}x{height} {flaw}" for flaw in more]
        puppet.close()
    return found


def barriers(page):
    """What axe-core finds serious or critical."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE.read_text("utf-8"))
    return page.evaluate(_BARRIERS)
