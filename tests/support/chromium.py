import shutil

NAMES = "chromium", "chromium-browser", "google-chrome"


def launch(playwright):
    """The Chromium on PATH, else Playwright's own. Scroll bars take room, as they do for players."""
    path = next(filter(None, map(shutil.which, NAMES)), None)
    return playwright.chromium.launch(executable_path=path, ignore_default_args=["--hide-scrollbars"])
