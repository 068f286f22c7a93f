import asyncio
import re
import threading

from buzzbox.classroom.classes import classes
from buzzbox.i18n.languages import LANGUAGES
from buzzbox.storage.database import opened, opened_to_read
from buzzbox.web.server import import_jobs, jobs, limits
from buzzbox.web.server.limits import MOST_JOBS, UPLOAD_BYTES
from tests.console.classroom.marks import class_of
from tests.console.web.server.fake_box import fetch, jobs_in_a_thread


async def post(browser, path, body=b""):
    answer = await fetch(browser, path, "POST", data=body)
    return answer.status, await answer.json()


async def test_pasted_names_become_a_class(box):
    status, answer = await post(await box.host(), "/classes?name=2B", "Ann\nZoë\n".encode())
    assert (status, answer["ok"], answer["said"][-1]) == (200, True, "2B has 2 pupils: Ann, Zoë.")
    with opened_to_read(box.data) as db:
        assert [each.name for each in classes(db)] == ["2B"]


async def test_a_class_is_reported_on_and_then_forgotten(box, monkeypatch):
    jobs_in_a_thread(monkeypatch)
    host, roster = await box.host(), "Pet;A;B\nRex;Łucja;Kowal\n".encode("cp1250")
    await post(host, "/classes?name=2B&file=a.csv&column=A&column=B&encoding=cp1250", roster)
    page, table, book = [
        await fetch(host, f"/classes/1/report.{e}") for e in ("html", "csv", "xlsx")
    ]
    assert all("Łucja Kowal" in each.body.decode() for each in (page, table))
    assert book.body.startswith(b"PK")
    assert book.headers["Content-Disposition"].startswith("attachment")
    assert page.headers["Cache-Control"] == "no-store"
    policy = page.headers["Content-Security-Policy"]
    assert "default-src 'none'" in policy
    assert "script" not in policy
    assert (await post(host, "/classes/1/forget"))[1]["ok"]
    assert not any(b"Kowal" in path.read_bytes() for path in box.data.iterdir())
    assert (await fetch(host, "/classes/1/report.html")).status == 404
    assert (await post(host, "/classes/1/forget"))[0] == 404


async def test_a_classs_quiz_answers_are_for_the_host_alone(box, monkeypatch):
    jobs_in_a_thread(monkeypatch)
    host = await box.host()
    await post(host, "/classes?name=2B", b"Ann\nBo\n")
    table, book = [await fetch(host, f"/classes/1/answers.{e}") for e in ("csv", "xlsx")]
    assert table.body.decode("utf-8-sig").startswith("Pupil,Quiz number,Date,Pack,")
    assert book.body.startswith(b"PK")
    assert book.headers["Content-Disposition"] == "attachment; filename*=UTF-8''2B-answers.xlsx"
    assert (await fetch(box.stranger, "/classes/1/answers.csv")).status == 401
    for nowhere in "2/answers.csv", "1/answers.html":
        assert (await fetch(host, f"/classes/{nowhere}")).status == 404


async def test_a_preview_changes_nothing_and_has_both_a_file_and_pasted_names(box, monkeypatch):
    jobs_in_a_thread(monkeypatch)
    host, pasted = await box.host(), "Zoë\nBo".encode()
    address, body = f"/classes?name=2B&pasted={len(pasted)}", pasted + b"Name,Age\nAnn,6\nBo,7"
    plan = (await post(host, f"{address}&preview", body))[1]["plan"]
    assert plan["joined"] == ["Ann", "Bo", "Zoë"]
    with opened_to_read(box.data) as db:
        assert not classes(db)
    confirming = f"{address}&seen={plan['version']}"
    assert [(await post(host, confirming, body))[0] for _ in range(2)] == [200, 409]


async def test_columns_in_doubt_are_shown_without_the_private_ones(box, monkeypatch):
    jobs_in_a_thread(monkeypatch)
    table = b"Kid,Password,Pet\nAnn,sesame,Rex"
    _, answer = await post(await box.host(), "/classes?name=2B&preview", table)
    assert answer["excerpt"] == {
        "columns": [1, 3],
        "headings": ["Kid", "Pet"],
        "rows": [["Ann", "Rex"]],
    }


async def test_a_bad_roster_is_explained(box, monkeypatch):
    jobs_in_a_thread(monkeypatch)
    host = await box.host()
    for query, body, cause in [
        ("name=2B", b"", "pasted.txt"),
        ("name=", b"Ann", "needs a name"),
        ("name=2B&file=a.xlsx", b"PK\x03\x04 torn", "a.xlsx"),
        ("name=2B&encoding=%00%ff", b"Ann", "encoding"),
    ]:
        status, answer = await post(host, f"/classes?{query}", body)
        assert (status, answer["ok"]) == (400, False), answer
        assert cause in answer["said"][0]


async def test_a_job_that_takes_too_long_is_stopped(box, monkeypatch):
    monkeypatch.setattr(limits, "JOB_S", 0)
    status, answer = await post(await box.host(), "/classes?name=2B", b"Ann")
    assert (status, answer["said"]) == (500, ["That took too long, and was stopped."])


async def test_a_large_upload_is_refused_before_it_ends(box):
    [cookie] = (await box.host()).cookie_jar
    head = f"POST /classes HTTP/1.1\r\nHost: localhost\r\nCookie: {cookie.key}={cookie.value}\r\n"
    over = UPLOAD_BYTES + 1
    for rest in (
        f"Content-Length: {over}\r\n\r\n",
        f"Transfer-Encoding: chunked\r\n\r\n{2 * over:x}\r\n{'a' * over}",
    ):
        reader, _ = await box.wire(head + rest)
        assert b" 413 " in await reader.readline()
        await reader.readuntil(b'{"ok": false')


async def test_jobs_run_one_at_a_time_while_phones_are_served(box, monkeypatch):
    started, may_finish = [], threading.Event()

    def work(job, data, most_s):
        started.append(job)
        may_finish.wait(10)
        return jobs.Result(200)

    monkeypatch.setattr(jobs, "run", work)
    host = await box.host()
    asked = [asyncio.create_task(post(host, "/classes/1/forget")) for _ in range(MOST_JOBS + 1)]
    assert (await next(asyncio.as_completed(asked)))[0] == 503
    await box.phone()
    assert len(started) <= 1
    may_finish.set()
    assert [status for status, _ in await asyncio.gather(*asked)].count(200) == MOST_JOBS


async def test_only_the_host_edits_a_class_and_a_repeated_request_acts_once(box, monkeypatch):
    jobs_in_a_thread(monkeypatch)
    host = await box.host()
    with opened(box.data) as db:
        class_of(db, "Ann", "Bo")
        class_of(db, "Cy", name="Elm")
    assert (await fetch(box.stranger, "/classes/1/pupils")).status == 401
    for path, body, again in [
        ("add", b'{"name": "Di"}', 400),
        ("pupils/1/move", b'{"to": 2}', 404),
        ("pupils/2/merge", b'{"to": 4}', 404),
    ]:
        askers = box.stranger, host, host
        statuses = [(await post(each, f"/classes/1/{path}", body))[0] for each in askers]
        assert statuses == [401, 200, again]
    for body in b"[", b'{"name": 3}', b'{"name": "\xff"}', b"":
        assert (await post(host, "/classes/1/pupils/4/rename", body))[0] == 400
    listed = await (await fetch(host, "/classes/1/pupils")).json()
    assert [pupil["name"] for pupil in listed["pupils"]] == ["Di"]


async def test_the_reader_of_a_list_speaks_the_boxs_language(box, monkeypatch):
    jobs_in_a_thread(monkeypatch)
    host = await box.host()
    monkeypatch.setattr(import_jobs._, "language", LANGUAGES["ja"])
    lists = "氏名,学籍番号\n青木 花,1\n,2\n青木 花,3\n".encode(), b"PK\x03\x04", b"%PDF", b"1\n2\n"
    for content, status in zip(lists, (200, 400, 400, 400), strict=True):
        answer = await post(host, "/classes?name=2B&preview&file=a", content)
        assert (answer[0], bool(answer[1]["said"])) == (status, True)
        assert set(re.findall("[a-z]{2,}", str(answer[1]["said"]))) <= {"xlsx"}
