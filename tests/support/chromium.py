import shutil

NAMES = "chromium", "chromium-browser", "google-chrome"


def launch(playwright, *flags):
    """The Chromium on PATH, else Playwright's own. Its scroll bars take room, like a player's."""
    path = next(filter(None, map(shutil.which, NAMES)), None)
    return playwright.chromium.launch(
        executable_path=path, args=flags, ignore_default_args=["--hide-scrollbars"]
    )
