import json
import re
from random import Random

import pytest
from playwright.sync_api import expect

MARKUP = "<img src=x onerror=alert(1)>"
NEXT = "Next lesson or exercise"
CUP = "imgar_17 c_cup xp_20 yp_10 w_5 h_5 c_table ixn_15 iyp_5 w_30 h_10"


class LearnPage:
    def __init__(self, page):
        self.page, self.tab = page, page.locator("#tab-learn")
        self.settle()

    def find(self, selector):
        return self.tab.locator(selector)

    def field(self, name):
        return self.tab.get_by_label(name, exact=True)

    def settle(self):
        self.find(".stage > *").first.wait_for()
        expect(self.find("[aria-busy]")).to_have_count(0)

    def press(self, name):
        self.tab.get_by_role("button", name=name, exact=isinstance(name, str)).click()
        self.settle()

    def go(self, name):
        self.find(".entries button").filter(has_text=name).click()
        self.settle()

    def box(self, label):
        return self.find(f'.grid .sg-hit[data-label="{label}"]')

    def words(self):
        return self.find(".sg-words .sg-word").all_text_contents()

    def drag(self, label, across, down):
        """By whole cells."""
        shape, cells = self.box(label).locator("rect").bounding_box(), self.box(label).get_attribute("data-box")
        cell = shape["width"] / float(cells.split()[2])
        x, y = shape["x"] + shape["width"] / 2, shape["y"] + shape["height"] / 2
        self.page.mouse.move(x, y)
        self.page.mouse.down()
        self.page.mouse.move(x + across * cell, y + down * cell, steps=3)
        self.page.mouse.up()
        self.settle()

    def link(self, button):
        self.page.get_by_role("button", name=button, exact=True).click()
        link = self.find("dialog input").input_value()
        self.page.keyboard.press("Escape")
        return link

    def download(self, button):
        with self.page.expect_download() as download:
            self.tab.get_by_role("button", name=button, exact=True).click()
        return download.value.path()

    def hand_in(self):
        self.press("Download my answers")
        self.field("Your name").fill("Sam")
        return self.download("Download")

    def upload(self, label, content):
        self.field(f"{label}: file").set_input_files({"name": "f.json", "mimeType": "text/plain", "buffer": content})

    def reload(self):
        self.page.reload()
        self.settle()


@pytest.fixture
def learn(open_page):
    """Answers outlive a page, and pages share a context, so each test leaves none behind."""
    pages = []

    def open_(address, **options):
        pages.append(open_page(address, **options))
        return LearnPage(pages[-1])

    yield open_
    for page in pages:
        page.evaluate("localStorage.clear()")


def scores(command, *files):
    return json.loads(command("score", *files, "--json").out)["results"][0]["scores"]


def test_the_lessons_on_words(learn):
    tab = learn("#tab=learn")
    triplets = tab.field("Triplets, one a line")
    triplets.fill(f"{MARKUP}, on, mat")
    expect(tab.find(".fragments")).to_contain_text(MARKUP)
    tab.find('.fragments [data-node="1"]').first.hover()
    expect(tab.find('.sg-graph [data-node="1"]')).to_have_class("sg-lit")
    assert not tab.find("img").count()
    triplets.fill("man, riding")
    expect(tab.find(".sg-error")).to_contain_text("line 1")
    tab.reload()
    expect(triplets).to_have_value("man, riding")
    tab.press(re.compile("Add sun"))
    expect(tab.find(".summary")).to_have_text("3 fragments: 5 boxes for 4 objects.")

    tab.press(NEXT)
    tab.field("w").fill("6")
    expect(tab.box("dog")).to_have_attribute("data-box", "12 8 6 12")
    tab.drag("dog", 3, -2)
    assert tab.words() == ["imgar_17", "c_dog", "xp_15", "yp_6", "w_6", "h_12"]
    expect(tab.field("xp")).to_have_value("15")

    tab.go("Relative position")
    tab.drag("man", 30, 2)  # the pair stops at the canvas's edge
    expect(tab.box("horse")).to_have_attribute("data-box", "22 12 18 13")
    expect(tab.find('[data-spelling="relative"] [data-changed]')).to_have_text(["xp_29", "yp_4"])
    expect(tab.find('[data-spelling="absolute"] [data-changed]')).to_have_count(4)

    tab.go("Merging")
    tab.drag("brick 5", 3, 0)
    expect(tab.box("sheep")).to_have_attribute("data-box", "17 11 10 8")
    words = tab.words()
    tab.find("select").nth(1).select_option("true")
    expect(tab.box("sheep:2")).to_have_attribute("data-box", "25 15 8 7")
    assert tab.words() == words
    assert tab.link("Link").endswith("#v=1&tab=learn&lesson=merging")
    expect(learn(tab.link("Share")).box("sheep:2")).to_have_attribute("data-box", "25 15 8 7")


def test_the_lessons_on_the_model_and_the_score(learn):
    tab = learn("#tab=learn&lesson=choosing")
    expect(tab.find('[data-figure="expected"]')).to_have_text([re.compile(r"[01]\.\d+")] * 4)
    tab.find(".sg-words .sg-word").nth(2).click()
    other = tab.find(".options button:not([data-chosen])").last
    before, word = tab.words()[:2], other.locator("span").first.text_content()
    other.click()
    expect(tab.find(".options [data-chosen]")).to_contain_text(f"{word} ✓")
    tab.find('[data-decoder="search"]').click()
    tab.settle()
    assert tab.words()[:3] == [*before, word]
    tab.press("Undo my words")
    tab.press("Draw again")
    expect(tab.find('[data-decoder="sample"]')).to_have_attribute("aria-pressed", "true")

    tab.press(NEXT)
    tab.drag("sun", 6, 0)
    expect(tab.find(".sleu-total output")).to_have_text("0.500")
    tab.field("IoU threshold").fill("0.2")
    expect(tab.find(".sleu-total output")).to_have_text("1.000")
    tab.press(re.compile("Knock off the hat"))
    expect(tab.find('.sleu-list [aria-pressed="true"]')).to_have_text(re.compile("man wearing hat.*miss"))

    tab.press(NEXT)
    expect(tab.find(".samples .sleu-verdict")).to_have_count(12)
    expect(tab.find(".sleu-total output")).to_have_text(tab.find("[data-chosen] span").last.text_content())
    tab.box("man").press("Shift+ArrowLeft")
    expect(tab.find(".options [data-chosen]")).to_have_count(0)


def test_a_student_solves_exercises_and_the_teacher_scores_them(learn, command):
    tab = learn("#tab=learn&exercise=write-bricks")
    words, verdict = tab.field("Your words"), tab.find(".verdict")
    words.fill(CUP.replace("ixn", "ixp"))
    words.press("Control+Enter")
    expect(verdict).to_contain_text("Word 8 (ixp_15): the distance is correct, but not the direction")
    expect(tab.find("[data-wrong]")).to_have_text("ixp_15")
    tab.press("Hint (3 left)")
    tab.reload()
    expect(words).to_have_value(CUP.replace("ixn", "ixp"))
    expect(tab.find(".hints li")).to_have_count(1)
    words.fill(CUP)
    tab.press("Check")
    expect(verdict).to_contain_text("Solved")

    tab.go("Merge the bricks")
    for side, value in zip("xywh", (10, 12, 20, 13), strict=True):
        tab.field(f"horse {side}").fill(str(value))
    tab.press("Check")
    expect(verdict).to_contain_text("Solved")

    tab.go("The boat is anchored")
    tab.drag("boat", -15, -5)
    expect(tab.box("boat")).to_have_attribute("data-box", "20 18 10 6")
    tab.find(".stage summary").click()
    expect(tab.find(".sleu-list button")).to_have_count(3)
    for label in ("cloud", "bird", "water"):
        tab.drag(label, 15, 5)
    expect(verdict).to_contain_text("Solved")
    expect(tab.find(".entries [data-solved]")).to_have_count(3)

    answers = tab.hand_in()
    tab.go("Make an exercise")
    assert scores(command, answers, tab.download("Built-in references")) == [0, 1, 0, 1, 0, 0, 1]
    tab.press("Forget my answers")
    tab.press("Forget them")
    expect(tab.find(".entries [data-solved]")).to_have_count(0)


def test_a_teacher_makes_a_link_or_else_a_file(learn, command):
    teacher = learn("#tab=learn&lesson=teachers")
    teacher.field("Triplets, one a line").fill("hat, on")
    teacher.press("Update the boxes")
    expect(teacher.find(".sg-error")).to_be_visible()
    for name in ("Title", "Instructions", "Hints, one a line"):
        teacher.field(name).fill(MARKUP)
    teacher.reload()
    expect(teacher.field("Triplets, one a line")).to_have_value("hat, on")
    expect(teacher.box("horse")).to_be_visible()
    teacher.field("Triplets, one a line").fill(f"{MARKUP}, above, horse")
    teacher.press("Update the boxes")
    teacher.drag(MARKUP, -4, -6)
    teacher.find("select").last.select_option("place")
    reference = teacher.download("Save the exercise")
    boxes = json.loads(reference.read_text())["boxes"]
    assert boxes == [[0, 0, 12, 18], [10, 12, 20, 15]]

    student = learn(teacher.link("Make the link"))
    student.press("Hint (1 left)")
    for part in (".top h2", ".task", ".hints", ".given"):
        expect(student.find(part)).to_contain_text(MARKUP)
    assert not student.find("img").count()
    for field, value in zip(student.find(".numbers input").all(), [*boxes[0], *boxes[1]], strict=True):
        field.fill(str(value))
    student.press("Check")
    expect(student.find(".verdict")).to_contain_text("Solved")
    assert scores(command, student.hand_in(), reference) == [1]

    random = Random(0)
    names = [random.randbytes(24).hex() for _ in range(60)]
    triplets = "\n".join(f"{names[k % 60]}, near, {names[(7 * k + k // 60 + 1) % 60]}" for k in range(100))
    teacher.field("Triplets, one a line").fill(triplets)
    teacher.find("select").last.select_option("match")
    student.upload("Open an exercise", teacher.download("Make the link").read_bytes())
    expect(student.find(".sleu-panel")).to_contain_text("161,700")
    student.reload()
    expect(student.find(".numbers tbody tr")).to_have_count(60)


def test_the_presenter_view_by_keyboard_and_a_phone(learn):
    tab = learn("#tab=learn&lesson=bricks")

    def type_size():
        return tab.find(".questions").evaluate("list => parseFloat(getComputedStyle(list).fontSize)")

    usual = type_size()
    tab.tab.get_by_role("button", name="Present").press("Enter")
    assert type_size() > 1.4 * usual
    tab.page.keyboard.press("PageDown")
    expect(tab.box("dog")).to_have_attribute("data-box", "12 17 16 12")
    tab.box("dog").press("ArrowRight")
    expect(tab.field("xp")).to_have_value("13")
    for _ in range(3):
        tab.page.keyboard.press("PageDown")
    expect(tab.find(".top h2")).to_contain_text("Lesson 3")
    tab.page.keyboard.press("Escape")
    assert type_size() == usual

    tab.page.set_viewport_size({"width": 375, "height": 700})
    for _ in range(10):
        tab.press(NEXT)
        assert tab.tab.evaluate("tab => tab.scrollWidth <= 375"), tab.find(".top h2").text_content()
