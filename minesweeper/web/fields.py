"""What the forms share. Refusals are our own messages, so that they can be translated."""

from collections.abc import Container, Iterable
from typing import Any

from flask import abort
from wtforms import BooleanField, Field, Form, StringField

from minesweeper.messages import ExplainedError, Message


class InvalidError(ExplainedError):
    """A field holds what it may not."""


class DeclaredForm(Form):
    def fault(self) -> Message | str | None:
        """What is wrong with the first field that is wrong."""
        try:
            self.validate()
        except InvalidError as error:
            return error.message
        return None

    def check(self) -> None:
        """Refuse a malformed request. For forms that our own pages always get right."""
        if fault := self.fault():
            abort(400, fault)


class Allowed:
    """Validates that a field holds one of some values. One that is left out keeps its default."""

    def __init__(self, values: Container[Any], fault: Message, *, required: bool = False) -> None:
        self.values, self.fault, self.required = values, fault, required

    def __call__(self, _form: object, field: Field) -> None:
        if (field.raw_data or self.required) and (
            field.data is None or field.data not in self.values
        ):
            raise InvalidError(self.fault)


def one_of(name: str, values: Iterable[str]) -> StringField:
    fault = Message(
        "The filter “%(name)s” is one of: %(values)s.", name=name, values=", ".join(values)
    )
    return StringField(validators=[Allowed(("", *values), fault)])


class Checkbox(BooleanField):
    """Programs write an unticked box in many ways."""

    def process_formdata(self, valuelist: list[Any]) -> None:
        self.data = bool(valuelist) and valuelist[0].lower() not in ("", "0", "false", "off", "no")
