"""`buzzbox init`."""

from contextlib import ExitStack

import click

from buzzbox.cli.files import HERE, BoxFlag, check_writable, force_flag, write_whole
from buzzbox.errors import InputError
from buzzbox_engines.events import MOST_SEATS
from buzzbox_engines.words import near_miss


@click.command()
@click.option("--preset", metavar="NAME", help="one-key (the default), three-key, buzz or pico.")
@click.option(
    "--learn", is_flag=True, help="Ask for each button to be pressed, and note where it is."
)
@click.option("--seats", type=click.IntRange(1, MOST_SEATS), metavar="N", help="How many seats.")
@click.option("--keys", type=click.Choice(["1", "3"]), help="At each seat, with --learn (1).")
@force_flag
@click.pass_obj
def init(
    box: BoxFlag, preset: str | None, learn: bool, seats: int | None, keys: str | None, force: bool
) -> None:
    """Write a box.toml, and print its wiring.

    It goes in this folder, or where --box says.
    """
    from buzzbox.workshop.boxtext import box_text
    from buzzbox.workshop.plan import in_words
    from buzzbox.workshop.presets import PRESETS

    path, name = box.path or HERE, (preset or "one-key").lower()
    if learn and preset:
        raise InputError("give --preset or --learn, not both.")
    if keys and not learn:
        raise InputError("--keys goes with --learn. For three keys, try --preset three-key.")
    if name not in PRESETS:
        raise InputError(f"there is no preset {preset!r}. {near_miss(name, PRESETS)}")
    chosen = PRESETS[name]
    if not learn and seats and seats > chosen.most_seats:
        raise InputError(f"the {name} preset has up to {chosen.most_seats} seats, not {seats}.")
    check_writable(path, force=force)
    if learn:
        from buzzbox.box.gpio import naming_gpio_faults
        from buzzbox.box.loop import monotonic_us

        with naming_gpio_faults("--learn"):
            from buzzbox.workshop.learn import Learner
        with ExitStack() as parts:
            config = Learner(monotonic_us, parts).learn(seats, int(keys or 1))
    else:
        config = chosen.build(seats or chosen.usual_seats)
    write_whole(path, box_text(config))
    print(in_words(config), flush=True)
    what = f"{len(config.seat)} seats" + ("" if learn else f", {chosen.about}")
    flag = f" --box {path}" if box.path else ""
    first = "buzzbox firmware install, then " if config.board_places else ""
    click.echo(f"\nWrote {path}: {what}. Next: {first}buzzbox{flag} doctor", err=True)
