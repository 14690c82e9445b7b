"""One team's sheet, as it is pasted from a message, a web page or a spreadsheet."""

import re
from collections.abc import Iterator
from dataclasses import replace

from touchline.errors import InputError
from touchline.match.facts import Side
from touchline.match.lineups import Player
from touchline.match.names import name_words

LONGEST_SHEET, _MOST_PLAYERS, _LONGEST_NAME = 20_000, 100, 6


def _heading(words: str) -> re.Pattern[str]:
    return re.compile(rf"\W*(?:{words})(?: \([^)]*\))?[*_ ]*(?:[:\t–-][*_ ]*|\W*$)", re.IGNORECASE)


_STARTERS = _heading(r"start(?:ing|ers)(?: (?:xi|11|eleven|line-?up))?|xi|titulares|startelf")
_BENCH = _heading(
    r"(?:unused )?sub(?:stitute)?s?(?: not used| used)?|(?:on the )?bench|reserves|suplentes|ersatz\w*|bank"
)
_OTHERS = _heading(
    r"(?:head |assistant |team )?(?:coach|manager)(?:e?s)?|physio|staff|officials|referee|entrenador|trainer"
    r"|formation|date|venue|kick-?off|ko|attendance|booked|sent off|scorers|goals|captain"
)
_POSITION = re.compile(
    r"GK|G|TW|POR|DF|DEF|D|[CLR]B|[LR]WB|MF|MID|M|C?[DA]M|[CLR]M|FWD?|F|ST|CF|[LR]W|ATT"
    r"|(?i:(?:(?:left|right|cent(?:re|er|ral)|full|wing|attacking|defensive|second)[- ])*"
    r"(?:(?:goal)?keeper|defender|defen[cs]e|midfield(?:er)?|forward|striker|winger|attack(?:er)?"
    r"|(?<=[- ])(?:back|wing|mid|half))s?)"
)
_NOT_A_NAME = re.compile(
    r"(?i:no|nr|number|shirt|pos|position|(?:first |last |full |player )?name|surname|players?|squad|team"
    r"|team ?sheet|line-?ups?|c|vc|capt?|captain|yes|sub|substitute|starter)\.?"
)
_TITLE = re.compile(
    r" (?:v|vs|versus|against|gegen)\.? |\d[-/:]\d|\d\.\d\d|\d{4}|\bU-?\d\d|\d(?:st|nd|rd|th| ?[ap]m)\b"
    r"|^(?:mon|tues|wednes|thurs|fri|satur|sun)day,? \d",
    re.IGNORECASE,
)
"""A fixture, a date or a formation. Only the first cell is tried: a later one may be a date of birth."""
_NUMBER = re.compile(r"(?:#|\bNo\.? ?|\bNr\.? ?)?(?<![\w-])(\d{1,3})(?:\.0\b|[.):]|(?=[^\W\d]{2})|\b)")
_BRACKETS = re.compile(r"[(\[]([^()\[\]]*)[)\]]")
_BETWEEN_PLAYERS = re.compile(r"[,;](?![^()]*\))| [-–—|] (?![^()]*\))")
_CAME_ON = re.compile(r"(?:\d+\S* )?(\D{3,}?)(?:,? \d\S*)?")


def read_team_sheet(text: str, side: Side) -> tuple[Player, ...]:
    if len(text) > LONGEST_SHEET:
        raise InputError(f"a team sheet has at most {LONGEST_SHEET:,} characters")
    players = list(_listed(text, side))
    numbered = [index for index, player in enumerate(players) if player.number is not None]
    if 2 * len(numbered) > len(players):
        players = players[numbered[0] :]  # What stands above the first number is a title.
    unique = {(name_words(player.name), player.number): player for player in players}
    if not unique:
        raise InputError("no player found; give one to a line, as in: 9 Ada Brook")
    if len(unique) > _MOST_PLAYERS:
        raise InputError(f"it lists more than {_MOST_PLAYERS} players; give one team at a time")
    worn: dict[int, str] = {}
    for player in unique.values():
        if player.number is not None and worn.setdefault(player.number, player.name) != player.name:
            both = f"{worn[player.number]} and {player.name}"
            raise InputError(f"{both} both wear {player.number}; give one team at a time")
    benched = any(player.starter is False for player in players)
    return tuple(replace(p, starter=True) if benched and p.starter is None else p for p in unique.values())


def _listed(text: str, side: Side) -> Iterator[Player]:
    starter: bool | None = None
    among_staff = False
    for whole in re.split(r"[\r\n]+|\. (?=[\w ]{3,30}:)", text.replace("\xa0", " ").replace('"', "")):
        line, position = whole.strip(), None
        if found := _OTHERS.match(line):
            among_staff = among_staff or not line[found.end() :]
            continue
        if found := _STARTERS.match(line) or _BENCH.match(line):
            starter, among_staff, line = found.re is _STARTERS, False, line[found.end() :]
        elif found := re.match(r"([^\W\d][^:,;\t]*):(?!\d)", line):
            position, line = found[1] if _POSITION.fullmatch(found[1]) else None, line[found.end() :]
        if among_staff or _TITLE.search(re.split(r"[\t,;(]", line)[0]):
            continue
        for entry in _entries(line):
            for player in _players(entry, side):
                yield replace(
                    player,
                    position=player.position or position,
                    starter=starter if player.starter is None else player.starter,
                )


def _entries(line: str) -> list[str]:
    """A line is one player's cells, or else a list of players."""
    parts = _BETWEEN_PLAYERS.split(line)
    names = [part for part in parts if _names_in(_BRACKETS.sub("", part))]
    lone_number = any(_NUMBER.fullmatch(part.strip()) for part in parts)
    numbered = sum(bool(_NUMBER.search(part)) for part in names)
    whole_names = all(len(name_words(part)) > 1 for part in names)
    several = numbered > 1 or (not lone_number and (len(names) > 2 or (whole_names and not numbered)))
    return parts if several and "\t" not in line else [line]


def _cells(entry: str) -> list[str]:
    cells = re.split(r"[\t,;|]| [-–—] ", _NUMBER.sub("\t", entry))
    return [re.sub(r"^[\W_]+|(?<=\w\w)\.$|[^\w.]+$", "", " ".join(cell.split())) for cell in cells]


def _names_in(entry: str) -> list[str]:
    return [
        cell
        for cell in _cells(entry)
        if cell and not (_POSITION.fullmatch(cell) or _NOT_A_NAME.fullmatch(cell))
    ]


def _players(entry: str, side: Side) -> Iterator[Player]:
    """One, and then whoever came on for them, as in `Frost (Hart 67)`."""
    asides, entry = [aside.strip() for aside in _BRACKETS.findall(entry)], _BRACKETS.sub("\t", entry)
    numbers = [_NUMBER.search(entry), *map(_NUMBER.fullmatch, asides)]
    number = next((int(found[1]) for found in numbers if found), None)
    cells = [*asides, *_cells(entry)]
    position = next((cell.upper() for cell in asides if cell.lower() == "gk"), None) or next(
        (cell for cell in cells if _POSITION.fullmatch(cell)), None
    )
    if not (names := _names_in(entry)):
        return
    words = names[0].split()
    for end in (0, -1):  # A lone letter there is an initial.
        if (
            len(words) > 1
            and words[end].isupper()
            and len(words[end]) > 1
            and _POSITION.fullmatch(words[end])
        ):
            position = position or words[end]
            del words[end]
    if len(names) > 1 and re.search(rf"{re.escape(names[0])}, +{re.escape(names[1])}", entry):
        words = [names[1], *words] if len(words) == 1 or len(names[1].split()) == 1 else words
    elif len(names) > 1 and len(words) == 1:
        words.append(names[1])
    if len(words) > _LONGEST_NAME:
        return
    yield Player(
        side, " ".join(w.title() if w.isupper() and len(w) > 2 else w for w in words), number, position
    )
    for aside in asides:
        if re.search(r"\d", aside) and (came_on := _CAME_ON.fullmatch(aside)) and came_on[1][0].isupper():
            yield Player(side, came_on[1].strip(), starter=False)
