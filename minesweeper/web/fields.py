"""What the forms share. Refusals are our own messages, so that they can be translated."""

from collections.abc import Container
from typing import Any

from wtforms import BooleanField, Field, Form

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


class Allowed:
    """Validates that a field, unless it is left out, holds one of `values`."""

    def __init__(self, values: Container[Any], fault: Message) -> None:
        self.values, self.fault = values, fault

    def __call__(self, _form: object, field: Field) -> None:
        """Raise `InvalidError` if the field was sent with a value that is not among `values`."""
        if field.raw_data and field.data not in self.values:
            raise InvalidError(self.fault)


class Checkbox(BooleanField):
    """A checkbox that also reads 0, false, off and no as unticked, since programs send those."""

    def process_formdata(self, valuelist: list[Any]) -> None:
        """Read whether the box is ticked from the values that were posted for it."""
        self.data = bool(valuelist) and valuelist[0].lower() not in ("", "0", "false", "off", "no")
