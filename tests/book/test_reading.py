"""Searching and reading, in a browser."""

import re

import pytest
from made_corpora import HOSTILE
from playwright.sync_api import expect
from running import EVERYWHERE, numbers

pytestmark = EVERYWHERE

LINES = """node => {
    const range = document.createRange();
    range.selectNodeContents(node);
    return new Set([...range.getClientRects()].map(box => Math.round(box.bottom / 6))).size;
}"""


def test_a_search_leads_to_the_word(tab, visit, sample_book):
    visit(sample_book, "index.html")
    tab.locator("button.search-button__button:visible").first.click()
    tab.locator("dialog input[name=q]").fill("privacy")
    tab.keyboard.press("Enter")
    results = tab.locator("#search-results li")
    expect(results.first.locator(".context mark").first).to_have_text("privacy", ignore_case=True)
    tab.get_by_role("link", name="Risks › Figure: Risks that authors raise").click()
    word = tab.locator("#risk-prevalence mark.found")
    expect(word).to_be_in_viewport()
    share = numbers(sample_book)["risk_privacy_share"]
    row = tab.locator("#risk-prevalence tr", has_text="Privacy")
    expect(row).to_contain_text(f"{share['value']:.0%} ({share['low']:.0%} to {share['high']:.0%})")


def test_a_finding_ranks_above_a_list_of_columns(tab, visit, sample_book):
    visit(sample_book, "search.html?q=Flesch")
    expect(tab.locator("#search-results li > a").first).to_contain_text("Readability")
    visit(sample_book, "search.html?q=xyzzy")
    expect(tab.locator("#search-results")).to_contain_text("No sections found")


def test_a_users_text_is_text_in_the_tab_and_in_results(tab, visit, own_book):
    for page in ("notebooks/risks.html", "search.html?q=ours+onerror"):
        visit(own_book, page)
        assert tab.title().endswith(f"Ours {HOSTILE}")
        expect(tab.locator(".logo__title")).to_have_text(f"Ours {HOSTILE}")
        expect(tab.locator(".component-author")).to_have_text(f"By {HOSTILE} and Our β Lab")
    expect(tab.locator("#search-results li").first).to_contain_text(HOSTILE)
    assert not tab.evaluate("window.hacked")


def test_a_number_shows_its_key_and_interval(tab, visit, width, sample_book):
    visit(sample_book, "notebooks/risks.html")
    number, tip = tab.locator("data[value=any_risk_share]").first, tab.get_by_role("tooltip")
    number.tap() if width < 500 else number.hover()
    share = numbers(sample_book)["any_risk_share"]
    expect(tip).to_contain_text(f"any_risk_share95% CI {share['low']:.0%} to {share['high']:.0%}")
    expect(tip).to_be_in_viewport(ratio=1)
    tab.keyboard.press("Escape")
    expect(tip).to_be_hidden()


def test_a_table_is_listed_and_can_be_cited(tab, visit, own_book):
    visit(own_book, "book/downloads.html")
    tab.locator("#tables").get_by_role("link", name="The statements of each group").click()
    table = tab.locator("figure#groups-summary")
    table.get_by_text("Cite this table").click()
    address = "doi:10.1234/a_b https://example.org/ours/notebooks/groups.html#groups-summary"
    expect(table.locator("details.cite pre").first).to_contain_text(address)


@pytest.mark.parametrize("slug", ["robustness", "replication", "cultures"])
def test_a_slug_that_is_also_a_chapters_name_leads_to_its_exhibit(tab, visit, full_book, slug):
    visit(full_book, f"notebooks/{slug}.html#{slug}")
    expect(tab.locator(f"figure#{slug}")).to_be_in_viewport()
    expect(tab.locator(f"[id={slug}]")).to_have_count(1)


def test_a_dagger_leads_to_the_codes_definition_and_accuracy(tab, visit, sample_book):
    visit(sample_book, "notebooks/validation.html")
    tab.locator("#validation-codes").get_by_role("link", name="Harmful application†").click()
    entry = tab.locator("#code-harmful-application")
    expect(entry).to_be_in_viewport()
    expect(entry).to_contain_text(re.compile(r"a use that does harm[\s\S]*F1 is \d\.\d\d \(95% CI"))
    assert set(tab.eval_on_selector_all("td code", f"all => all.map({LINES})")) == {1}


def test_a_wide_table_keeps_its_header_and_first_column(tab, visit, width, full_book):
    visit(full_book, "notebooks/groups.html#groups-summary")
    table = tab.locator("#groups-summary")
    assert set(table.locator("td small").evaluate_all(f"all => all.map({LINES})")) == {1}
    box = table.locator(".pst-scrollable-table-container")
    box.evaluate("node => node.scrollTo(5000, 5000)")
    box.evaluate("node => node.scrollIntoView({block: 'center', behavior: 'instant'})")
    assert width > 500 or box.evaluate("node => node.scrollLeft > 200 && node.scrollTop > 200")
    edge = box.bounding_box()
    name = table.locator("td", has_text="Industry only")
    assert edge["x"] - 2 < name.bounding_box()["x"] < edge["x"] + edge["width"] / 3
    assert table.locator("th").last.bounding_box()["y"] == pytest.approx(edge["y"], abs=2)


def test_the_menu_has_a_focus_ring_and_the_drawer_closes(tab, visit, width, sample_book):
    visit(sample_book, "notebooks/risks.html")
    tab.keyboard.press("Tab")
    menu = tab.locator("button.primary-toggle:visible")
    menu.focus()
    expect(menu).to_have_css("outline-style", "solid")
    if width < 500:
        tab.locator("button.secondary-toggle:visible").tap()
    tab.locator(".bd-sidebar-secondary:visible").get_by_text("Risks and length").click()
    expect(tab.locator("dialog[open]")).to_have_count(0)
    expect(tab.get_by_role("heading", name="Risks and length")).to_be_in_viewport()


def test_the_front_page_links_to_the_pdf(tab, visit, sample_book):
    visit(sample_book, "index.html")
    expect(tab.get_by_role("link", name="The book as a PDF")).to_have_attribute("href", "book.pdf")
