import shutil

NAMES = "chromium", "chromium-browser", "google-chrome"


def find(playwright):
    """The Chromium on PATH, else Playwright's own."""
    return next(filter(None, map(shutil.which, NAMES)), playwright.chromium.executable_path)


def launch(playwright, *flags):
    """Its scroll bars take room, like a player's."""
    return playwright.chromium.launch(
        executable_path=find(playwright), args=flags, ignore_default_args=["--hide-scrollbars"]
    )
