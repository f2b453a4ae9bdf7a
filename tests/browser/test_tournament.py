"""A tournament's page."""

import re
import signal
import subprocess

from playwright.sync_api import expect


def test_the_page_has_live_boards_and_keeps_the_final_standings(visit, binary):
    command = [binary, "tournament", "<b>Ada</b>=hard", "easy", "--games=1", "--seconds=8"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        page = visit(process.stdout.readline().split()[-1]).page
        expect(page.locator("#tournament-progress")).to_have_text("0 of 1 games played")
        expect(page.locator("#tiles canvas")).to_have_count(2)
        expect(page.locator("#summary")).to_be_hidden()
        page.locator(".tile").first.click()
        assert page.url.endswith("&tournament")
        assert "<b>Ada</b>" in process.stdout.read()
    expect(page.locator("#tournament-progress")).to_contain_text("over: 1 of 1")
    expect(page.locator("#tournament-standings bdi").first).to_have_text("<b>Ada</b>")
    expect(page.locator("#games")).to_be_hidden()
    expect(page.locator("#played-note")).to_contain_text("--stay")


def test_the_page_says_why_a_bot_forfeited_and_that_ctrl_c_ended_it(visit, binary):
    command = [binary, "tournament", "hard", "hard", "Bob=run:false {url}", "--games=1", "--jobs=3"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            page = visit(process.stdout.readline().split()[-1]).page
            reason = "Bob.*forfeited 2 games: its program ended"
            expect(page.locator("#tournament-standings")).to_contain_text(re.compile(reason))
        finally:
            process.send_signal(signal.SIGINT)
        expect(page.locator("#tournament-progress")).to_contain_text("interrupted: 2 of 3")


def test_a_cell_of_the_cross_table_leads_to_its_games_and_their_replays(visit, binary):
    command = [binary, "tournament", "<b>Ada</b>=hard", "easy", "normal", "--stay"]
    command += ["--clock=turns", "--seconds=1", "--games=17"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            page = visit(process.stdout.readline().split()[-1]).page
            expect(page.locator("#tournament-progress")).to_contain_text("over: 51 of 51")
            page.locator("#played-after").click()
            expect(page.locator("#played-rows tr")).to_have_count(1)
            page.get_by_title("<b>Ada</b> against easy").click()
            drawn = "<b>Ada</b> ½\N{EN DASH}½ easy"
            expect(page.locator("#played-rows .match")).to_have_text([drawn] * 17)
            page.goto(page.locator("#played-rows a").first.evaluate("link => link.href"))
            expect(page.locator("#viewer")).to_be_visible()
        finally:
            process.send_signal(signal.SIGINT)
