"""Joining a script or a style sheet with all that it imports, so that it takes one request."""

import posixpath
import re
from collections.abc import Mapping

CSS_IMPORT = re.compile(r'^@import "(.+)";', re.MULTILINE)
CUSTOM_MEDIA = re.compile(r"^@custom-media (--[\w-]+) ([^;]+);", re.MULTILINE)
MEDIA_RULE = re.compile(r"@media [^{]+")
IMPORT = re.compile(
    r'^import (?:(?:\{(\s*\w+(?:,\s*\w+)*,?\s*)\}|\* as (\w+)) from )?"(.+)";', re.MULTILINE
)
EXPORT = re.compile(r"^export ((?:const|class|function|async function) (\w+))", re.MULTILINE)
OTHER_FORM = re.compile(r"^(?:import|export)\b.*", re.MULTILINE)


def style_sheet(name: str, sources: Mapping[str, str]) -> str:
    """Return a style sheet with its imports in their places, and its media conditions written out.

    A condition such as `(--wide)` may be defined by `@custom-media` in any of `sources`. Raises
    `ValueError` for one that is not.
    """
    conditions = dict(CUSTOM_MEDIA.findall("\n".join(sources.values())))

    def write_out(found: re.Match[str]) -> str:
        if found[0] not in conditions:
            raise ValueError(f"{name} uses the media condition {found[0]}, which is not defined")
        return str(conditions[found[0]])

    own = CUSTOM_MEDIA.sub("", sources[name])
    own = MEDIA_RULE.sub(lambda rule: re.sub(r"--[\w-]+", write_out, rule[0]), own)
    return CSS_IMPORT.sub(lambda it: style_sheet(_resolve(name, it[1], sources), sources), own)


def script(name: str, sources: Mapping[str, str]) -> str:
    """Return one script that runs an ES module and its imports once each, in a browser's order.

    Each module becomes a function that returns its exports, which importers copy. Raises
    `ValueError` for a circle of imports, `export let`, and renamed or default imports and exports.
    """
    numbers: dict[str, int] = {}
    parts = ['"use strict"; { const modules = [];']

    def add(module: str, importers: tuple[str, ...]) -> None:
        if module in importers:
            raise ValueError(f"Imports form a circle: {' > '.join((*importers, module))}")
        if module in numbers:
            return

        def link(found: re.Match[str]) -> str:
            names, namespace, relative = found.groups()
            imported = _resolve(module, relative, sources)
            add(imported, (*importers, module))
            for wanted in re.findall(r"\w+", names or ""):
                if wanted not in _exports(sources[imported]):
                    raise ValueError(f"{module} imports {wanted}, which {imported} lacks")
            target = f"{{{names}}}" if names else namespace
            return f"const {target} = modules[{numbers[imported]}];" if target else ""

        body = EXPORT.sub(r"\1", IMPORT.sub(link, sources[module]))
        if other := OTHER_FORM.search(body):
            raise ValueError(f"{module} has a form of import or export not supported: {other[0]}")
        numbers[module] = len(numbers)
        exports = ", ".join(_exports(sources[module]))
        parts.append(f"modules.push((() => {{\n{body}\nreturn {{ {exports} }}; }})());")

    add(name, ())
    return "\n".join([*parts, "}"])


def _exports(source: str) -> list[str]:
    return [name for _, name in EXPORT.findall(source)]


def _resolve(importer: str, relative: str, sources: Mapping[str, str]) -> str:
    name = posixpath.normpath(f"{importer}/../{relative}")
    if name not in sources:
        raise ValueError(f"{importer} imports {relative}, which does not exist")
    return name
