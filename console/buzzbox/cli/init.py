"""`buzzbox init`, and `buzzbox wiring`."""

import shlex
from contextlib import ExitStack

import click

from buzzbox.cli.files import HERE, BoxFlag, check_writable, force_flag, global_flag, write_whole
from buzzbox.errors import InputError
from buzzbox.setup.wording import counted, tell
from buzzbox_engines.events import MOST_SEATS


@click.command()
@click.option("--preset", metavar="NAME", help="one-key (the default), three-key, buzz or pico.")
@click.option(
    "--learn", is_flag=True, help="Ask for each button to be pressed, and note where it is."
)
@click.option("--seats", type=click.IntRange(1, MOST_SEATS), metavar="N", help="How many seats.")
@click.option(
    "--keys", type=click.Choice([1, 3]), help="At each seat, with --learn (1) or --preset pico (3)."
)
@force_flag
@click.pass_obj
def init(
    box: BoxFlag, preset: str | None, learn: bool, seats: int | None, keys: int | None, force: bool
) -> None:
    """Write a box.toml, and print its wiring.

    It goes in this folder, or where --box says. It keeps the language that --lang names.
    """
    from msgspec.structs import replace

    from buzzbox.setup.boxtext import box_text
    from buzzbox.setup.plantext import in_words
    from buzzbox.setup.presets import preset_for

    path = box.path or HERE
    if learn and preset:
        raise InputError("give --preset or --learn, not both.")
    chosen = None if learn else preset_for(preset or "one-key", seats, keys)
    check_writable(path, force=force)
    if chosen:
        config = chosen.build(seats or chosen.usual_seats)
    else:
        from buzzbox.hardware.gpio import naming_gpio_faults
        from buzzbox.hardware.loop import monotonic_us

        with naming_gpio_faults("--learn"):
            from buzzbox.setup.learn import Learner
        with ExitStack() as parts:
            config = Learner(monotonic_us, parts).learn(seats, keys or 1)
    if language := global_flag("lang"):
        config = replace(config, lang=language.code)
    write_whole(path, box_text(config))
    print(in_words(config), flush=True)
    what = counted(len(config.seat), "seat") + (f", {chosen.about}" if chosen else "")
    command = f"buzzbox --box {shlex.quote(str(path))}" if box.path else "buzzbox"
    first = "`buzzbox firmware install`, then " if config.board_places else ""
    tell(f"Wrote {path}: {what}.")
    tell(f"Next: {first}`{command} doctor`. `{command} wiring` prints the wires again.")


@click.command()
@click.pass_obj
def wiring(box: BoxFlag) -> None:
    """Print the wiring of the box.toml that there is."""
    from buzzbox.setup.plantext import in_words

    if (config := box.or_the_usual().named()) is None:
        raise InputError("there is no box.toml. Write one with `buzzbox init`.")
    print(in_words(config))
