import aiohttp
import pytest

from tests.console.web.server.fake_box import fetch

BY_ITS_ADDRESS, BY_A_PROXY = {"Host": "192.0.2.7"}, {"X-Forwarded-For": "192.0.2.9"}


@pytest.mark.parametrize("headers", [BY_ITS_ADDRESS, BY_A_PROXY])
async def test_a_stranger_gets_neither_the_touch_screen_nor_a_pad(box, headers):
    reply = await fetch(box.stranger, "/touch", headers=headers)
    assert (reply.status, reply.headers["Location"]) == (303, "/")
    with pytest.raises(aiohttp.WSServerHandshakeError, match="401"):
        await box.socket("/ws/pad/0", headers=headers)


async def test_the_boxs_own_screen_needs_no_pin_and_outranks_an_unlocked_browser(box):
    host = await box.host()
    laptop = await box.socket("/ws/pad/0", host, headers=BY_A_PROXY)
    assert (await laptop.receive_json())["type"] == "welcome"
    assert await box.hears() == {"type": "pad", "phone": 1, "place": 0}

    own = await box.socket("/ws/pad/0")
    assert (await own.receive_json())["type"] == "welcome"
    assert await box.hears("pad", "online") == await box.hears("pad", "online")  # the same seat

    again = await box.socket("/ws/pad/0", host, headers=BY_A_PROXY)
    assert await again.receive_json() == {"type": "refused", "why": "full"}
    assert (await fetch(box.stranger, "/host")).status == 401
