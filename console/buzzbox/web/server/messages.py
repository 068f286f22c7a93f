"""All that a browser may say. Anything else costs it its socket."""

from datetime import datetime
from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.json import Decoder

from buzzbox.web.server.limits import ID_LETTERS, LARGEST_NUMBER, NAME_LETTERS, YEARS
from buzzbox_engines.events import HIGHEST_SEAT, MOST_SEATS

# msgspec itself refuses NaN, infinities and lone surrogates.
Count = Annotated[int, Meta(ge=0, le=2**53)]
Small = Annotated[int, Meta(ge=0, le=9999)]
Word = Annotated[str, Meta(max_length=ID_LETTERS)]
Name = Annotated[str, Meta(max_length=NAME_LETTERS)]
SeatNumber = Annotated[int, Meta(ge=1, le=HIGHEST_SEAT)]
PhoneMs = Annotated[float, Meta(ge=0, le=1e13)]
KeyName = Literal["A", "B", "C"]


class Message(Struct, tag=str.lower, forbid_unknown_fields=True):
    pass


class Hello(Message):
    token: Word | None = None
    code: Word | None = None
    name: Name = ""

    def __post_init__(self) -> None:
        if (self.token is None) == (self.code is None):
            raise ValueError("either a token or a code")


class Pong(Message):
    n: Count
    t: PhoneMs


class Key(Message):
    key: KeyName
    down: bool
    t: PhoneMs


class Pick(Message):
    id: Word


class Number(Message):
    value: Annotated[int, Meta(ge=-LARGEST_NUMBER, le=LARGEST_NUMBER)]


class Pin(Message):
    seat: Annotated[int, Meta(ge=0, le=MOST_SEATS)]  # 0 is the table
    key: KeyName
    down: bool


class Do(Message):
    id: Word


class Pause(Message):
    pass


class Rename(Message):
    seat: SeatNumber
    name: Name


class Move(Message):
    seat: SeatNumber
    to: SeatNumber


class Remove(Message):
    seat: SeatNumber


class Lesson(Message):
    class_id: Count | None
    game: Word
    preset: Word


class Date(Message):
    year: Annotated[int, Meta(ge=YEARS[0], le=YEARS[-1])]
    month: Small
    day: Small
    hour: Small
    minute: Small

    def __post_init__(self) -> None:
        datetime(self.year, self.month, self.day, self.hour, self.minute)  # raises if there is none


class Address(Message):
    address: Word


class Off(Message):
    pass


FROM_NEWCOMER: Decoder[Message] = Decoder(Hello)
FROM_PHONE: Decoder[Message] = Decoder(Pong | Key | Pick | Number | Pause)
FROM_BOX_PAGE: Decoder[Message] = Decoder(Pin)
FROM_HOST: Decoder[Message] = Decoder(
    Pick | Do | Pause | Rename | Move | Remove | Lesson | Date | Address | Off
)
