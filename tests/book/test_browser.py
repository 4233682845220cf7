from pathlib import Path
from urllib.parse import urldefrag, urlsplit
from urllib.request import url2pathname

from running import pages


def test_every_page_works_from_disk_and_every_link_leads_somewhere(tab, width, book):
    anchors, links = {}, set()
    for page in pages(book):
        tab.goto(page.as_uri())
        assert tab.evaluate("document.documentElement.dataset.theme") == "dark"
        assert tab.evaluate("document.documentElement.scrollWidth") <= width, page.name
        assert tab.evaluate("[...document.images].every(image => image.naturalWidth)"), page.name
        assert not tab.evaluate("window.hacked")
        anchors[page] = tab.eval_on_selector_all("[id]", "all => all.map(node => node.id)")
        links |= set(tab.eval_on_selector_all("a[href]", "all => all.map(link => link.href)"))
    local = [urldefrag(link) for link in links if link.startswith("file:")]
    assert len(local) > 100
    for url, fragment in local:
        path = Path(url2pathname(urlsplit(url).path))
        assert book in path.parents and path.is_file(), url
        assert not fragment or fragment in anchors[path], f"{url}#{fragment}"


def test_downloads_and_the_menu_work_from_a_sub_path(tab, served, sample_book):
    tab.goto(served(sample_book) + "index.html")
    tab.locator("button.primary-toggle:visible").click()
    tab.locator(".bd-sidebar-primary:visible").get_by_role("link", name="Risks", exact=True).click()
    for suffix in ("svg", "pdf", "png", "csv"):
        with tab.expect_download() as download:
            tab.locator("#risk-prevalence").get_by_role("link", name=suffix.upper()).click()
        expected = sample_book / "figures" / f"risk-prevalence.{suffix}"
        assert Path(download.value.path()).read_bytes() == expected.read_bytes()


def test_a_citation_can_be_copied(tab, served, sample_book):
    tab.context.grant_permissions(["clipboard-read", "clipboard-write"])
    tab.goto(served(sample_book) + "notebooks/risks.html")
    figure = tab.locator("#risk-prevalence")
    figure.get_by_text("Cite this figure").click()
    figure.locator("button.copybtn").last.click()
    assert "{risk-prevalence.pdf}\n" in tab.evaluate("navigator.clipboard.readText()")
