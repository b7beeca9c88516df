from playwright.sync_api import expect

ROMANIA = "from coastguard.worlds.graph import romania\n"


def test_a_race_steps_and_jumps_to_the_next_finish(lab):
    lab.run(ROMANIA + "cg.race(romania())")
    before = lab.picture.screenshot()
    lab.page.get_by_role("button", name="Next finish").click()
    lab.sees("expansion 3 / 12")
    lab.press("ArrowRight")
    lab.sees("expansion 4 / 12")
    assert lab.fits() and lab.picture.screenshot() != before
    lab.screenshot()


def test_a_click_or_typed_text_edits_the_grid(lab):
    lab.run("cg.explore('5,5;50;0,0;0,2;0,1,10;')")
    text = lab.page.get_by_label("grid", exact=True)
    lab.click(228, 192)
    expect(text).to_have_value("5,5;50;0,0;0,2;0,1,10,2,2,20;")
    text.click()  # while the pointer is on the picture, the picture takes the keys
    text.fill("3,3;40;0,0;1,1;;")
    text.press("Enter")
    ships = lab.page.locator(".widget-slider", has_text="ships").locator(".widget-readout")
    expect(ships).to_have_text("0")
    lab.page.get_by_label("a click").select_option(label="adds or removes a station")
    lab.click(228, 192)
    lab.sees("the station at 1,1 is the only one")
    lab.screenshot()
    assert lab.fits()
    lab.page.get_by_role("button", name="Undo").click()
    expect(text).to_have_value("5,5;50;0,0;0,2;0,1,10,2,2,20;")
    expect(ships).to_have_text("2")


def test_a_prediction_is_scored_by_button_and_by_click(lab):
    lab.run(ROMANIA + "cg.predict(romania())")
    lab.page.locator(".jp-OutputArea").get_by_role("button", name="1", exact=True).click()
    lab.sees("Score: 1 of 1")
    lab.page.get_by_role("button", name="Next question").click()
    lab.sees("step 2 /")
    lab.click(600, 372)  # Fagaras, the first row
    lab.sees("Score: 1 of 2")
    lab.screenshot()
    assert lab.fits()


def test_a_quiz_gives_nothing_away_and_scores_nothing_that_it_has_shown(lab):
    lab.run(ROMANIA + "quiz = cg.predict(romania())\nquiz.at(1)")
    lab.button("Next question").click(click_count=2, delay=100)
    lab.sees("step 2 /")
    assert lab.value("quiz.frame") == 2
    for key in ("End", "Home", "ArrowRight", "ArrowRight"):
        lab.page.keyboard.press(key)
    lab.sees("can't score")
    lab.page.keyboard.press("1")
    lab.sees("step 3 /")
    assert lab.value("quiz.score") == (0, 0)
    lab.button("Back").dblclick()  # for this, two clicks are two steps
    lab.sees("step 1 /")
