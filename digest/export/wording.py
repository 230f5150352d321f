"""The words and dates that a digest prints around its texts, in the active language."""

from datetime import datetime, time, tzinfo

from django.utils.dateformat import format as format_date
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from digest.export.composition import CUT_MARK, Counts, Wording
from digest.models import Digest


def printed_date(moment: datetime | None, zone: tzinfo) -> str:
    if moment is None:
        return ""
    local = moment.astimezone(zone)
    # Midnight nearly always means that the file gave no time.
    return format_date(local, "j E Y" if local.time() == time.min else "j E Y H:i")


def printed_day(moment: datetime, zone: tzinfo) -> str:
    return format_date(moment.astimezone(zone), "j E")


def wording_of(digest: Digest, counts: Counts) -> Wording:
    parts = (
        (ngettext("%d story", "%d stories", counts["stories"]), counts["stories"]),
        (ngettext("%d follow-up", "%d follow-ups", counts["follow_ups"]), counts["follow_ups"]),
        (ngettext("%d message in tables", "%d messages in tables", counts["rows"]), counts["rows"]),
        (ngettext("%d copy", "%d copies", counts["copies"]), counts["copies"]),
    )
    documents = ngettext("%d document", "%d documents", counts["documents"]) % counts["documents"]
    return {
        "dateline": format_date(digest.created.astimezone(digest.series.zone), "j E Y"),
        "summary": f"{documents}: {', '.join(words % count for words, count in parts if count)}",
        "contents": _("Contents"),
        "title": _("Title"),
        "source": _("Source"),
        "also_reported": _("Also reported by"),
        "legend": _("%(mark)s marks a passage already printed above or in a recent issue. Time zone: %(zone)s.")
        % {"mark": CUT_MARK, "zone": digest.series.time_zone.removeprefix("Etc/")},
    }
