"""What every language's folder must hold, and that its lines say the facts and nothing else."""

import random
import re
from dataclasses import replace

import pytest

from matches import FIXTURE, events_of
from touchline.commentary.checker import faults, omissions
from touchline.commentary.event_brief import brief_from_facts
from touchline.commentary.grammar import allowed, own_sentence
from touchline.commentary.other_language import retold, untranslated
from touchline.languages import language_file
from touchline.languages.slots import Nth, Number, Phrase, amount, person, slots_in
from touchline.languages.wordbook import Wordbook
from touchline.match.match import Match
from touchline.training.invented import invented_brief

others = pytest.mark.parametrize("language", ["es", "de"])


def brief(language, pronouns=None, **facts):
    match = Match(home="Northfield", away="Eastbrook", language=language, pronouns=pronouns)
    return brief_from_facts({"team": "home", "player": "Okafor", **facts}, match)


def lines(told):
    return {told.fill(own_sentence(told, random.Random(seed))) for seed in range(25)}


@others
def test_nearly_any_facts_can_be_stated_in_full(language):
    chance = random.Random(3)
    briefs = [replace(invented_brief(chance), language=language) for _ in range(500)]
    assert sum(own_sentence(each, chance) is None for each in briefs) <= 2


@others
@pytest.mark.parametrize(
    "change", [{"outcome": "blocked"}, {"body_part": "left_foot"}, {"zone": "long_range"}]
)
def test_a_line_is_false_of_other_facts(language, change):
    facts = {"type": "shot", "outcome": "saved", "body_part": "head", "zone": "close_range"}
    wording = own_sentence(brief(language, **facts), random.Random(0))
    assert faults(wording, brief(language, **facts | change))
    assert omissions(wording, brief(language, **facts, restart="corner")) == ["restart=corner"]


@others
@pytest.mark.parametrize("name", ["phrases", "fragments", "remarks", "report"])
def test_every_english_entry_has_its_translation(language, name):
    assert language_file(name, language).keys() == language_file(name).keys()


@others
@pytest.mark.parametrize("name", ["remarks", "report"])
def test_a_translation_serves_wherever_the_english_does(language, name):
    """Each English wording's slots, with or without `known`, are a case that the writer can meet."""
    for topic, english in language_file(name).items():
        for wording in english:
            bare = re.sub(r"^(?:[?!]\S+ )+", "", wording)
            slots = {*slots_in(bare), *re.findall(r"\?(\[\w+\])", wording)}
            always = set.intersection(*(set(slots_in(re.sub(r"^(?:[?!]\S+ )+", "", w))) for w in english))
            true = slots | always | ({"known"} if "?known" in wording else set())
            given = true | {slot for w in english for slot in slots_in(w) if f"!{slot}" not in wording}
            usable = (allowed(text, given) for text in language_file(name, language)[topic])
            assert any(text and set(slots_in(text)) <= given for text in usable), (topic, wording)


@pytest.mark.parametrize(
    ("language", "women", "men"),
    [
        ("es", r"la portera|la guardameta", r"el portero|el guardameta"),
        ("de", "Torhüterin|Keeperin", r"Torwart|Keeper\b"),
    ],
)
def test_a_womens_match_has_feminine_nouns(language, women, men):
    for pronouns, right, wrong in (("she", women, men), ("he", men, women)):
        for line in lines(brief(language, pronouns, type="shot", outcome="saved")):
            assert re.search(right, line) and not re.search(wrong, line)


@pytest.mark.parametrize(
    ("language", "wording", "slots", "text"),
    [
        ("en", "[A] and [B].", {"a": Nth(22), "b": amount(1, "own_goal")}, "22nd and an own goal."),
        (
            "es",
            "falta de [A] a [B].",
            {"a": Phrase("home_side"), "b": person("7")},
            "Falta del equipo local al número 7.",
        ),
        ("es", "¡gol de [A]!", {"a": "El Shaarawy"}, "¡Gol de El Shaarawy!"),
        ("es", "la [N:f] de [A].", {"n": Nth(3), "a": ("Ruiz", "Ibarra")}, "La tercera de Ruiz e Ibarra."),
        (
            "de",
            "mit [A:dat] von [B].",
            {"a": amount(2, "goal"), "b": person("7")},
            "Mit zwei Toren von der Nummer 7.",
        ),
        ("de", "[A]'s [B] trifft.", {"a": "Mainz", "b": "Roux"}, "Mainz' Roux trifft."),
        ("de", "[A]'s [B] trifft.", {"a": Phrase("home_side"), "b": "Roux"}, "Roux vom Heimteam trifft."),
        ("de", "es steht [A] nach [N].", {"a": "2-1", "n": Number(40)}, "Es steht 2:1 nach 40."),
    ],
)
def test_number_gender_and_case(language, wording, slots, text):
    assert Wordbook(language).fill(wording, slots) == text


def test_an_export_in_another_language_stores_nothing_and_flags_edited_lines(library, analyser):
    match = library.save_match(FIXTURE)
    script = "1 5:00 goal home Okafor\n1 9:00 yellow_card away Marsh"
    library.save_events(match.id, [replace(event, id=0) for event in events_of(script)])
    card = analyser.analyse(library, match.id).report.entries[1]
    library.save_events(match.id, [replace(card.event, edited_line="Mine.", edited_basis=card.basis)])
    english = analyser.analyse(library, match.id).report

    german = retold(library, english, analyser.narrator, "de")

    assert re.match(r"Tor\b.*Okafor.*1:0", german.entries[0].commentary)
    assert (german.entries[1].commentary, german.entries[1].outdated) == ("Mine.", True)
    assert "Deutsch" in untranslated(german)[0].text
    assert not untranslated(english)
    assert library.report(match.id).entries[0].commentary == english.entries[0].commentary
