"""Playing together: making a room, joining it, and hosting its rounds."""

from flask import Blueprint, abort, flash, redirect, render_template, request, session, url_for
from werkzeug import Response

from minesweeper.errors import NotFoundError, RefusedError
from minesweeper.messages import Message
from minesweeper.model.room import Member, Role, Room
from minesweeper.play import nicknames
from minesweeper.play.nicknames import NicknameError
from minesweeper.play.rooms import matches, rooms
from minesweeper.rules.size import BoardError
from minesweeper.web import metered, visitor
from minesweeper.web.rooms import results_file, room_page, room_stream
from minesweeper.web.rooms.forms import SUGGESTED, RoomForm
from minesweeper.web.services import database, from_htmx, services
from minesweeper.web.words.catalogue import say

blueprint = Blueprint("rooms", __name__, url_prefix="/rooms")

Page = Response | str | tuple[str, int]


@blueprint.get("")
def start_page() -> Page:
    """Show the forms to join and to make a room, or redirect to the room whose code was typed."""
    if code := rooms.read_code(request.args.get("code", "")):
        return _to_room(code)
    return _start_page()


@blueprint.post("")
def create() -> Page:
    """Make a room with the posted options and the visitor as its host, and redirect to it."""
    form = RoomForm.posted()
    role = Role.WATCHER if form.watching.data else Role.PLAYER
    try:
        options, player = form.options(), visitor.player_for_new_game()
        services().limits.count_round(player)
        room = services().rooms.create(player, form.nickname.data or "", options, role)
    except (BoardError, NicknameError) as error:
        return _start_page(form, error=error.message), 422
    return _to_room(room.code)


@blueprint.get("/<code>")
def page(code: str) -> Page:
    """Show a room to a member, noting their visit, and the form for joining it to anyone else.

    An unknown code gets the start page: as a 404, or by a redirect if the visitor was in that room.
    A code in another spelling is redirected. Any htmx request is only told to reload.
    """
    if from_htmx():
        # A script was redirected here, and a room's page cannot be swapped into another page.
        return Response(status=200, headers={"HX-Refresh": "true"})
    try:
        room, member = _find(code)
    except NotFoundError as error:
        was_in = session.get("room") == code
        visitor.note_room(None)
        if was_in:
            flash(say(Message("That room has been cleared, since nobody had it open.")))
            return redirect(url_for(".start_page"), 303)
        return _start_page(code=rooms.read_code(code), code_error=error.message), 404
    if code != room.code:
        return _to_room(room.code)
    visitor.note_room(room.code if member else None)
    if room.options.is_match and room.round:
        # One who has left a match still sees what became of it.
        member = room.member(visitor.player_or_stranger().id)
    return room_page.show(room, member) if member else _join_page(room)


@blueprint.post("/<code>/join")
def join(code: str) -> Page:
    """Add the visitor to a room under the posted nickname, or change a member's nickname."""
    (room, member), nickname = _find(code), request.form.get("nickname", "")
    try:
        services().rooms.join(room.code, visitor.ensure_player(), nickname)
    except NicknameError as error:
        if member:
            return room_page.show(room, member, name_error=error.message), 422
        return _join_page(room, nickname, error.message), 422
    if member and nicknames.tidy(nickname) != member.nickname:
        flash(say(Message("Your nickname has been changed.")))
    return _to_room(room.code)


@blueprint.get("/<code>/results.csv")
def download_results(code: str) -> Response:
    """Send the results of the latest round as a CSV file, once it is over. Only the host may."""
    room, _ = _as_member(code)
    rooms.check_host(room, visitor.require_player())
    return results_file.of(services().rooms.state(room).room)


@blueprint.post("/<code>/names")
def choose_names(code: str) -> Response:
    """Have this browser's view for watching name everyone if `everyone` is 1, else the top five."""
    room, _ = _as_member(code)
    session["everyone"] = request.form.get("everyone") == "1"
    return _to_room(room.code)


@blueprint.get("/<code>/news")
def news(code: str) -> Page:
    """Return the parts of a member's page that change while it is open, as an HTML fragment."""
    return room_page.news(*_as_member(code))


@blueprint.get("/<code>/live")
def stream(code: str) -> Response:
    """Open an event stream that sends a member's page the changes to the room and its round."""
    return room_stream.open_for_visitor(_as_member(code)[0])


@blueprint.post("/<code>/here")
def note_presence(code: str) -> Response:
    """Note that a member's page is still open. A stream can outlive its page by many minutes."""
    _as_member(code)
    return Response(status=204)


@blueprint.post("/<code>/options")
def save_options(code: str) -> Page:
    """Save the posted options for the next round, and redirect to the room. Only the host may.

    Bad options show the room with the error, as a 422.
    """
    room, member = _as_member(code)
    try:
        _with_posted_options(room)
    except BoardError as error:
        return _refused(room, member, error)
    flash(say(Message("The options have been saved.")))
    return _to_room(room.code)


@blueprint.post("/<code>/rounds")
def start_round(code: str) -> Page:
    """Save any posted options, start a round, and redirect to the room. Only the host may.

    Bad options, or a room with nobody to play, show the room with the error, as a 422.
    """
    (room, member), player = _as_member(code), visitor.require_player()
    try:
        room = _with_posted_options(room)
        services().limits.count_round(player)
        services().rooms.start_round(room, player, metered.solve)
    except BoardError as error:
        return _refused(room, member, error)
    return _to_room(room.code)


@blueprint.post("/<code>/end")
def end_round(code: str) -> Response:
    """End the round with the posted number for everyone. Only the host may."""
    room, _ = _as_member(code)
    services().rooms.end_round(
        room.code, visitor.require_player(), request.form.get("round", type=int)
    )
    return _to_room(room.code)


@blueprint.post("/<code>/lock")
def lock(code: str) -> Response:
    """Lock a room against newcomers, or unlock it if `locked` is 0. Only the host may."""
    room, _ = _as_member(code)
    locked = request.form.get("locked") != "0"
    services().rooms.lock(room.code, visitor.require_player(), locked=locked)
    flash(say(Message("The room is locked.") if locked else Message("The room is open again.")))
    return _to_room(room.code)


@blueprint.post("/<code>/bots")
def add_bot(code: str) -> Response:
    """Add a bot of the posted rating to a room. Only the host may."""
    (room, _), rating = _as_member(code), request.form.get("rating", 0, type=int)
    services().rooms.add_bot(room.code, visitor.require_player(), rating)
    # The browser opens the closed panel that holds this form, so that another bot can be added.
    return redirect(url_for(".page", code=room.code, _anchor="add-bot"), 303)


@blueprint.post("/<code>/remove")
def remove(code: str) -> Response:
    """Remove the member with the posted number from a room. Only the host may."""
    room, _ = _as_member(code)
    services().rooms.remove(
        room.code, visitor.require_player(), request.form.get("member", type=int)
    )
    return _to_room(room.code)


@blueprint.post("/<code>/role")
def change_role(code: str) -> Response:
    """Let a member play, only watch, or leave the room, as the posted `role` says."""
    room, role = _as_member(code)[0], request.form.get("role")
    if role not in (Role.PLAYER, Role.WATCHER, Role.LEFT):
        abort(400)
    services().rooms.change_role(room.code, visitor.require_player(), Role(role))
    if role != Role.LEFT or room.options.is_match:
        return _to_room(room.code)
    visitor.note_room(None)
    flash(say(Message("You have left the room.")))
    return redirect(url_for(".start_page"), 303)


@blueprint.get("/<code>/<any(join, rounds, options):_form>")
def after_refusal(code: str, _form: str) -> Response:
    """Redirect to the room. A browser asks for these addresses after a refused form."""
    return _to_room(rooms.read_code(code))


def _find(code: str) -> tuple[Room, Member | None]:
    """Return a room, and the visitor as its member if they are one. Note a member's visit.

    A member's match is started if that has not been done yet.
    """
    room, player = services().rooms.find(rooms.read_code(code)), visitor.known_player()
    member = room.member(player.id) if room and player else None
    if room and member and member.is_in:
        if room.options.is_match and room.round is None:
            room = matches.start(database(), room, metered.solve)
            member = room.member(member.player_id or "") or member
        services().rooms.note_visit(room, member)
        return room, member
    # Wrong codes are counted by browser. A script could use up a limit by address, and shut out a
    # class behind it. One that makes new cookies is held off by the number of codes instead.
    tries = services().limits.wrong_codes(visitor.login_key() or session.get("promised_id", ""))
    # Past the limit even a right code is refused, or a guesser could still recognise it.
    tries.check()
    if room is None:
        tries.spend(1)
        raise NotFoundError(rooms.NO_SUCH_ROOM)
    return room, None


def _as_member(code: str) -> tuple[Room, Member]:
    room, member = _find(code)
    if member is None:
        raise RefusedError(rooms.JOIN_FIRST)
    return room, member


def _with_posted_options(room: Room) -> Room:
    """Save the options in the request, if it has any, and return the room with them."""
    if "mode" not in request.form:
        return room
    options = RoomForm.posted().options()
    return services().rooms.change_options(room.code, visitor.require_player(), options)


def _refused(room: Room, member: Member, error: BoardError) -> Page:
    form = RoomForm.posted() if "mode" in request.form else None
    return room_page.show(room, member, form=form, error=error.message), 422


def _to_room(code: str) -> Response:
    return redirect(url_for(".page", code=code), 303)


def _start_page(
    form: RoomForm | None = None,
    *,
    error: Message | str | None = None,
    code: str = "",
    code_error: Message | str | None = None,
) -> str:
    player = visitor.known_player()
    return render_template(
        "rooms/start.html",
        form=form or RoomForm.of(SUGGESTED, player.nickname if player else None),
        error=error,
        code=code,
        code_error=code_error,
        own_codes=services().rooms.codes_of(player) if player else [],
    )


def _join_page(room: Room, nickname: str | None = None, error: Message | str | None = None) -> str:
    player, closed = visitor.known_player(), None
    try:
        rooms.check_admits(room, room.member(player.id) if player else None)
    except RefusedError as refusal:
        closed = refusal.message
    if nickname is None and player:
        nickname = player.nickname
    return render_template(
        "rooms/join.html",
        room=room,
        nickname=nickname,
        error=error,
        closed=closed,
    )
