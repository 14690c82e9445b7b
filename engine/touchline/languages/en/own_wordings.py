"""What the checker looks for in our own wordings, besides the patterns that read live text."""

# ruff: noqa: E501
import re

NEGATION = re.compile(r"\b(?:not|fails?|failed|unable|can't|cannot)\b")
ALSO_NAMES = {
    "shot": re.compile(r"\b(?:effort|attempt|chip|fires?|heads?|woodwork|post|bar|crossbar|the target)\b"),
    "goal": re.compile(r"\b(?:score|converts?|no mistake|has a goal|have a goal|goal is)\b"),
    "own_goal": re.compile(r"\bown goal\b"),
    "kickoff": re.compile(r"\bkick-off"),
    "added_time": re.compile(r"(?:added|stoppage) time"),
    "period_end": re.compile(r"\b(?:half-time|abandoned)\b"),
    "save": re.compile(r"\bsave"),
    "clearance": re.compile(r"\bclear"),
    "interception": re.compile(r"\bintercept"),
    "tackle": re.compile(r"\btackle"),
    "block": re.compile(r"\bblock"),
    "foul": re.compile(r"\b(?:holding|simulation|diving|shirt pull|challenge|tackle)\b"),
    "custom": re.compile(r"\[TYPE\]"),
    "anchor": re.compile(""),
}
# Neutral words that make a claim when they stand together.
PHRASES = {"out of play": "group=out", "goes out": "group=out", "goes behind": "group=out"}
PHASE_WORDS = {
    "first_half": r"first half|half-time(?! change| sub)",
    "full_time": r"full time|final whistle",
    "second_half": r"second half",
    "extra_first": r"first period of extra time",
    "extra_second": r"second period of extra time",
    "shootout": r"shoot-out",
}
CLUMSY = re.compile(
    r"\(|\bruns? with the ball|\b(?:there's|here comes|here is) an?\b|\bit's time|(?:^|\. )(?:now|next)\b|\ba (?:successful |unsuccessful )?(?:dribble|solo run) (?:by|from)"
    r"|\bthe result is|\btoday|\bdecide[sd]|\bmanages? to|\bin order to|out of play\b.*\bgoes (?:out|behind)|for \[\w+\] for \[|\bhowever|\bnevertheless|\bthe opposition's|\bone of the defend"
    r"|\bproduces? an? (?!\w+ save)|\b(?:is|are) (?:adjudged|interrupted)|\bmakes a call|\bthe ball is out of play|^(?:substitution|yellow card)\. |^here's|^after a pass|\bis met by|^a corner by|\bgets an? \w+ away|\bgives? away a (?:\w+ )?foul on|^a foul (?:on|by)|\bha(?:s|ve) a header\b[^.]*, but|\bduly|\bworthy|\bfresh legs|\bspanks|\baverts?\b|\bthwart|\[MANAGER\]|\bthe manager|\ba minimum|\bat least|\b(blows|goes|gets|hits)\b[^.]*\b\1\b"
    r"|\bis (?:replacing|being|moving)|\bstops play so|\bsignals that|\bwill replace|\bhold the ball and|\b(?:reacts|is ready|is alert) and|\bby the defender|\bfor goal for"
    r"|^corner\. |[.!] \[SCORE\]\.|^an? (?:[\w-]+ ){0,2}(?:ball|pass|cross) (?:from|by) (?:\[TEAM\]'s )?\[PLAYER\]\.|\b(?:a defender|the defence) steps in to|\bexchanging|\bin an attempt to|\bseems to|\binto the book and|\bsees it and|\bthe defence\b.*\bthe defence|\bdoes well|\bswings an? (?:\w+ )*cross[,.]|^flag |\braises the flag|\bwho is penalised|\byellow card\b.*\byellow card"
    r"|^\[PLAYER\]'s (?:(?!\b(?:is|goes|comes|finds|reaches|hits|flies|brings)\b)[^,.])*, but|\bscores a goal|\breacts to|\band the referee blows|\bthe (?:good|fine|lovely) (?:free kick|corner)|\b(?:metres|box|area|range|distance) direct from a free kick|\bhits it and|\bto eliminate|\bis penalised\.|\bhas been made|\bdeals with it|\bwhich is cleared"
)
"""True, but an editor would change it."""
CLUMSY_CONTEXT = re.compile(r"\bnow has a \[NTH\] goal|\b(?:this|that|it) is two goals")
SAYS_SCORED = re.compile(
    r"\b(?:scores?|scored|home|net|converts?|no mistake|beats?|(?:into|finds?) the (?:top|bottom|left side|right side|middle)|disallowed|ruled out)\b"
)
