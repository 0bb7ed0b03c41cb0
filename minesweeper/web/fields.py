"""What the forms share. Refusals are our own messages, so that they can be translated."""

from collections.abc import Container, Iterable
from typing import Any

from flask import abort
from wtforms import BooleanField, Field, Form, StringField

from minesweeper.messages import ExplainedError, Message


class InvalidError(ExplainedError):
    """A form's field has a value that is not allowed."""


class DeclaredForm(Form):
    """A form whose validators raise `InvalidError`, so validation stops at the first fault."""

    def fault(self) -> Message | str | None:
        """Validate the form, and return the message for the first invalid field, or None."""
        try:
            self.validate()
        except InvalidError as error:
            return error.message
        return None

    def check(self) -> None:
        """Validate the form, and abort the request with a 400 if a field is invalid."""
        if fault := self.fault():
            abort(400, fault)


class Allowed:
    """Validates that a field holds one of `values`. Unless `required`, it may be left out."""

    def __init__(self, values: Container[Any], fault: Message, *, required: bool = False) -> None:
        self.values, self.fault, self.required = values, fault, required

    def __call__(self, _form: object, field: Field) -> None:
        """Raise `InvalidError` if the field's value is not allowed."""
        if (field.raw_data or self.required) and (
            field.data is None or field.data not in self.values
        ):
            raise InvalidError(self.fault)


def one_of(name: str, values: Iterable[str]) -> StringField:
    """Return a field for the filter `name`, which must be empty or one of `values`."""
    fault = Message(
        "The filter “%(name)s” is one of: %(values)s.", name=name, values=", ".join(values)
    )
    return StringField(validators=[Allowed(("", *values), fault)])


class Checkbox(BooleanField):
    """A checkbox that also reads 0, false, off and no as unticked, since programs send those."""

    def process_formdata(self, valuelist: list[Any]) -> None:
        """Read whether the box is ticked from the values that were posted for it."""
        self.data = bool(valuelist) and valuelist[0].lower() not in ("", "0", "false", "off", "no")
