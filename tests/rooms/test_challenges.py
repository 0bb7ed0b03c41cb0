import pytest

from tests.support.boards import stored
from tests.support.visitor import Visitor


@pytest.fixture
def link(player, time):
    """To a pasted board, which was won in 9 s with a hint."""
    game = player.paste()
    game.send("reveal:0,3", "hint")
    time.advance(9)
    form = game.win()["form#challenge"]
    links = {player.submit(form).response.location for _ in range(2)}
    assert len(links) == 1
    return links.pop()


def table(visitor, link):
    return [" ".join(it.get_text(" ").split()) for it in visitor.get(link).all("tbody tr")]


def test_a_challenge_hides_its_board_and_lists_each_friends_first_try(app, db, player, link, time):
    player.submit(player.get(link)["#rename"], nickname="Ann")
    friend, other, slow = Visitor(app), Visitor(app), Visitor(app)
    assert friend.get(link).all("[name=cell], [href*=replays], [href*='/games/']") == []
    assert "already has" in friend.post(link, nickname="ann").text("[role=alert]")
    game = friend.enter(friend.post(link, nickname="Bo"))
    assert friend.enter(friend.post(link, nickname="Bo")).id == game.id
    page = game.look()
    assert (page.marks, set(page.picture)) == ({"0,3": "start"}, {".", " "})
    assert page.text("#caption").endswith("A friend’s challenge · Time to beat: 9.00 s, with help")
    assert [friend.get(f"{game.url}/layout.txt").code, friend.post(f"{game.url}/repeat").code] == [
        403
    ] * 2
    assert friend.get(link).all("[href*=replays]") == []
    game.send("reveal:0,3")
    time.advance(12)
    assert game.win()["a#challenge"]["href"] == link
    lost = other.enter(other.post(link, nickname="Cy"))
    lost.lose()
    other.enter(other.post(f"{lost.url}/take-back")).win()
    assert other.post(link, nickname="Cy").response.location == link
    slow.post(link, nickname="Di")
    assert table(player, link) == [
        "Bo Won 12.00 s",
        "Ann Set the challenge, and may have known the board Won Assisted 9.00 s",
        "Cy Lost 0.00 s",
        "Di Unfinished",
    ]
    assert (
        len(friend.get(link).all("#attempts a")),
        stored(db, game.id).result.end_order,
    ) == (3, None)
    player.post("/data/delete", sure="on")
    assert [line[:2] for line in table(friend, link)] == ["Bo", "Cy", "Di"]


def test_a_challenger_is_asked_for_a_nickname_which_then_titles_their_replay(
    player, stranger, link
):
    assert [table(it, link)[0][:7] for it in (player, stranger)] == ["You Set", "The cha"]
    page = player.get(link)
    assert page["[autofocus]"]["name"] == "nickname"
    player.submit(page["#rename"], nickname="Ann")
    stranger.enter(stranger.post(link, nickname="Bo")).lose()
    replays = [stranger.get(it["href"]) for it in stranger.get(link).all("#attempts a")]
    assert [it.text("#replay h1").split(" · ")[-1] for it in replays] == ["Ann", "Bo"]


def test_the_page_has_one_main_button_at_each_stage(player, stranger, link):
    def main_buttons(visitor):
        return [it.text for it in visitor.get(link).all(".primary")]

    assert (main_buttons(player), main_buttons(stranger)) == (["Save"], ["Start"])
    player.submit(player.get(link)["#rename"], nickname="Ann")
    game = stranger.enter(stranger.post(link, nickname="Bo"))
    assert (main_buttons(player), main_buttons(stranger)) == (["Copy link"], ["Continue"])
    game.lose()
    assert main_buttons(stranger) == ["Review"]


def test_their_list_and_the_game_lead_back_to_a_challenges_results(app, player, stranger, link):
    stranger.post(link, nickname="Bo")
    for visitor in player, stranger:
        [row] = visitor.get("/challenges").all("#own-challenges tr")
        assert (row.a["href"], row.a.text, "2 players" in row.text) == (link, "Results", True)
    assert Visitor(app).get("/challenges").all("#own-challenges tr") == []
    assert player.get("/", follow_redirects=True)["a#challenge"]["href"] == link


def test_a_ranked_dailys_replay_says_whose_it_is(player, time):
    won = player.enter(player.post("/daily/2027-01-15/beginner")).win()
    player.submit(won["#banner form.copyable"], nickname="Ann")
    assert player.get(won["#banner [href*=replays]"]["href"]).text("#replay h1").endswith("· Ann")


def test_a_deleted_challenge_and_a_secret_board_are_refused(player, stranger, link):
    assert player.post(f"{player.deal().url}/challenge").code == 403
    daily = player.enter(player.post("/daily/2027-01-15/beginner"))
    assert (daily.win().all("#challenge"), player.post(f"{daily.url}/challenge").code) == ([], 403)
    player.post("/data/delete", sure="on")
    assert [stranger.get(link).code, stranger.post(link, nickname="Bo").code] == [404, 404]


def test_a_pasted_board_is_captioned_your_own_board_only_for_the_player_who_pasted_it(
    player, stranger, link
):
    replay = player.get(link)["[href*=replays]"]["href"]
    captions = [
        it.enter(it.post(f"{replay}/play")).look().text("#caption") for it in (player, stranger)
    ]
    assert ["Your own board" in it for it in captions] == [True, False]
