import string

import pytest
from bs4 import BeautifulSoup
from hypothesis import example, given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from impactbook.report.escaping import key_parts, plain, web_link
from impactbook.text import printable


@given(st.text(string.punctuation + " \n1aé"))
@example("1. <b>a</b> &amp; [a](b)")
@example("- - -")
def test_plain_text_shows_as_typed(text):
    page = BeautifulSoup(MarkdownIt().render(plain(text)), "html.parser")
    assert page.get_text().strip() == printable(text)
    assert {tag.name for tag in page.find_all()} <= {"p"}


@pytest.mark.parametrize("link", ["javascript:alert(1)", "data:text/html,a", "//a", "http://[", ""])
def test_only_web_addresses_become_links(link):
    assert web_link(link) == ""
    assert web_link(" HTTPS://example.org/a ") == "HTTPS://example.org/a"


def test_names_that_read_alike_get_different_keys():
    keys = key_parts(["Main track", "C", "C++", "会议", "期刊"])
    assert keys["Main track"] == "main_track"
    assert len(set(keys.values())) == 5
