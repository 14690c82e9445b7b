"""What the user should know of a finished report: doubtful places in the video, and what to review."""

from touchline.match.clock import format_time
from touchline.match.report import Report
from touchline.match.review import awaits_review
from touchline.match.timeline import Timeline
from touchline.notices import Notice

_MOST_FINDINGS = 12


def placing_notices(timeline: Timeline) -> list[Notice]:
    """What is doubtful about where events lie in the video, once the scoreboard has had its say."""
    notices = [
        Notice(f"period {period} is taken to start at {format_time(ms)} of the video", remedy="kickoff")
        for period, ms in sorted(timeline.assumed_kickoffs.items())
    ]
    match = timeline.match
    if match.videos:
        places = [timeline.video_ms(event) for event in timeline.events]
        if outside := sum(ms is not None and match.locate(ms) is None for ms in places):
            length = format_time(match.duration_ms)
            notices.append(
                Notice(
                    f"{outside} events fall outside the video, which is {length} long",
                    "warning",
                )
            )
        if (unplaced := places.count(None)) and timeline.cuts.stretches:
            notices.append(
                Notice(f"{unplaced} events lie in parts of the match that the video does not show")
            )
        elif unplaced:
            notices.append(
                Notice(
                    f"{unplaced} events lie in a period whose start in the video is not known",
                    "warning",
                    remedy="kickoff",
                )
            )
    return notices


def review_notices(report: Report) -> list[Notice]:
    if not report.entries:
        return [Notice("No events were found. Import some, or mark them in the window", remedy="events")]
    waiting = sum(awaits_review(entry.event) for entry in report.entries)
    count = "1 suggestion awaits" if waiting == 1 else f"{waiting} suggestions await"
    notice = Notice(f"{count} review in the window", remedy=None if report.include_suggested else "review")
    found = [finding.notice for finding in report.findings[:_MOST_FINDINGS]]
    if more := len(report.findings) - len(found):
        found.append(Notice(f"and {more} more, which `touchline matches show {report.match.id}` lists"))
    return [*found, notice] if waiting else found
