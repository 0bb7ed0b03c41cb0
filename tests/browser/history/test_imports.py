from playwright.sync_api import expect

from tests.support.replay_files import LOSS, avf, evf, rawvf


def counts(tab):
    expect(tab["#underway"]).to_be_hidden()
    return [int(it) for it in tab["#report dd"].all_inner_texts()]


def drop(tab, *paths):
    x, y = tab.middle_of(".drop-zone")
    data = {"items": [], "files": [str(it) for it in paths], "dragOperationsMask": 1}
    for kind in "dragEnter", "dragOver", "drop":
        tab.cdp.send("Input.dispatchDragEvent", {"type": kind, "x": x, "y": y, "data": data})


def test_an_archive_is_imported_through_a_failure_a_stop_and_a_repeat(open_tab, tmp_path):
    archive = tmp_path / "archive"
    (archive / "2021").mkdir(parents=True)
    # More than a folder lists at a time.
    for n in range(110):
        (archive / f"2021/{n}.rawvf").write_bytes(rawvf(LOSS.replace("3250", f"{n + 1}")))
    (archive / "win.avf").write_bytes(avf())
    (archive / "<i>cut.evf").write_bytes(evf()[:50])
    with (archive / "film.mp4").open("wb") as film:
        film.truncate(9 * 2**20)
    tab = open_tab(timezone_id="Asia/Shanghai")
    page, sent = tab.page, []
    page.goto("/history")
    tab["a[href$=imports]"].first.click()
    tab["label.button"].first.wait_for()

    tab["#files"].set_input_files(archive / "win.avf")
    expect(tab["#doing"]).to_have_text("Finished. Files read: 1.")
    assert counts(tab) == [1, 0, 0]
    expect(tab["#undated"]).to_be_hidden()
    assert "2021-03-03 21:06:07" in page.request.get("/history.csv").text()

    def fail_after_one(route):
        sent.append(route)
        route.continue_() if len(sent) == 1 else route.abort()

    page.route("**/imports", fail_after_one)
    tab["#folder"].set_input_files(archive / "2021")
    expect(tab["#doing"]).to_contain_text("The server cannot be reached.")
    expect(tab["#progress"]).to_have_js_property("position", 24 / 110)
    tab["#stop"].click()
    expect(tab["#doing"]).to_contain_text("Stopped. Files read: 24 of 110.")

    drop(tab, archive)
    expect(tab["#doing"]).to_contain_text("The server cannot be reached.")
    page.unroute("**/imports")
    assert counts(tab) == [86, 25, 2]
    assert sorted(" ".join(it.split()) for it in tab["#refused li"].all_text_contents()) == [
        "archive/<i>cut.evf This EVF file is cut off.",
        "archive/film.mp4 A replay file can have at most 8 MB.",
    ]
    expect(tab["#announcer"]).to_contain_text("Added: 86. Already here: 25. Refused: 2.")
    expect(tab["#kept"]).to_have_text("111")
    expect(tab["#undated"]).to_be_visible()

    tab["#remove [name=sure]"].check()
    tab["#remove button"].click()
    expect(tab[".success"]).to_be_visible()
    expect(tab["#remove"]).to_be_hidden()


def test_the_mouses_path_is_sent_once_after_the_game_and_drawn_where_it_went(open_tab):
    """On a board that is played upright, and watched both ways."""
    tab = open_tab(viewport={"width": 340, "height": 900})
    posts = []
    tab.start(layout="." * 14 + "\n" + "." * 13 + "*\n" + "*" * 13 + ".\n" + "." * 14)
    tab.page.on("request", lambda it: it.method == "POST" and posts.append(it))
    tab.click("0,0")
    (x, y), side = tab.middle_of("2,5"), tab.cell("2,5").bounding_box()["width"]
    for down in -3, -2, -1, 0.25:
        tab.mouse.move(x, y + down * side)
        tab.page.wait_for_timeout(30)
    with tab.page.expect_response("**/path") as kept:
        tab.mouse.down()
        tab.mouse.up()
    assert kept.value.status == 204
    tab.page.evaluate("dispatchEvent(new Event('online'))")
    tab.settle()
    assert [it.url.endswith("/path") for it in posts].count(True) == 1
    assert max(len(it.post_data) for it in posts if it.url.endswith("/moves")) < 200

    tab["#rest > summary"].click()
    tab["#to-review"].click()
    points = [it.split(",") for it in tab["#cursor .whole"].get_attribute("points").split()]
    assert [(int(y) // 16, int(x) // 16) for x, y in points] == [(2, 2), (2, 3), (2, 4), (2, 5)]
    assert int(points[-1][0]) % 16 in (11, 12)
    assert tab["#cursor .trail"].get_attribute("points") == ""
    tab["#play"].click()
    tab.expect_status("lost")
    for width in 340, 1300:
        tab.page.set_viewport_size({"width": width, "height": 900})
        (x, y), cell = tab.middle_of("#cursor .tip"), tab.cell("2,5").bounding_box()
        assert 0 < x - cell["x"] < cell["width"]
        assert 0 < y - cell["y"] < cell["height"]
    tab["[name=cursor][value=none]"].check()
    expect(tab["#cursor"]).to_be_hidden()
