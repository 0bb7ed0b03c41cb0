import pytest

from minesweeper.web import bundles


def test_each_module_runs_once_and_after_what_it_imports():
    sources = {
        "js/game/page.js": 'import "./keys.js";\nimport * as words from "../words.js";\nPAGE',
        "js/game/keys.js": 'import {\n  say,\n} from "../words.js";\nKEYS',
        "js/words.js": "export const say = WORDS;\nexport async function ask() {}",
        "js/other.js": "OTHER",
    }
    joined = bundles.script("js/game/page.js", sources)
    assert [joined.count(it) for it in ("WORDS", "KEYS", "PAGE", "OTHER")] == [1, 1, 1, 0]
    assert joined.index("WORDS") < joined.index("KEYS") < joined.index("PAGE")
    assert "return { say, ask };" in joined
    assert "const words = modules[0];" in joined


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ('import "./gone.js";', "a.js imports ./gone.js, which does not exist"),
        ('import { two } from "./b.js";', "a.js imports two, which b.js lacks"),
        ('import "./c.js";', "circle: a.js > c.js > a.js"),
        ('import { one as other } from "./b.js";', "a.js .* not supported: import { one as"),
        ('import one from "./b.js";', "not supported: import one"),
        ("export let changing;", "not supported: export let changing"),
        ("export default 1;", "not supported: export default"),
    ],
)
def test_what_cannot_be_joined_is_refused_with_its_cause(source, cause):
    sources = {"a.js": source, "b.js": "export const one = 1;", "c.js": 'import "./a.js";'}
    with pytest.raises(ValueError, match=cause):
        bundles.script("a.js", sources)


def test_a_style_sheet_has_its_imports_in_their_places():
    sources = {"css/a.css": '@import "b.css";\n@import "c.css";\nA', "css/b.css": "B"}
    assert bundles.style_sheet("css/a.css", sources | {"css/c.css": "C"}) == "B\nC\nA"


def test_a_named_media_condition_is_written_out_in_every_sheet():
    sources = {
        "a.css": "@media (--small) and (not (--wide)), print { a { top: var(--wide) } }",
        "b.css": "@custom-media --small (a) or (b);\n@custom-media --wide (c);",
    }
    assert bundles.style_sheet("a.css", sources) == (
        "@media ((a) or (b)) and (not ((c))), print { a { top: var(--wide) } }"
    )
    assert not bundles.style_sheet("b.css", sources).strip()


def test_an_unknown_media_condition_is_refused_by_name():
    with pytest.raises(ValueError, match=r"a\.css uses the media condition --huge"):
        bundles.style_sheet("a.css", {"a.css": "@media (--huge) {}"})
