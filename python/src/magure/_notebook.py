"""What a notebook shows: progress while a command runs, and then the opening of its report."""

import base64
import contextlib
import html
import re
import sys
from collections.abc import Callable, Iterator

# The classes keep a notebook from setting whatever stands between two dollar signs as a formula.
_FRAME = "<div class='tex2jax_ignore mathjax_ignore' style='max-width: 800px'>{}</div>"
_COUNT = re.compile(r"(\d+)/(\d+) ")


def opening_of(page: str) -> str:
    """The title, summary and first section of an HTML report, in which all text is escaped."""
    body = page[page.index("<h1>") : page.index("</article>")]
    opening = "".join(re.split(r"(?:<details class='fold'><summary>)?<h2.*", body)[:2])
    opening = re.sub(r"<figure data-chart.*?</figure>", _chart, opening, flags=re.DOTALL)
    return _FRAME.format(re.sub(r"<(/?)h1>", r"<\1h3>", opening))


def _chart(figure: re.Match[str]) -> str:
    """As an image, since a notebook that is opened anew drops inline SVG."""
    title, drawing, caption = (
        re.findall(pattern, figure[0], re.DOTALL)
        for pattern in ("<h3>(.*?)</h3>", "<svg.*?</svg>", "<figcaption>(.*?)</figcaption>")
    )
    data = base64.b64encode(drawing[0].encode()).decode()
    return (
        f"<h4>{title[0]}</h4><img src='data:image/svg+xml;base64,{data}' alt='{title[0]}'"
        f" style='background-color: white; padding: 12px'><p>{''.join(caption)}</p>"
    )


def _in_notebook() -> bool:
    shell = getattr(sys.modules.get("IPython"), "get_ipython", lambda: None)()
    return hasattr(shell, "kernel")


@contextlib.contextmanager
def progress_display() -> Iterator[Callable[[str], object]]:
    """Takes each line of the program's standard error. A notebook gets one bar, while it runs."""
    if not _in_notebook():
        yield sys.stderr.write
        return
    shown = sys.modules["IPython"].display.display(_bar(""), raw=True, display_id=True)

    def show(line: str) -> None:
        if _COUNT.match(line):
            shown.update(_bar(line.strip()), raw=True)
        else:  # a notice, which stays
            sys.stderr.write(line)

    try:
        yield show
    finally:
        shown.update({"text/plain": ""}, raw=True)


def _bar(line: str) -> dict[str, str]:
    count = _COUNT.match(line)
    extent = f" value='{count[1]}' max='{count[2]}'" if count else ""
    bar = f"<progress{extent}></progress> {html.escape(line)}"
    return {"text/plain": line, "text/html": _FRAME.format(bar)}
