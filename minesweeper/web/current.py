"""The objects behind Flask's `current_app`, `g` and `request`, for code that every move runs.

Reading an attribute through one of those proxies takes three calls, and this way one.
"""

from collections.abc import Callable

import flask
from flask.ctx import _AppCtxGlobals

app: Callable[[], flask.Flask] = flask.current_app._get_current_object  # type: ignore[attr-defined]
g: Callable[[], _AppCtxGlobals] = flask.g._get_current_object
request: Callable[[], flask.Request] = flask.request._get_current_object  # type: ignore[attr-defined]
