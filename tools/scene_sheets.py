"""Draws every phase of a game's pages side by side, to be looked at, and lists their flaws."""

from contextlib import ExitStack
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

import click
from PIL import Image

from buzzbox.i18n.languages import LANGUAGES
from tests.browser.checks import flaws
from tests.browser.party import Party, chromium
from tests.browser.questions import TRYING
from tests.browser.tours import AWKWARD, FRIENDS, tour, unlike, visit

GAP, MOUNT, SHEET = 8, "#2a3140", (1960, 1500)


def shot(page):
    page.wait_for_function("() => [...document.images].every((each) => each.complete)")
    return Image.open(BytesIO(page.screenshot(animations="disabled"))).convert("RGB")


def sheet(images, columns, width):
    height = images[0].height * width // images[0].width
    rows = -(-len(images) // columns)
    whole = Image.new("RGB", (columns * (width + GAP) + GAP, rows * (height + GAP) + GAP), MOUNT)
    for at, image in enumerate(images):
        corner = (GAP + at % columns * (width + GAP), GAP + at // columns * (height + GAP))
        whole.paste(image.resize((width, height), Image.Resampling.LANCZOS), corner)
    return whole


def save_sheets(images, stem):
    width = min(images[0].width, 640)
    columns = SHEET[0] // (width + GAP)
    each = columns * max(SHEET[1] * images[0].width // (images[0].height * width), 1)
    for at in range(0, len(images), each):
        sheet(images[at : at + each], columns, width).save(path := f"{stem}-{at // each + 1}.png")
        print(path)


@click.command()
@click.argument("game")
@click.argument("options", nargs=-1, metavar="[NAME=VALUE]...")
@click.option("--out", type=Path, default="frames", help="The folder for the sheets.")
@click.option("--size", "sizes", multiple=True, default=["tv:1280x720", "phone:360x640"])
@click.option("--lang", default="en")
@click.option("--seats", type=int)
@click.option("--on-keys", default=0, help="So many of the players have keys, and no phone.")
@click.option("--seed", default=1)
@click.option(
    "--awkward", is_flag=True, help="Long, emoji and right-to-left names, and long questions."
)
@click.option("--whole", is_flag=True, help="The lobby, the countdown and the podium too.")
@click.option("--learn", is_flag=True, help="The guided round, in place of a game.")
@click.option("--most", default=24, help="Pictures of each size.")
def main(game, options, out, sizes, lang, seats, on_keys, seed, awkward, whole, learn, most):
    """GAME may also be `lobby`."""
    options = dict(each.split("=") for each in options)
    language, names = LANGUAGES[lang], AWKWARD if awkward else FRIENDS
    if game == "lobby":
        pages, whole = visit(language, seats or 3, names, on_keys), True
    else:
        options |= {"questions": TRYING} if awkward else {}
        pages = tour(
            game, language, seats, names, on_keys, seed, arrivals=True, learn=learn, **options
        )
    out.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory() as folder, chromium() as browser, ExitStack() as parts:
        party = Party(parts, browser, folder, language)
        for side, size in (each.split(":") for each in sizes):
            path = {"tv": "/", "phone": "/seat"}[side]
            puppet = party.puppet(path, tuple(map(int, size.split("x"))), reduced_motion="reduce")
            images, found = [], {}
            for before, message in unlike(pages[path]):
                if not whole and "games/" not in str(
                    (message["screen"]["scene"] or {}).get("name")
                ):
                    continue
                puppet.show(before)
                puppet.show(message)
                while len(images) < most:
                    images.append(shot(puppet.page))
                    found = dict.fromkeys(flaws(puppet.page), len(images)) | found
                    if not puppet.page.evaluate("nextStep()"):
                        break
            save_sheets(images, out / f"{game}-{lang}-{side}-{size}")
            for flaw, at in found.items():
                print(f"  picture {at}: {flaw}")
        print(*party.complaints, sep="\n")


if __name__ == "__main__":
    main()
