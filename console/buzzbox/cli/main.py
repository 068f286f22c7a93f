"""Runs the `buzzbox` command. All bad input ends here, as one message and exit status 2."""

import os
import sys
from pathlib import Path

import click

from buzzbox.cli import demo, play
from buzzbox.cli.flags import BoxFlag, events_file, events_flag
from buzzbox.errors import InputError
from buzzbox.i18n.languages import LANGUAGES, language_named
from buzzbox.setup.stdio import tell
from buzzbox_engines.contract import GameError
from buzzbox_engines.options import SetupError

BAD_INPUT = 2
INTERRUPTED = 130
NEED_NO_BOX = (
    *("games", "simulate", "history", "replay", "scores"),
    *("pin", "token", "firmware", "pack"),
)
RUN_A_BOX = (None, "party", "night", "play", "demo", "kiosk")
SERVE_PAGES = (None, "party", "night", "play", "kiosk")
GLOBAL_FLAGS = {
    "--box": " FILE",
    "--data": " DIR",
    "--lang": " CODE",
    "--plugin": " FILE",
    "--virtual": "",
    "--web": "",
    "--port": " N",
    "--listen": " ADDRESS",
}


class _Commands(click.Group):
    """Imports the other commands only when one is looked for, to start a box sooner."""

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.commands:
            self._add_the_others()
        return super().get_command(ctx, cmd_name)

    def list_commands(self, ctx: click.Context) -> list[str]:
        self._add_the_others()
        return super().list_commands(ctx)

    def _add_the_others(self) -> None:
        from buzzbox.cli import backup, classes, figures, games, new_game, packs, party, setup

        for command in (
            *(classes.group, packs.group, figures.figures, new_game.new_game, party.party),
            *(games.games, games.simulate, games.history, games.replay, games.scores),
            *(setup.init, setup.wiring, setup.doctor, setup.judge, setup.firmware),
            *(setup.pin, setup.token, backup.backup, backup.restore),
        ):
            self.add_command(command)


@click.group(
    cls=_Commands,
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.option("--box", metavar="FILE", type=Path, help="The box.toml that describes the hardware.")
@click.option(
    "--data", metavar="DIR", type=Path, envvar="BUZZBOX_DATA", help="Where games are remembered."
)
@click.option(
    "--lang",
    metavar="|".join(LANGUAGES),
    callback=lambda context, flag, name: None if name is None else language_named(name),
    help="The language of the panels, the games' views and the pages.",
)
@click.option(
    "--plugin",
    "plugins",
    metavar="FILE",
    type=Path,
    multiple=True,
    help="Add the game in this Python file, or in a folder that `new-game` made.",
)
@click.option(
    "--virtual", is_flag=True, help="Try the box in box.toml on the keyboard, with nothing wired."
)
@click.option("--web", is_flag=True, help="Serve pages for a TV, phones and the host.")
@click.option(
    "--port", type=click.IntRange(0, 65535), metavar="N", help="Of the pages: 8080 unless given."
)
@click.option("--listen", metavar="ADDRESS", help="For --web: 0.0.0.0 lets the network in.")
@events_flag
@click.version_option(package_name="buzzbox")
@click.pass_context
def buzzbox(context: click.Context, /, box: Path | None, **others: object) -> None:
    """A buzzer console that knows who was last, and shows why.

    With no command it runs the box from its lobby: the one in box.toml, or else a virtual one.
    New here? Try `buzzbox party`.
    """
    context.obj = BoxFlag(box)
    has_pages = others["web"] or context.invoked_subcommand == "party"
    if not has_pages and (others["port"] is not None or others["listen"]):
        raise InputError("--port and --listen are for the pages. Add --web.")
    if has_pages and context.invoked_subcommand not in SERVE_PAGES:
        raise InputError("--web goes with the lobby, `party`, `night`, `play` or `kiosk`.")
    if others["virtual"] and context.invoked_subcommand not in SERVE_PAGES:
        raise InputError("--virtual goes with the lobby, `party`, `night`, `play` or `kiosk`.")
    if events_file() is not None and context.invoked_subcommand not in RUN_A_BOX:
        raise InputError(
            "--events goes with the lobby, `party`, `night`, `play`, `demo` or `kiosk`."
        )
    if context.invoked_subcommand in (*NEED_NO_BOX, "figures"):
        context.obj.named()  # they have no use for it, but a broken one must not pass for good
    if context.invoked_subcommand is None:
        play.from_the_lobby(context.obj)


for command in play.night, play.play, play.kiosk, demo.demo:
    buzzbox.add_command(command)


def _in_words(error: Exception) -> str:
    if isinstance(error, click.NoSuchOption) and (flag := error.option_name) in GLOBAL_FLAGS:
        return f"{flag} goes before the command: buzzbox {flag}{GLOBAL_FLAGS[flag]} COMMAND."
    if isinstance(error, click.UsageError) and error.ctx:
        return f"{error.format_message()} See `{error.ctx.command_path} --help`."
    return str(error)


def main() -> None:
    try:
        buzzbox.main(prog_name="buzzbox", standalone_mode=False)
        sys.stdout.flush()
    except BrokenPipeError:  # the reader, such as `head`, has had enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except (InputError, SetupError, GameError, click.ClickException) as error:
        printable = "".join(c if c.isprintable() else repr(c)[1:-1] for c in _in_words(error))
        tell(f"buzzbox: {printable}")
        sys.exit(BAD_INPUT)
    except (click.Abort, KeyboardInterrupt):
        sys.exit(INTERRUPTED)
