import json

from imported import touchline


def test_a_remembered_club_names_the_numbers_of_a_later_log(library, tmp_path):
    sheet, log, output = tmp_path / "sheet.txt", tmp_path / "log.csv", tmp_path / "out.json"
    sheet.write_text("9 Ada Brøok\n10 Cleo Dunn (CM)", "cp1252")
    saved = touchline("club", "Northfield FC", "--sheet", sheet, "--colour", "Navy")
    assert saved.stdout.splitlines() == [
        "Northfield FC: #000080, no crest",
        "9\tAda Brøok\t",
        "10\tCleo Dunn\tCM",
    ]
    assert "not a picture" in touchline("club", "Northfield", "--crest", sheet).stderr

    log.write_text("time,type,team,player\n1:00,goal,Northfield,9\n5:00,foul,Eastbrook,9\n")
    done = touchline("run", "--events", log, "-o", output)
    assert "remembered squad" in done.stderr
    assert [event["player"] for event in json.loads(output.read_bytes())["events"]] == ["Ada Brøok", "9"]

    touchline("club", "northfield", "--forget")
    assert not touchline("club").stdout.strip()
