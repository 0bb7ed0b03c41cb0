"""Finding and starting Chromium."""

import shutil

NAMES = "chromium", "chromium-browser", "google-chrome"
# Each new window would load the address bar's pop-ups, which doubles what a test costs. This list
# replaces Playwright's own, so it repeats the features of that one which would disturb a test.
UNWANTED = [
    *("WebUIOmniboxPopup", "WebUIOmniboxAimPopup", "SpareRendererForSitePerProcess"),
    *("PaintHolding", "HttpsUpgrades", "Translate", "MediaRouter", "OptimizationHints"),
    *("NetworkTimeServiceQuerying", "PreconnectToSearch", "AimEnabled", "LensOverlay"),
    *("AvoidUnnecessaryBeforeUnloadCheckSync", "DestroyProfileOnBrowserClose"),
]
LEAN = "--disable-gpu", f"--disable-features={','.join(UNWANTED)}"


def find(playwright):
    """Return the path of the Chromium on PATH, or else of Playwright's own."""
    return next(filter(None, map(shutil.which, NAMES)), playwright.chromium.executable_path)


def launch(playwright, *flags, shell=False):
    """Start Chromium, with scroll bars that take room as a player's do.

    `shell` prefers the headless shell: the same engine, whose windows cost half as much.
    """
    return playwright.chromium.launch(
        executable_path=(shell and shutil.which("chromium-headless-shell")) or find(playwright),
        args=[*LEAN, *flags],
        ignore_default_args=["--hide-scrollbars"],
    )
