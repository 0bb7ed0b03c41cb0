"""Taking a data.zip from one browser to another."""

from playwright.sync_api import expect

from tests.browser.history.test_imports import counts, drop
from tests.support.archives import GAMES, unzip, zip_up
from tests.support.replay_files import LOSS, evf, rawvf


def test_a_download_is_restored_by_a_drop_and_without_javascript(open_tab, tmp_path):
    first = open_tab()
    first.page.goto("/imports")
    games = {"win.evf": evf(), "loss.rawvf": rawvf(LOSS)}
    for name, data in games.items():
        (tmp_path / name).write_bytes(data)
    first["#files"].set_input_files([tmp_path / it for it in games])
    expect(first["#kept"]).to_have_text("2")
    before = first.page.request.get("/history.csv").text()
    files = unzip(first.page.request.get("/data.zip").body())
    (saved := tmp_path / "data.zip").write_bytes(zip_up(files | {GAMES: files[GAMES] + b"<b>"}))

    tab = open_tab()
    tab.page.request.post("/imports/remove", form={"sure": "on"}, max_redirects=0)
    tab.page.goto("/imports")
    expect(tab[".success"]).to_have_text("Your imported games have been removed.")
    tab["label.button"].first.wait_for()
    tab.page.route("**/imports", lambda route: route.fulfill(status=413), times=1)
    drop(tab, saved)
    expect(tab["#refused"]).to_contain_text("The server refused the upload (error 413).")
    drop(tab, saved, tmp_path / "win.evf")
    expect(tab["#doing"]).to_have_text("Finished. Files read: 2.")
    assert counts(tab) == [2, 1, 1]
    expect(tab["#restored .problem"]).to_have_text(f"{GAMES}, line 3: This is not a JSON object.")
    expect(tab["#kept"]).to_have_text("2")
    expect(tab["#remove"]).to_be_visible()
    expect(tab[".success"]).to_have_count(0)
    expect(tab["#report a:visible"].last).to_have_attribute("href", "/history")
    assert tab.page.request.get("/history.csv").text() == before

    plain = open_tab(java_script_enabled=False)
    plain.page.goto("/imports")
    plain["#files"].set_input_files(saved)
    plain["#import button"].click()
    expect(plain["#restored"]).to_contain_text("Games added: 2. Already here: 0.")
    assert plain.page.request.get("/history.csv").text() == before
