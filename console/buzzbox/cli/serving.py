"""`--web`."""

from collections.abc import Iterator
from contextlib import closing, contextmanager

import click

from buzzbox.cli.flags import data_folder, global_flag
from buzzbox.config.schema import BoxConfig
from buzzbox.i18n.languages import Language
from buzzbox.web.invitation import Inviter
from buzzbox.web.link import Link, listening_socket
from buzzbox.web.web import Web, secrets_in

LOOPBACK, USUAL_PORT = "127.0.0.1", 8080


@contextmanager
def serving(config: BoxConfig, language: Language, *, virtual: bool) -> Iterator[Web]:
    address, port = global_flag("listen"), global_flag("port")
    listener = listening_socket(address or LOOPBACK, USUAL_PORT if port is None else port)
    inviter = Inviter(data_folder(), *listener.getsockname()[:2])
    invitation = inviter.invitation()
    box = {"data": str(data_folder().absolute()), "virtual": virtual, "lang": language.code}
    with closing(Link(listener, {"type": "hello", **secrets_in(invitation), **box})) as link:
        link.wait_until_ready()
        click.echo(f"TV:     http://{invitation.address}/", err=True)
        click.echo(f"Phones: {invitation.join_url}?code={invitation.code}", err=True)
        click.echo(f"Host:   http://{invitation.address}/host?pin={invitation.pin}", err=True)
        if not address:
            click.echo(
                "Only this machine can open them. For phones, add --listen 0.0.0.0.", err=True
            )
        web = Web(link, invitation, list(config.capabilities.keys))
        web.choose_address = inviter.choose
        with inviter.following(web.invite):
            yield web
