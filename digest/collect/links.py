"""Links without the wrappers and tags that count their readers."""

import re
from urllib.parse import parse_qsl, urlsplit, urlunsplit

# Addresses that only pass the reader on, to the link in one of their parameters.
REDIRECTORS = re.compile(
    r"(?:www\.|news\.)?google\.[a-z.]+/(?:news/)?url$|(?:www\.)?bing\.com/news/apiclick|l\.facebook\.com/l\.php"
    r"|(?:away\.|m\.)?vk\.com/away|[\w.]+\.safelinks\.protection\.outlook\.com/|out\.reddit\.com/|t\.me/iv"
    r"|(?:www\.)?youtube\.com/redirect|(?:www\.)?linkedin\.com/redir/|duckduckgo\.com/l/"
)
TRACKING = re.compile(
    r"(?:utm_\w+|[a-z]{1,3}clid|gbraid|wbraid|igshid|mc_[ce]id|_openstat|_hs(?:enc|mi)|mkt_tok|ocid|cmpid|smid|wt_mc"
    r"|at_(?:medium|campaign)|ns_(?:mchannel|source|campaign)|xtor|ref_src)(?:=|$)|(?:from|ref|source|src)=rss",
    re.IGNORECASE,
)
MOST_WRAPPERS = 3


def clean_link(link: str) -> str:
    try:
        parts = urlsplit(link)
        for _ in range(MOST_WRAPPERS):
            inner = [value for _, value in parse_qsl(parts.query) if value.startswith(("http://", "https://"))]
            if inner and REDIRECTORS.match(parts.netloc.lower() + parts.path):
                parts = urlsplit(inner[0])
    except ValueError:
        return link
    # The others stay exactly as they were written, since a server may tell two spellings apart.
    query = "&".join(pair for pair in parts.query.split("&") if not TRACKING.match(pair))
    return urlunsplit(parts._replace(query=query, fragment="" if TRACKING.match(parts.fragment) else parts.fragment))
