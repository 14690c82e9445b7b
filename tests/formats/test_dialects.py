"""Tables from other tools and in other languages, columns by content, and files of several matches."""

import json

import openpyxl
import pytest

from imported import report_of, written
from touchline.errors import InputError
from touchline.exporting import export
from touchline.formats.dialects import OF_TABLES, dialect
from touchline.formats.log_words import LANGUAGES, facts_of
from touchline.importing import CodeRule, preview, save_codes
from touchline.importing.previews import columns_in, previews
from touchline.languages import language_file
from touchline.match.event_types import DETAILS, EVENT_TYPES


def brief(row):
    """The type, then the other values in a fixed order."""
    names = (
        "type",
        "team",
        "player",
        "player_off",
        "player_on",
        "set_piece",
        "outcome",
        "body_part",
        "@against",
    )
    return " ".join(row.values[name] for name in names if name in row.values)


def read(tmp_path, text, **hints):
    return preview(written(tmp_path / "log.txt", text), **hints)


TABLES = {
    "WhoScored": (
        "minute,second,teamId,period,type,outcome,playerId,x,y\n"
        "0,0,Reds,PreMatch,FormationSet,Successful,,,\n"
        "3,5,Reds,FirstHalf,Foul,Successful,4,,\n3,5,Blues,FirstHalf,Foul,Unsuccessful,6,,\n"
        "9,0,Blues,FirstHalf,KeeperPickup,Successful,1,,\n20,1,Reds,FirstHalf,SavedShot,Successful,9,,\n"
        "20,2,Blues,FirstHalf,Save,Successful,5,,\n50,0,Blues,SecondHalf,Goal,Successful,405060,3,50\n",
        ["foul won Reds 4", "foul Blues 6", "goalkeeper Blues 1", "shot Reds 9 blocked", "block Blues 5",
         "own_goal Blues"],
    ),
    "FotMob": (
        "eventType,min,minAdded,isOwnGoal,isBlocked,teamName,playerName,situation\n"
        "AttemptSaved,45,2,False,True,Reds,Jo,\nMiss,60,,False,False,Reds,Jo,Penalty\n"
        "Goal,70,,True,False,Blues,Al,\n",
        ["shot Reds Jo blocked", "penalty Reds Jo penalty off_target", "own_goal Blues Al"],
    ),
    "Understat": (
        "minute,result,player,h_a,h_team,a_team,shotType\n80,Goal,Jo,h,Reds,Blues,Head\n"
        "7,OwnGoal,Al,a,Reds,Blues,\n",
        ["own_goal away Al", "goal home Jo head"],
    ),
    "API-Football": (
        "minute,team,player,assist,type,detail\n5,Reds,Jo,,Goal,Normal Goal\n9,Reds,Al,,Goal,Own Goal\n"
        "30,Blues,Bo,,Goal,Missed Penalty\n60,Reds,Jo,Kim,subst,Substitution 1\n70,Blues,Bo,,Card,Red Card\n",
        ["goal Reds Jo", "own_goal Reds Al yes", "penalty Blues Bo missed", "substitution Reds Jo Kim",
         "red_card Blues Bo"],
    ),
    "StatsBomb": (
        "index,period,timestamp,team,player,type,possession_team,shot_outcome,foul_committed_card,out\n"
        "2,2,00:01:00.000,Reds,Jo,Shot,Reds,Off T,,True\n"
        "1,1,00:09:00.000,Blues,Al,Foul Committed,Reds,,Red Card,\n",
        ["foul Blues Al", "red_card Blues Al", "shot Reds Jo off_target"],
    ),
    "SPADL": (
        "period_id,time_seconds,team_name,player_id,start_x,start_y,type_id,result_id,bodypart_id\n"
        "1,5.5,Reds,77,10,30,11,1,1\n2,8,Blues,78,9,9,21,1,0\n2,9,Blues,78,9,9,19,3,0\n",
        ["goal Reds head", "carry Blues", "own_goal Blues"],
    ),
    "BORIS": (
        "Observation id,Observation date,Subject,Behavior,Modifier #1,Behavior type,Time,Comment\n"
        "a,2025-01-01,Jo Park,Goal,Own goal,POINT,12.5,\na,2025-01-01,No focal subject,Corner,,START,20,\n"
        "a,2025-01-01,No focal subject,Corner,,STOP,29,\n",
        ["own_goal Jo Park", "corner"],
    ),
    "Sportscode CSV": (
        'Timeline,Start time,Duration,Row,Team,Ungrouped\nT,61.5,9,Shot,Reds,"Header, Saved"\n',
        ["shot Reds saved head"],
    ),
}  # fmt: skip


@pytest.mark.parametrize("name", TABLES)
def test_another_tools_table(tmp_path, name):
    text, expected = TABLES[name]
    file = read(tmp_path, text)
    assert (file.format, list(map(brief, file.rows))) == (name, expected)


def test_a_row_for_each_label_is_one_instance_with_its_clip(tmp_path):
    (row,) = read(
        tmp_path, "ID;start;end;code;text;group\n1;5,5;9;Goal;Jo;Player\n1;5,5;9;Goal;Reds;Team\n"
    ).rows
    assert (brief(row), row.at, row.values["clip"]) == ("goal Reds Jo", 5500, "0,3500")


def test_a_websites_json_is_read_as_its_table(tmp_path):
    event = {
        "time": {"elapsed": 45, "extra": 2},
        "team": {"id": 2, "name": "Blues"},
        "player": {"id": 7, "name": "Al"},
    }
    fixture = {"teams": {"home": {"id": 1, "name": "Reds"}, "away": {"id": 2, "name": "Blues"}}}
    fixture |= {"events": [event | {"type": "Goal", "detail": "Penalty"}]}
    file = read(tmp_path, json.dumps({"response": [fixture]}))
    assert (file.log.home, brief(file.rows[0]), file.rows[0].period) == ("Reds", "goal Blues Al penalty", 1)


@pytest.mark.parametrize(
    "text",
    [
        "Parte;Minuto;Evento;Equipo;Jugador;Resultado\n1ª;9;Gol;Reds;Jo;\n2ª;50;Tiro;Blues;Al;Parado\n"
        "2ª;70;Tarjeta roja;Blues;Al;",
        "Halbzeit;Minute;Ereignis;Mannschaft;Spieler;Ergebnis\n1. HZ;9;Tor;Reds;Jo;\n"
        "2. HZ;50;Schuss;Blues;Al;gehalten\n2. HZ;70;Rote Karte;Blues;Al;",
        "Minute;Événement;Équipe;Joueur;Résultat\n9;But;Reds;Jo;\n50;Tir;Blues;Al;arrêté\n"
        "70;Carton rouge;Blues;Al;",
        "Tempo;Minuto;Lance;Time;Jogador;Resultado\n1;9;Gol;Reds;Jo;\n2;50;Chute;Blues;Al;defendido\n"
        "2;70;Cartão vermelho;Blues;Al;",
        "Tempo;Azione;Squadra;Giocatore;Esito\n9:00;Rete;Reds;Jo;\n50:00;Tiro;Blues;Al;parato\n"
        "70:00;Espulsione;Blues;Al;",
        "Wann,Was,Team,Player,Outcome\n9',goal,Reds,Jo,\n50',shot,Blues,Al,saved\n70',red card,Blues,Al,",
        "Time,Minute,Event,Type,Team,Player,Outcome\n15:00,9,Goal,,Reds,Jo,\n"
        "15:00,50,Shot,Long,Blues,Al,saved\n15:00,70,Card,Red,Blues,Al,",
    ],
)  # fmt: skip
def test_headings_and_words_in_any_language_or_none(tmp_path, text):
    rows = read(tmp_path, text).rows
    assert list(map(brief, rows)) == ["goal Reds Jo", "shot Blues Al saved", "red_card Blues Al"]
    assert rows[0].ms // 60_000 in (8, 9)


def test_every_word_means_something_that_touchline_knows():
    tables = [language_file("log_words", language) for language in LANGUAGES]
    meanings = [facts_of(meaning) for words in tables for meaning in words["types"]]
    assert {facts["type"] for facts in meanings} <= {*EVENT_TYPES, "card"}
    meanings += [
        {name: value} for words in tables for name, values in words["values"].items() for value in values
    ]
    meanings += [facts for name in (*OF_TABLES, "wyscout", "metrica") for _, facts in dialect(name)._rules]
    strange = [
        (n, v)
        for facts in meanings
        for n, v in facts.items()
        if v not in (*DETAILS.get(n, [v]), "", "scored")
    ]
    assert not strange


@pytest.mark.parametrize(
    ("heading", "kind", "cell", "expected"),
    [
        ("Own goal?", "goal", "yes", ["own_goal"]),
        ("is_own_goal", "goal", "False", ["goal"]),
        ("anything", "goal", "Disallowed for offside", ["goal disallowed"]),
        ("notes", "goal", "OG, off the knee", ["own_goal"]),
        ("notes", "goal", "disallowed?", ["goal"]),
        ("marking", "goal", "missed", ["goal"]),
        ("outcome", "goal", "saved", ["shot saved"]),
        ("outcome", "goal", "offside", ["goal disallowed"]),
        ("outcome", "shot", "missed", ["shot off_target"]),
        ("detail", "goal", "penalty missed", ["penalty penalty missed"]),
        ("is_goal", "shot", "1", ["goal"]),
        ("card", "foul", "Y", ["foul", "yellow_card"]),
        ("kit", "foul", "Red", ["foul"]),
        ("x", "Goal (header)", "", ["goal head"]),
        ("x", "yellow-card-second", "", ["second_yellow"]),
    ],
)
def test_a_column_that_changes_a_rows_meaning(tmp_path, heading, kind, cell, expected):
    assert list(map(brief, read(tmp_path, f"minute;type;{heading}\n9;{kind};{cell}").rows)) == expected


def test_kicks_marked_as_a_shoot_out_need_no_minute(tmp_path):
    rows = read(tmp_path, "minute,type,comments\n80,goal,\n,goal,shoot-out\n,penalty missed,shoot-out").rows
    assert [row.period for row in rows] == [2, 5, 5]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("No,Minute played,Team,Scorer\n1,11',Reds,Jo", ["goal Reds Jo"]),
        (
            "minute,team,player,result\n1,Reds,Jo,Goal\n2,Reds,Jo,saved",
            ["goal Reds Jo", "shot Reds Jo saved"],
        ),
        ("minute,type,team,player\n60,sub out,Reds,Jo\n60,sub in,Reds,Al", ["substitution Reds Jo Al"]),
        ("12:30,goal,home\n50:00,corner,away", ["goal home", "corner away"]),
        (
            "<Instances><Instance><Code>Goal</Code><Start>4</Start><X>&</X></Instance></Instances>",
            ["goal"],
        ),
    ],
)
def test_lists_with_parts_missing(tmp_path, text, expected):
    assert list(map(brief, read(tmp_path, text).rows)) == expected


def test_unused_columns_are_listed_and_can_be_mapped(tmp_path):
    text = "time,type,Kuka\n1:00,goal,Jo"
    assert "`Kuka`" in read(tmp_path, text).notices[0].text
    codes = {"kuka": CodeRule(column="player")}
    assert brief(read(tmp_path, text, codes=codes).rows[0]) == "goal Jo"
    assert [column.role for column in columns_in(tmp_path / "log.txt", codes)] == ["time", "type", "player"]


@pytest.mark.parametrize("heading", ["notes", "Comments", "Bemerkung", "Physio notes"])
def test_notes_are_in_no_export_until_they_are_mapped(library, analyser, tmp_path, heading):
    log = written(tmp_path / "log.csv", f"time,type,{heading}\n1:00,goal,ring 555 0100")

    def published():
        report = analyser.analyse(library, report_of(library, log).match.id).report
        paths = [tmp_path / f"out.{suffix}" for suffix in ("json", "csv", "xml", "srt", "html")]
        return {
            path.suffix for path in paths if export(report, path) and "555 0100" in path.read_text("utf-8")
        }

    assert not published()
    save_codes(library, {heading: CodeRule(column="note")})
    assert {".json", ".srt"} <= published()


@pytest.mark.parametrize(
    ("heading", "first", "second"),
    [
        ("date", "2025-03-01", "8 March 2025"),
        ("Match", "Reds v Blues", "Greens v Reds"),
        ("Opponent", "Blues", "Greens"),
    ],
)
def test_a_table_of_two_matches_is_two(tmp_path, heading, first, second):
    lines = [f"{match},{minute},goal,Reds" for match in (first, second) for minute in (5, 50)]
    path = written(tmp_path / "log.csv", "\n".join([f"{heading},minute,type,team", *lines]))
    found = previews(path)
    assert [len(file.rows) for file in found] == [2, 2] and len({file.origin for file in found}) == 2
    assert preview(path, pick="2").digest == found[1].digest
    with pytest.raises(InputError, match="2 matches"):
        preview(path)


@pytest.mark.parametrize(("names", "sizes"), [(("v Blues", "v Greens"), [1, 1]), (("Goals", "Corners"), [2])])
def test_sheets_are_matches_or_kinds_of_event(tmp_path, names, sizes):
    book = openpyxl.Workbook()
    for name in names:
        sheet = book.create_sheet(name)
        sheet.append(["minute", "type"])
        sheet.append([5, "corner"])
    book.save(tmp_path / "log.xlsx")
    assert [len(file.rows) for file in previews(tmp_path / "log.xlsx")] == sizes
