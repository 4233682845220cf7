"""The elements that Sphinx lacks: a table with a caption of any length, and folds."""

from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.transforms import SphinxTransform
from sphinx.util.docutils import SphinxDirective


class exhibit(nodes.container):
    """Its first paragraph is its caption. Builders other than HTML set it as a container."""


class exhibit_caption(nodes.paragraph):
    pass


class Exhibit(SphinxDirective):
    required_arguments = 1
    has_content = True

    def run(self) -> list[nodes.Node]:
        node = exhibit(classes=["exhibit"], slug=self.arguments[0])
        self.state.nested_parse(self.content, self.content_offset, node)
        node[0] = exhibit_caption("", "", *node[0].children)
        return [node]


class Fold(SphinxDirective):
    """Code that a reader of the web page can open. Print leaves it to the notebooks."""

    required_arguments = 1
    final_argument_whitespace = True
    has_content = True

    def run(self) -> list[nodes.Node]:
        if self.env.app.builder.format != "html":
            return []
        code = "\n".join(self.content)
        opening = f'<details class="code"><summary>{self.arguments[0]}</summary>'
        return [
            nodes.raw("", opening, format="html"),
            nodes.literal_block(code, code, language="ipython3"),
            nodes.raw("", "</details>", format="html"),
        ]


class Values(Fold):
    """A figure's values, which a reader of the web page can open."""

    def run(self) -> list[nodes.Node]:
        if self.env.app.builder.format != "html":
            return []
        content = nodes.Element()
        self.state.nested_parse(self.content, self.content_offset, content)
        opening = f'<details class="values"><summary>{self.arguments[0]}</summary>'
        return [
            nodes.raw("", opening, format="html"),
            *content.children,
            nodes.raw("", "</details>", format="html"),
        ]


class SlugsAsIds(SphinxTransform):
    """A link to a slug must reach its exhibit, even where a heading would take the same id."""

    default_priority = 400

    def apply(self, **_: Any) -> None:
        ids, names = self.document.ids, self.document.nameids
        for node in list(self.document.findall(lambda n: isinstance(n, exhibit | nodes.figure))):
            if "exhibit" not in node["classes"] or not (node.get("slug") or node["names"]):
                continue
            slug = node.get("slug") or node["names"][0]
            if (rival := ids.get(slug, node)) is not node:
                moved = f"{slug}-section"
                rival["ids"] = [moved if id_ == slug else id_ for id_ in rival["ids"]]
                ids[moved] = rival
                names.update({name: moved for name, id_ in names.items() if id_ == slug})
            node["ids"], ids[slug] = [slug], node
            names.update(dict.fromkeys(node["names"], slug))


def add_directives(app: Sphinx) -> None:
    for node, tag in [(exhibit, "figure"), (exhibit_caption, "figcaption")]:
        app.add_node(
            node,
            html=(
                lambda writer, node, tag=tag: writer.body.append(writer.starttag(node, tag, "")),
                lambda writer, node, tag=tag: writer.body.append(f"</{tag}>\n"),
            ),
        )
    app.add_directive("exhibit", Exhibit)
    app.add_directive("fold", Fold)
    app.add_directive("values", Values)
    app.add_transform(SlugsAsIds)
