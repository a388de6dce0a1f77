"""A request to the solver page, as its script would make it."""

import json
import re
from html import unescape

from id3lit.page.requests import answer


def ask(table, do="solve", lang="en", settings=None, **more):
    form = {name: value if isinstance(value, list) else [value] for name, value in (settings or {}).items()}
    return json.loads(answer(json.dumps({"do": do, "table": table, "settings": form, "lang": lang, **more})))


def words_in(html):
    return unescape(re.sub(r"(?s)<style>.*?</style>|<svg.*?</svg>|<[^>]*>", "", html))
