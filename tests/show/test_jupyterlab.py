"""Real JupyterLab on loopback, in headless Chromium."""

import re

import nbformat
import pytest
from playwright.sync_api import expect

import diceyut
from browser import jupyter, open_page


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("lab")


@pytest.fixture(scope="module")
def lab(folder):
    """The address of demo.ipynb in `folder`."""
    with jupyter("jupyterlab", folder) as (address, token):
        yield f"{address}/lab/tree/demo.ipynb?token={token}"


# On a busy machine any call may take long enough to show a progress bar, which is an extra output.
PREAMBLE = "from diceyut import *; from diceyut._show import progress; progress.DELAY_SECONDS = 600"
NAME = "<i>$x$</i>"
SMALL = {"width": 932, "height": 650}
LAPTOP = {"width": 1280, "height": 650}
LARGE = {"width": 1500, "height": 1000}


@pytest.fixture(scope="module")
def notebook(lab, folder):
    """A page with a cell to type in, and below it the output of an explorer that was saved."""
    saved, _ = diceyut.explore(diceyut.solve("1234123412"))._repr_mimebundle_()
    cells = [
        nbformat.v4.new_code_cell(""),
        nbformat.v4.new_code_cell("", outputs=[nbformat.v4.new_output("display_data", saved)]),
    ]
    kernel = {"name": "python3", "display_name": "Python 3"}
    document = nbformat.v4.new_notebook(cells=cells, metadata={"kernelspec": kernel})
    nbformat.write(document, folder / "demo.ipynb")
    with open_page(lab, LAPTOP) as page:
        wait_until_idle(page)
        yield page


@pytest.fixture
def page(notebook, tmp_path, request):
    """The shared page at its usual size. A failed test leaves a screenshot in its `tmp_path`."""
    notebook.set_viewport_size(LAPTOP)
    failures_before = request.session.testsfailed
    yield notebook
    if request.session.testsfailed > failures_before:
        notebook.screenshot(path=tmp_path / "page.png")


def wait_until_idle(page):
    # Loading JupyterLab and starting a kernel can take minutes on a busy machine.
    page.get_by_text("Python 3 (ipykernel) | Idle").wait_for(timeout=240_000)


def run(page, code):
    """Run `code` in the first cell, and return a locator of its new outputs."""
    cell = page.locator(".jp-Cell").first
    old_outputs = cell.locator(".jp-OutputArea-child").element_handles()
    cell.locator(".cm-content").fill(f"{PREAMBLE}; {code}")
    page.keyboard.press("Control+Enter")
    for output in old_outputs:
        page.wait_for_function("output => !output.isConnected", arg=output)
    return cell.locator(".jp-OutputArea-output")


def open_explorer(page, code):
    explorer = run(page, code).get_by_role("application")
    expect(explorer.get_by_role("status")).to_contain_text("Score")
    # The layout is chosen in the first frame, which a busy browser may not have drawn yet.
    page.evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")
    explorer.evaluate("root => root.scrollIntoView()")
    explorer.focus()
    return explorer


def expect_status(explorer, text):
    expect(explorer.get_by_role("status")).to_contain_text(text, use_inner_text=True)


def expect_in_view(elements):
    """Each element is fully inside the window and every pane that could clip it."""
    assert elements.count() > 0
    for element in elements.all():
        expect(element).to_be_in_viewport(ratio=0.99)


def hover_and_measure(element):
    element.hover()
    return element.bounding_box()


def assert_drawn(picture):
    """The picture is large enough to read, and fits without scrolling."""
    expect(picture).to_be_visible()
    natural = picture.evaluate("async image => { await image.decode(); return image.naturalWidth }")
    assert picture.bounding_box()["width"] >= 0.9 * natural > 400
    assert picture.evaluate("image => image.width <= image.parentElement.clientWidth")


def test_pictures_fit_a_laptop_window(page):
    # This notebook is not trusted, so its saved explorer cannot run.
    assert_drawn(page.get_by_alt_text(re.compile("score 190.*opened at this position")))
    assert_drawn(run(page, "Board()").get_by_alt_text("Dice Yut board"))
    long_game = run(page, "Solver(pieces=12).solve('31415' * 6)")
    assert_drawn(long_game.get_by_alt_text("Dice Yut game"))


def test_the_explorer_plays_by_clicks_and_keys(page):
    page.set_viewport_size(LARGE)
    explorer = open_explorer(page, "explore('1234123412')")
    keys = page.keyboard
    expect_status(explorer, "Score 0. Best still possible: 190.")
    explorer.get_by_role("button", name="A: start → o2").click()
    expect_status(explorer, "Turn 2: the roll is 2.")
    explorer.locator("[data-token=A]").click()
    expect_status(explorer, "lost 2. B was better")
    keys.type("1dd")
    expect_status(explorer, "D cannot end on o6: A is there")
    keys.press("ArrowLeft")
    keys.press("?")
    expect(explorer.get_by_text("A loses 2")).to_be_visible()
    expect(explorer.get_by_label("Show losses")).to_be_checked()
    explorer.locator("[data-landing=B]").click()
    expect_status(explorer, "Score 6. Best still possible: 190.")
    keys.type("a       ")
    expect_status(explorer, "Points were lost on turn 3")
    explorer.get_by_role("row", name="start → o4").first.click()
    expect_status(explorer, "Turn 3: the roll is 3.")
    explorer.get_by_role("button", name="1. AA (8)").click()
    expect_status(explorer, "Score 8.")
    keys.press("Home")
    expect_status(explorer, "Score 0.")
    for name, score in ("Best move", 2), ("Best move", 6), ("Undo", 2), ("Restart", 0):
        explorer.get_by_role("button", name=name).click()
        expect_status(explorer, f"Score {score}.")
    keys.press("Shift+Tab")
    keys.press("Shift+Tab")
    keys.press("Enter")
    expect_status(explorer, "Score 2.")
    expect(explorer.get_by_role("button", name="Best move")).to_be_focused()
    keys.press("Backspace")
    keys.type("cb")
    expect_status(explorer, "Score 6.")
    # No key reached the notebook, where it would add, change and delete cells.
    expect(page.locator(".jp-Cell")).to_have_count(2)
    expect(run(page, "print('order', _.game.order)")).to_contain_text("order CB")


def test_names_are_not_rendered_as_html_or_mathematics(page):
    squares = {"start": {"next": NAME}, NAME: {"next": "finish"}, "finish": {}}
    explorer = open_explorer(page, f"explore('1', Solver(Board({squares})), foresight=False)")
    explorer.locator("[data-landing]").click()
    expect_status(explorer, "Score 0 = 0.00 expected + 0.00 luck")
    expect_status(explorer, f"start → {NAME}")
    expect(explorer.locator("i, mjx-container")).to_have_count(0)


def test_space_plays_the_best_move_whatever_was_clicked(page):
    explorer = open_explorer(page, "explore(play('1234123412', 'AA'))")
    explorer.get_by_role("button", name="Undo").click()
    page.keyboard.press("Space")
    expect_status(explorer, "Turn 2: B, start → o4, lost nothing.")
    box = explorer.get_by_label("Show losses")
    box.click()
    page.keyboard.press("Space")
    expect_status(explorer, "Turn 4: the roll")
    expect(box).to_be_checked()
    page.keyboard.press("Enter")
    expect(box).not_to_be_checked()


def test_every_click_counts(page):
    explorer = open_explorer(page, "explore('1' * 12)")
    explorer.get_by_role("button", name="A:").hover()
    for count in 1, 2, 3:
        page.mouse.down(click_count=count)
        page.mouse.up(click_count=count)
        expect_status(explorer, f"Turn {count + 1}: the roll")
    explorer.get_by_role("button", name="A:").dblclick()
    expect_status(explorer, "Turn 6: the roll")
    explorer.get_by_role("button", name="Best move").dblclick()
    expect_status(explorer, "Turn 8: the roll")
    # Python's reply to one click arrives while the mouse is down for the next.
    explorer.locator("[data-landing=A]").hover()
    page.mouse.down()
    explorer.get_by_role("button", name="A:").dispatch_event("click")
    expect(explorer).to_have_attribute("aria-busy", "false")
    page.mouse.up()
    expect_status(explorer, "Turn 10: the roll")


@pytest.mark.parametrize("window", [SMALL, LAPTOP], ids=["small", "laptop"])
def test_a_game_fits_a_small_window_and_no_control_shifts(page, window):
    page.set_viewport_size(window)
    explorer = open_explorer(page, "explore('5123455324', foresight=False)")
    width = page.locator(".jp-OutputArea-output").first.bounding_box()["width"]
    assert width == pytest.approx(window["width"] - 432, abs=1)
    controls = explorer.locator(".dy-side button, input")
    places = [control.bounding_box() for control in controls.all()]
    for keys, text in ("?ab", "A was better"), ("c  d   ", "Turn 10:"), (" ", "is over"):
        page.keyboard.type(keys)
        expect_status(explorer, text)
        expect_in_view(explorer.locator(".dy-roll, [role=status], [data-landing], svg"))
        expect_in_view(controls)
    assert [control.bounding_box() for control in controls.all()] == places
    for turn in 8, 10, 1:
        row = explorer.locator(f"[data-turn='{turn}']")
        place = hover_and_measure(row)
        row.click()
        expect(row).to_have_attribute("aria-current", "true")
        assert row.bounding_box() == pytest.approx(place, abs=1)


@pytest.mark.parametrize("width", [500, 600, 700, 760, 810, 934])
def test_the_coming_rolls_and_eight_buttons_are_in_view(page, width):
    page.set_viewport_size({"width": width + 432, "height": 650})
    explorer = open_explorer(page, "explore('3141522' * 5 + '53421', Solver(pieces=8))")
    coming = explorer.locator(".dy-coming")
    for keys, text in ("?", "Turn 1:"), ("abc", "Turn 4:"):
        page.keyboard.type(keys)
        expect(explorer.locator(".dy-choices")).to_contain_text("best")
        expect_status(explorer, text)
        expect(coming).to_contain_text("2 2 5 3 4 2 1")
        assert coming.evaluate("rolls => rolls.scrollWidth <= rolls.clientWidth")
        expect_in_view(explorer.locator(".dy-roll, .dy-coming, [role=status], .dy-side button"))


def test_a_traceback_fits_the_screen(page):
    error = run(page, "import pandas; best_scores(pandas.DataFrame({'id': [7], 'r1': 1, 'r2': 2}))")
    expect(error).to_contain_text("select only the dice columns")
    assert error.bounding_box()["height"] < 200


def test_an_error_message_is_not_clipped(page):
    page.set_viewport_size(SMALL)
    explorer = open_explorer(page, "explore(Solver(pieces=5).play('1342', 'ABC'))")
    page.keyboard.press("a")
    expect_status(explorer, "A cannot end on o6: B is there; choose B or C or D or E")
    expect_in_view(explorer.locator(".dy-error, .dy-side button"))


@pytest.mark.parametrize("window", [SMALL, LAPTOP], ids=["small", "laptop"])
def test_button_labels_are_not_clipped(page, window):
    page.set_viewport_size(window)
    explorer = open_explorer(page, "explore(play('545', 'AA'), foresight=False, turns=3)")
    page.keyboard.press("?")
    expect(explorer.get_by_role("button", name="A: i25 → finish")).to_contain_text("loses")
    for span in explorer.locator(".dy-choices span").all():
        assert span.evaluate("span => span.scrollWidth <= span.clientWidth")


def test_the_current_line_stays_in_view(page):
    explorer = open_explorer(page, "explore(play('1' * 10, 'A' * 9))")
    for turn in range(9, 2, -1):
        page.keyboard.press("ArrowLeft")
        page.keyboard.press("b")
        current = explorer.get_by_role("button", pressed=True)
        expect(current).to_contain_text(f"leaves 1 at turn {turn}: B")
        expect_in_view(current)
        page.keyboard.press("Backspace")


def test_a_report_breaks_its_lines_between_words(page):
    report = run(page, "check(lambda dice: 1, games=3)").locator("pre")
    expect(report).to_have_css("word-break", "normal")


CLOCK = """
import os, time
progress.DELAY_SECONDS = 0
clock = Solver()._waiting(None)
while not os.path.exists("seen"): clock.tick(); time.sleep(0.01)
clock.close()
print("done")"""


def test_an_erased_clock_leaves_nothing(page, folder):
    outputs = run(page, CLOCK)
    expect(outputs.first).to_contain_text("diceyut is working")
    (folder / "seen").touch()
    expect(outputs.last).to_contain_text("done")
    cell = page.locator(".jp-Cell").first
    expect(cell.locator(".jp-OutputArea-child").filter(visible=True)).to_have_count(1)
    expect(cell.locator("[data-mime-type='application/vnd.jupyter.stderr']")).to_have_count(0)


@pytest.mark.parametrize("command", ["Restart Kernel…", "Shut Down Kernel"])
def test_the_explorer_reports_a_stopped_kernel(page, command):
    """This test must be last, as it shuts the kernel down."""
    wait_until_idle(page)
    explorer = open_explorer(page, "explore('1234123412')")
    expect(explorer.get_by_role("alert")).to_be_hidden()
    page.get_by_role("menuitem", name="Kernel").click()
    page.get_by_role("menu").get_by_text(command, exact=True).click()
    if command.startswith("Restart"):
        with page.expect_response(re.compile("/restart")):
            page.get_by_role("dialog").get_by_role("button", name="Confirm").click()
    expect(explorer.get_by_role("alert")).to_contain_text("Run the cell again")
    expect(explorer.locator(".dy-board")).to_have_css("opacity", "0.35")
    explorer.click()
    page.keyboard.press("a")
    expect(explorer).to_have_attribute("aria-busy", "false")
