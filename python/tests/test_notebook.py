"""Cells run in a real kernel."""

import base64
import html.parser
import re
import xml.etree.ElementTree

import nbclient
import nbformat

NAME = "<img src=x>$a$<h2>'&"

SET_UP = f"""
import magure, time

def slow(question, waits=[2]):
    time.sleep(waits.pop() if waits else 0)
    return question["options"][0]

def experiment(player):
    return {{"game": "othello", "games": 8, "players": {{{NAME!r}: player, "greedy": "greedy"}}}}
"""


class Shown(html.parser.HTMLParser):
    def __init__(self, markup):
        super().__init__()
        self.text, self.charts, self.tags = [], [], []
        self.feed(markup)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        if tag == "img":
            data = dict(attributes)["src"].removeprefix("data:image/svg+xml;base64,")
            drawing = xml.etree.ElementTree.fromstring(base64.b64decode(data))
            self.charts.append("".join(drawing.itertext()))

    def handle_data(self, data):
        self.text.append(data.strip())


class Client(nbclient.NotebookClient):
    updates = []

    def process_message(self, message, cell, index):
        if message["msg_type"] == "update_display_data":
            self.updates.append(message["content"]["data"].get("text/html", ""))
        return super().process_message(message, cell, index)


def test_results_show_themselves_after_a_progress_bar() -> None:
    cells = [
        SET_UP,
        'magure.run(experiment(slow), "old.db")',
        'magure.run(experiment({"bot": "search", "depth": 3}), "new.db", progress=False)',
        'magure.rate(experiment("random"), "rating.db", count=50)',
        'magure.probe(experiment("random"), "p.db", "generate", count=10, where="empties=8")',
        'magure.compare("old.db", "new.db")',
    ]
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(cell) for cell in cells])
    Client(notebook, timeout=300).execute()
    results = [Shown(cell.outputs[-1].data["text/html"]) for cell in notebook.cells[1:]]

    for shown in results:
        assert len(shown.charts) == 1 and NAME in shown.charts[0]
        assert not {"h2", "script", "details"} & set(shown.tags)
    for shown in results[:-1]:
        assert shown.tags.count("table") == 1 and {"rank", NAME, "greedy"} <= set(shown.text)
    assert results[1].text.index(NAME) < results[1].text.index("greedy")

    assert any(re.search(r"<progress value='\d' max='8'>.* \d/8 games", u) for u in Client.updates)
    assert "<progress" not in str(notebook.cells[1].outputs)
    assert len(notebook.cells[2].outputs) == 1
