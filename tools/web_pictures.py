"""Remakes the docs' pictures of the pages: Chromium's own, taken as bots play."""

from contextlib import ExitStack
from datetime import datetime
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image
from playwright.sync_api import expect

from buzzbox.classroom.lesson import SchoolClass
from buzzbox.session.looks import LOOKS
from buzzbox.storage.database import opened
from buzzbox_engines.counting import Pupil
from tests.browser.nights import last_of, night_tour
from tests.browser.party import (
    DOUBLE_TAP_MS,
    LAPTOP,
    SMALL_PHONE,
    SMALL_TV,
    Party,
    choose,
    chromium,
)
from tests.browser.tours import tour
from tests.console.classroom.marks import RIGHT, WRONG_TEN, class_of, mark
from tests.desktop import start_a_party
from tests.rooms import Room
from tools.scene_sheets import GAP, MOUNT, sheet, shot

PICTURES = Path(__file__).parents[1] / "docs/pictures"
STILL = {"reduced_motion": "reduce"}
HEIGHT = 400
TOUCH_SCREEN = {"touch": True, "pack": "Picture this", "languages": ["en", "ja", "fa"]}
FILM_SIZE, FRAME_MS, LONGEST_MOTION_MS = (720, 405), 70, 1300
SEEK = """ms => document.getAnimations().filter((each) => {
  each.pause();
  each.currentTime = ms;
  return ms < each.effect.getComputedTiming().endTime;
}).length"""


def a_hit(data):
    last = data["exchanges"][-1] if data["phase"] == "blows" else {"deeds": (), "distance": 0}
    return last["distance"] > 1 and any(deed["blow"] == "hit" for deed in last["deeds"])


def a_swap(data):
    scoring = sum(trader["points"] > 0 for trader in data["traders"])
    calm = not data["raid"] and not data["finale"]
    return calm and scoring >= 2 and data["moves"][-1]["kind"] == "swap"


def things_to_count(data):
    things = data["task"] and not data["task"]["mark"] and data["task"]["things"]
    return things and sum(len(tray["places"]) for tray in things["trays"]) >= 5


# For each game: how it is played, and the moments that are worth a picture on the TV and a phone.
MOMENTS = {
    "slowest": (
        {},
        lambda data: data["round"] > 1 and data["lanes"],
        lambda data: data["round"] > 1 and data["may_press"],
    ),
    "fiesen7": (
        {"seed": 2},
        lambda data: data["under"] and data["top"]["said"] and data["top"]["card"] == "phone",
        lambda data: data["caller"] == data["sitters"][0]["seat"] and data["phase"] == "call",
    ),
    "poli": (
        {},
        a_swap,
        lambda data: not data["raid"] and len(data["own"]["hand"]) >= 4,
    ),
    "kiri-ai": ({}, a_hit, lambda data: data["round"] > 1 and data["own"]["openings"]),
    "agent-p": (
        {"seats": 2, "seed": 2},
        lambda data: data["moment"] == "chase" and data["round"] == 8,
        lambda data: data["moment"] == "kayak" and data["round"] == 5 and data["choices"],
    ),
    "quiz": (
        {"seats": 5},
        lambda d: (
            d["phase"] == "answering" and d["question"] > 3 and d["studio"]["floor"]["queued"] > 1
        ),
        lambda data: data["question"] > 3 and data["contestant"]["turn"] == "live",
    ),
    "pack-quiz": (
        {"seats": 6, "seed": 2},
        lambda data: data["number"] == 2 and data["board"]["answered"] == 4,
        lambda data: data["number"] == 2 and data["contestant"]["answers"],
    ),
    "drill": (
        {"seats": 6, "each": 8},
        lambda d: d["phase"] == "play" and 6 * d["goal"]["stars"] >= 5 * d["goal"]["needed"],
        things_to_count,
    ),
}
MUSEUM = {
    "title": "Harbour Museum",
    "welcome": "Welcome aboard! How much do you know about life under the waves?",
    "background": "#f6efe2",
    "accent": "#c2410c",
}
FISH = b"""<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100" fill="#0b6e8a">
<circle cx="50" cy="50" r="48"/><path d="M18 50q22-26 48-4l16-12v32l-16-12q-26 22-48-4z"
fill="#fff"/><circle cx="31" cy="48" r="3"/></svg>"""
PUPILS = ("Ada", "Bo", "Chidi", "Dara", "Eli", "Fay", "Gus", "Hana")
TYPED_QUIZ = """Round 1: Trees
1. Which tree grows from an acorn?
Answer: Oak
2. Which of these drops its needles?
A. Pine
B. Larch
Answer: B
"""
NIGHT = ("night-standings", "night-vote", "night-finale")
# The film: so many messages of each game, ending at its moment.
FILM = {"slowest": 3, "fiesen7": 4, "kiri-ai": 3, "poli": 2, "agent-p": 2, "quiz": 2}


def up_to_the_moment(game, path):
    options, *wanted = MOMENTS[game]
    messages = tour(game, **options)[path]
    for at, message in enumerate(messages):
        scene = message["screen"]["scene"]
        if scene["name"] == f"games/{game}" and wanted[path == "/seat"](scene["data"]):
            return messages[: at + 1]
    raise LookupError(f"{game} never came to its moment on {path}")


def in_the_lobby(path):
    return [
        message for message in tour("quiz", seats=5, arrivals=True)[path] if not message["game"]
    ]


def picture(puppet, messages):
    for message in messages[-2:]:
        puppet.show(message)
        puppet.page.evaluate("jump(1500)")
    return shot(puppet.page)


def side_by_side(*images):
    scaled = [
        each.resize((each.width * HEIGHT // each.height, HEIGHT), Image.Resampling.LANCZOS)
        for each in images
    ]
    whole = Image.new(
        "RGB", (sum(each.width + GAP for each in scaled) + GAP, HEIGHT + 2 * GAP), MOUNT
    )
    for at, each in enumerate(scaled):
        whole.paste(each, (GAP + sum(before.width + GAP for before in scaled[:at]), GAP))
    return whole


def in_255_colours(image):
    return image.quantize(255, Image.Quantize.MAXCOVERAGE, kmeans=2, dither=Image.Dither.NONE)


def save(name, image):
    in_255_colours(image).save(PICTURES / f"web-{name}.png", optimize=True)


def motion(page):
    """Yields frames and their lengths, by setting each animation's time, and then the still."""
    for at_ms in range(FRAME_MS, LONGEST_MOTION_MS, FRAME_MS):
        if not page.evaluate(SEEK, at_ms):
            break
        yield Image.open(BytesIO(page.screenshot())), FRAME_MS
    yield shot(page), 650


def film(party):
    clips = [in_the_lobby("/")[-4:]]
    clips += [up_to_the_moment(game, "/")[-count - 1 :] for game, count in FILM.items()]
    clips.append(tour("quiz", seats=5)["/"][-2:])
    frames, lengths_ms = [], []
    for first, *rest in clips:
        puppet, clip = party.puppet("/", FILM_SIZE), []
        puppet.show(first)
        for message in rest:
            puppet.page.evaluate("jump(20000)")
            puppet.show(message)
            clip += motion(puppet.page)
        while message["screen"]["scene"]["name"] != "games/poli" and puppet.page.evaluate(
            "nextStep(1500)"
        ):
            clip += motion(puppet.page)
        # One palette a clip, so that each frame stores only what has changed.
        images = [image.convert("RGB") for image, _ in clip]
        palette = in_255_colours(
            sheet(images[:: len(images) // 4 + 1] + images[-1:], 1, FILM_SIZE[0])
        )
        frames += [image.quantize(palette=palette, dither=Image.Dither.NONE) for image in images]
        lengths_ms += [*(ms for _, ms in clip[:-1]), 1600]
        puppet.page.context.close()
    frames[0].save(
        PICTURES / "tv.gif", save_all=True, append_images=frames[1:], duration=lengths_ms, loop=0
    )


def overlay(party):
    """The scoreboard of a stream, over a light picture and a dark one."""
    sides = [("Ann", 7, None), ("Bo", 5, "buzzed"), ("Chidi", 4, "wrong"), ("Dara", 2, None)]
    rows = [
        {"id": name, "name": name, "score": score, "mark": mark, **look._asdict()}
        for (name, score, mark), look in zip(sides, LOOKS, strict=False)
    ]
    page = party.puppet("/overlay", (1280, 720), **STILL)
    board = {"lang": "en", "title": "Quiz", "unit": "points", "rows": rows, "more": 0}
    page.show({"type": "overlay", **board})
    shots = []
    for behind in "#fff, #ffe9b8, #bfe3ff", "#000, #12303a, #1b1640":
        paint = "css => { document.documentElement.style.background = css; }"
        page.page.evaluate(paint, f"linear-gradient(120deg, {behind}) fixed")
        shots.append(shot(page.page).crop((0, 0, 460, 290)))
    save("overlay", sheet(shots, 2, 460))


def kiosk(party):
    """The owner's card, filled in for a museum."""
    host = party.unlocked("/host")
    host.get_by_text("Your kiosk").click()
    for name, value in MUSEUM.items():
        host.locator(f"#kiosk [name={name}]").fill(value)
    host.set_input_files("#logo-file", {"name": "a.svg", "mimeType": "", "buffer": FISH})
    expect(host.locator("#kiosk-tv .logo")).to_be_visible()
    host.locator("#kiosk").evaluate("card => card.scrollIntoView()")
    save("kiosk", sheet([shot(host)], 1, 900))


def touch(party):
    """A touch screen's games, and a family in its quiz."""
    party.box.subcommand = ["kiosk"]
    party.unlocked("/host").request.post("/kiosk/settings", data=TOUCH_SCREEN)
    page, shots = party.blank(SMALL_TV, has_touch=True, **STILL), []
    page.goto("/")
    choose(page, "English")
    expect(page.locator(".menu-games")).to_be_visible()
    page.wait_for_load_state("networkidle")
    shots.append(shot(page))
    choose(page, "Picture this", "3")
    page.locator(".pad .option").first.wait_for(timeout=60_000)  # for the rules to pass
    page.wait_for_timeout(DOUBLE_TAP_MS)
    page.locator(".pad .option").first.click()
    expect(page.get_by_text("Locked in")).to_be_visible()
    save("touch", sheet([*shots, shot(page)], 2, 560))


def classroom(party):
    """The teacher's list of classes, and a report in which two children share a need."""
    with opened(Path(party.folder)) as db:
        group = class_of(db, *PUPILS, name="2B")
        sure, unsure = [RIGHT] * 30, [RIGHT] * 20 + [WRONG_TEN] * 10
        mark(db, group, sure, unsure, sure, sure, unsure, sure, sure, sure, lesson=1000)
    host = party.unlocked("/host")
    card = host.locator("section", has=host.get_by_role("button", name="Start the drill")).last
    expect(card).to_contain_text("2B")
    save("classes", Image.open(BytesIO(card.screenshot())).convert("RGB"))
    host.goto("/classes/1/report.html")
    save("report", sheet([shot(host)], 1, 900))


def lesson(party):
    """The host's page in a lesson, where Bo has missed two questions and Hana is away."""
    pupils = tuple(Pupil(at, name, badge=at) for at, name in enumerate(PUPILS, 1))
    with ExitStack() as parts:
        room = Room(parts, classes=(SchoolClass(1, "2B", pupils),))
        tablets = room.crowd(4)
        room.host("lesson", game="drill", preset="year2", class_id=1)
        room.wait_until(lambda: room.session.running)
        for tablet in tablets:
            tablet.push()
        for wait_ms in 2000, 5500:
            room.wait(wait_ms)
            tablets[1].send(type="number", value=20)
        room.wait(5000)
        told = room.host("away", pupil=8, away=True)
    host = party.puppet("/host", LAPTOP, **STILL)
    host.page.clock.set_fixed_time(datetime.fromisoformat(told["date"]))
    save("lesson", sheet([picture(host, [told])], 1, 900))


def editor(party):
    """The pack editor, once it has read a pasted quiz."""
    page = party.unlocked("/editor")
    page.get_by_label("The pack's name").fill("Friday")
    page.get_by_label("Or paste them").fill(TYPED_QUIZ)
    page.get_by_role("button", name="Read the text").click()
    expect(page.get_by_role("button", name="drops its needles").first).to_be_visible()
    save("editor", sheet([shot(page)], 1, 900))


def party_seat(party):
    """Someone with no phone, in a game against bots."""
    link = start_a_party(party.parts, Path(party.folder)).link
    page = party.blank((1366, 768), link.partition("/ticket")[0], **STILL)
    page.goto(link)
    choose(page, "Play on this screen")
    seat = page.frame_locator("iframe")
    seat.get_by_label("Your name").fill("Ana")
    page.keyboard.press("Enter")
    for label in "Die fiesen 7", "Start", "I know it":
        seat.get_by_role("button", name=label).first.click(delay=DOUBLE_TAP_MS)
    seat.locator(".scene.fiesen7").wait_for()
    while not seat.locator('.key[value="B"]:not(.idle)').count():  # until Ana has a call to make
        if seat.locator('.key[value="A"]:not(.idle)').count():
            page.keyboard.press("a")
        page.wait_for_timeout(DOUBLE_TAP_MS)
    save("party", sheet([shot(page)], 1, 1100))


def main():
    with TemporaryDirectory() as folder, chromium() as browser, ExitStack() as parts:
        party = Party(parts, browser, folder)
        pages = {
            "/": party.puppet("/", SMALL_TV, **STILL),
            "/seat": party.puppet("/seat", SMALL_PHONE, **STILL),
        }
        save("lobby", side_by_side(*(picture(pages[path], in_the_lobby(path)) for path in pages)))
        phones = []
        for game in MOMENTS:
            tv, phone = (picture(pages[path], up_to_the_moment(game, path)) for path in pages)
            save(game, side_by_side(tv, phone))
            phones.append(phone)
        save("phones", sheet(phones[1:5] + phones[-1:], 5, 240))
        for scene in NIGHT:
            shown = (picture(pages[at], [last_of(night_tour()[at], scene)] * 2) for at in pages)
            save(scene, side_by_side(*shown))
        film(party)
        overlay(party)
        kiosk(party)
        lesson(party)
        editor(party)
        for take in touch, classroom, party_seat:  # each changes what its box has stored
            take(Party(parts, browser, parts.enter_context(TemporaryDirectory())))

        host, told = (
            party.puppet("/host", LAPTOP, **STILL),
            tour("quiz", seats=5, arrivals=True)["/host"],
        )
        host.page.clock.set_fixed_time(datetime.fromisoformat(told[0]["date"]))
        answering = [m for m in told if m["stage"] == "playing" and m["table"]["finish"]]
        save("host", sheet([picture(host, answering[: len(answering) // 2])], 1, 900))

        box = party.unlocked("/box")
        expect(box.get_by_label("Seat 1, key A")).to_be_visible()
        box.keyboard.type("aj")
        expect(party.unlocked("/").locator(".player")).to_have_count(2)
        save("box", sheet([shot(box)], 1, 900))


if __name__ == "__main__":
    main()
