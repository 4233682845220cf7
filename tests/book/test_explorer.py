import re

import pandas as pd
import pytest
from made_corpora import HOSTILE
from playwright.sync_api import expect
from running import EVERYWHERE, numbers

pytestmark = EVERYWHERE
PAGE = "book/explorer.html"


def expect_count(tab, count):
    expect(tab.locator("#explorer-count")).to_have_text(re.compile(f"^{count:,} of "))


def test_a_code_has_its_chapters_count_or_the_classifiers(tab, visit, full_book):
    visit(full_book, PAGE)
    tab.get_by_label("With the code").select_option("risk_bias")
    expect_count(tab, round(numbers(full_book)["risk_bias_share"]["value"] * 1898))
    tab.get_by_label("Codes from").select_option("classifier")
    measures = pd.read_csv(full_book / "measures.csv")
    expect_count(tab, measures["risk_bias"].sum())
    tab.get_by_label("Subject").select_option("Theory")
    expect_count(tab, measures.query("subject == 'Theory'")["risk_bias"].sum())


def test_codes_and_their_absence_are_combined_and_exported(tab, visit, sample_book):
    visit(sample_book, PAGE)
    tab.locator("[name=risk]").select_option("any_risk")
    tab.get_by_label("And with the code").select_option("benefit")
    tab.locator("[name=without]").select_option("mitigation")
    tab.locator("[name=min]").fill("60")
    tab.goto(tab.url)
    wanted = pd.read_csv(sample_book / "measures.csv").query(
        "label_any_risk == label_benefit == 1 and label_mitigation == 0 and words >= 60"
    )
    expect_count(tab, len(wanted))
    with tab.expect_download() as download:
        tab.get_by_role("button", name="Export as CSV").click()
    columns = ["id", "link", "statement"]
    assert pd.read_csv(download.value.path())[columns].equals(
        wanted[columns].reset_index(drop=True)
    )
    tab.get_by_role("button", name="Clear filters").click()
    expect_count(tab, 150)
    assert tab.url.endswith(PAGE)


def test_evidence_is_marked(tab, visit, sample_book):
    for code, name in {
        "mitigation": "Mitigation",
        "denial": "Denial",
        "opt_out": "Opt-out",
    }.items():
        visit(sample_book, f"{PAGE}?risk={code}")
        cards = tab.locator(".explorer-card")
        marked = cards.filter(has=tab.locator(".evidence + .risk-name"))
        expect(marked.filter(has=tab.locator(".risk-name", has_text=name))).to_have_count(
            cards.count()
        )
        assert cards.count() > 5


@pytest.mark.parametrize(
    ("slug", "name"), [("risk-prevalence", "Bias"), ("benefit-sides", "Neither")]
)
def test_a_figures_row_leads_to_its_statements(tab, visit, sample_book, slug, name):
    visit(sample_book, f"notebooks/{slug.partition('-')[0]}s.html")
    tab.locator(f"#{slug} details.values summary").click()
    tab.locator(f"#{slug} tr", has_text=name).locator("td.text-right a").click()
    drawn = pd.read_csv(sample_book / "figures" / f"{slug}.csv", index_col=0)
    expect_count(tab, round(drawn.loc[name, "Share"] * 150))


def test_a_title_is_found_as_people_type_it(tab, visit, full_book):
    visit(full_book, PAGE)
    for typed, title in {
        "Model Rubik's Cube": "Model Rubik’s Cube",
        "“Deep Archimedean Copulas”": "Deep Archimedean Copulas",
        '"deep archimedean copulas"': "Deep Archimedean Copulas",
        "Nosé-Hoover": "Nosé-Hoover",
        "Ode to an ODE": "Ode to an ODE",
    }.items():
        tab.locator("[name=text]").fill(typed)
        expect(tab.locator(".explorer-card h2").first).to_contain_text(title)


def test_back_keeps_the_place_and_undoes_a_filter(tab, visit, sample_book):
    visit(sample_book, PAGE)
    tab.locator("[name=risk]").select_option("any_risk")
    tab.get_by_role("button", name="Show more").click()
    card = tab.locator(".explorer-card").nth(40)
    card.locator("a.code-name").first.click()
    tab.wait_for_url("**/codebook.html#*")
    tab.go_back()
    expect(card.locator("a.code-name").first).to_be_in_viewport()
    tab.go_back()
    expect_count(tab, 150)


def test_an_own_corpus_stays_text_and_nothing_is_dropped_silently(tab, visit, own_book):
    visit(own_book, f"{PAGE}?text=cost&risk=nonsense&colour=red&figure=none&source=constructor")
    notice = "risk=nonsense, colour=red, figure=none, source=constructor."
    expect(tab.get_by_role("alert")).to_contain_text(notice)
    expect(tab.locator("article.bd-article")).to_contain_text("leaves out 2 rows")
    card = tab.locator(".explorer-card")
    expect(card).to_contain_text(f"{HOSTILE} 😀 </script>")
    expect(card.locator("mark.hedge")).to_have_text("may")
    expect(card.locator("h2 a, img")).to_have_count(0)
    with tab.expect_download() as download:
        tab.get_by_role("button", name="Export as CSV").click()
    assert pd.read_csv(download.value.path())["title"][0] == f"'={HOSTILE} 0"
