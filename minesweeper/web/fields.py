"""What the forms share."""

from typing import Any

from wtforms import BooleanField


class Checkbox(BooleanField):
    """A checkbox that also reads 0, false, off and no as unticked, since programs send those."""

    def process_formdata(self, valuelist: list[Any]) -> None:
        """Read whether the box is ticked from the values that were posted for it."""
        self.data = bool(valuelist) and valuelist[0].lower() not in ("", "0", "false", "off", "no")
