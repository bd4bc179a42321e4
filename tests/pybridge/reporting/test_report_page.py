"""The page as Chromium shows it."""

import re
import shutil

import pytest
from playwright.sync_api import sync_playwright

import rulesketch

HOSTILE = '<img src=x onerror=window.hit=1><script>window.hit=1<\\script>{{7*7}}&amp;"'
FAULTY = """
symbol(A) :- has_element(A,B), type(B,circle), has_element(A,C), near(B,C).
symbol(A) :- has_element(A,B), type(B,circle), has_element(A,C), inside(C,B), near(C,B).
symbol(A) :- has_element(A,B), has_element(A,C), e(B,C), w(B,C).
symbol(train6).
symbol(train8).
"""


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


@pytest.fixture
def show(browser, tmp_path):
    """Opens a page offline, its own policy lifted, and checks that it asks for nothing more."""
    context = browser.new_context(offline=True, bypass_csp=True)
    asked = []
    context.on("request", lambda request: asked.append(request.url))

    def opened(html):
        (tmp_path / "page.html").write_text(html, encoding="utf-8")
        page = context.new_page()
        page.goto((tmp_path / "page.html").as_uri())
        return page

    yield opened
    context.close()
    assert {url for url in asked if url[:5] != "data:"} == {(tmp_path / "page.html").as_uri()}


def texts(page, selector):
    return [" ".join(text.split()) for text in page.locator(selector).all_text_contents()]


def overflow(page):
    return page.evaluate("document.documentElement.scrollWidth - window.innerWidth")


def test_each_rule_has_its_words_pictures_and_findings(show):
    made = rulesketch.report(FAULTY)
    page = show(made.html)
    assert texts(page, "#findings dt") == [
        "Contradictory",
        "Subsumed",
        "Implied literal",
        "Memorised",
    ]
    first = made.drawings[0]
    assert texts(page, "#rule-1 .clause, #rule-1 .english") == [first.rule.clause, first.english]
    assert page.locator("#rule-1 .row:has-text('Accepted') svg").count() == 3
    assert texts(page, "#rule-1 .row:has-text('Near misses') code") == [
        "type(B,circle)",
        "near(B,C)",
    ]
    assert "near(C,B) is implied" in texts(page, "#rule-2 .implied")[0]
    assert "e(B,C) and w(B,C) cannot both hold" in texts(page, "#rule-3 .contradictory")[0]
    assert page.locator("#rule-3 .row:has-text('Conflict') svg").count() == 1
    assert texts(page, "#rule-5") == ["symbol(train8)."]
    for target in page.eval_on_selector_all("a", "links => links.map(link => link.hash)"):
        assert page.locator(target).count() == 1


def test_labelled_images_give_a_matrix_witnesses_and_mistakes(show, symbols):
    made = rulesketch.report(*symbols)
    page = show(made.html)
    assert texts(page, "#accuracy") == ["80.0% accuracy"]
    assert texts(page, ".matrix .given") == ["eye", "plate", "ring"]
    assert [texts(row, "th, td") for row in page.locator(".matrix tbody tr").all()] == [
        ["eye", "2", "0", "1", "3", "67%", "100%"],
        ["plate", "0", "1", "0", "1", "100%", "100%"],
        ["ring", "0", "0", "1", "1", "100%", "50%"],
    ]
    assert texts(page, "#rule-1 .coverage b") == ["2 of the 3", "0 of the 2"]
    assert texts(page, "#glance tbody tr:last-child .n") == ["1", "3", "2"]
    accepted, *_, rejected = page.locator("#rule-1 figure:has(svg image)").all()
    assert {"B", "C"} <= set(texts(accepted, "text"))
    assert texts(rejected, "code, .file") == ["inside(C,B)", "eye/astray.png"]
    assert texts(page, ".mistake h4") == ["eye taken for ring"]
    assert page.locator(".mistake svg image").count() == 2
    assert texts(page, "#overlaps figcaption")[0].startswith(
        "Both eye (rule 1) and ring (rule 2). Rule 1 decides."
    )
    assert str(symbols[1].parent) not in made.html

    for width in (375, 1280):
        page.set_viewport_size({"width": width, "height": 800})
        assert overflow(page) <= 0
    assert 2 <= len(re.findall(rb"/Type /Page\b", page.pdf(format="A4"))) <= 4


def test_facts_give_witnesses_as_bindings(show, facts):
    page = show(rulesketch.report(*facts).html)
    assert texts(page, "#accuracy") == ["50.0% accuracy"]
    assert texts(page, "#rule-1 .bindings li")[:2] == ["B = yes_1", "C = yes_2"]
    assert texts(page, "#rule-1 figure:has-text('Wrongly accepted') .file") == ["odd"]
    assert texts(page, ".mistake:has-text('missed') .account code") == ["e(B,C)"]


def test_hostile_names_stay_text(show, symbols):
    _, folder = symbols
    (folder / "ring").rename(folder / HOSTILE)
    (folder / "eye/astray.png").rename(folder / f"eye/{HOSTILE}.png")
    (folder / f"{HOSTILE}.txt").write_text("stray")
    atom = "'" + HOSTILE.replace("\\", "\\\\") + "'"
    source = folder.parent / f"{HOSTILE}.pl"
    source.write_text(
        f"symbol(A,{atom}) :- has_element(A,B), type(B,circle).\n"
        f"symbol(A,eye) :- has_element(A,B), type(B,{atom}), {atom}(B,C), '</svg></code>'(C).\n"
        f"symbol(A,eye) :- {atom}(B), \\+ {atom}(B).\n"
        f"symbol({atom},eye).\n"
    )
    made = rulesketch.report(source, folder)
    page = show(made.html)
    assert page.evaluate("window.hit") is None
    assert page.locator("script, img, [onerror]").count() == 0
    assert page.title() == f"{HOSTILE}.pl"
    assert texts(page, ".clause") == [drawing.rule.clause for drawing in made.drawings]
    assert HOSTILE in texts(page, ".matrix .given")
    assert f"eye/{HOSTILE}.png" in texts(page, ".mistake .file")
    assert f"Left out: {HOSTILE}.txt: is not an image file" in texts(page, ".notes li")
    assert overflow(page) <= 0


def test_a_notebook_shows_it_in_a_frame_whose_links_work(show):
    page = show(rulesketch.report(FAULTY, title=HOSTILE)._repr_html_())
    frame = page.frame_locator("iframe")
    assert texts(frame, "h1") == [HOSTILE]
    frame.locator("#findings a").first.click()
    assert texts(frame, ":target .clause")[0].endswith("e(B,C), w(B,C).")
