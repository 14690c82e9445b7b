import logging
import math
import time
from dataclasses import replace
from email.utils import formatdate

import pytest
import typer
from typer.testing import CliRunner

from chat_server import completion, serving
from touchline.cli.models import command
from touchline.errors import Cancelled, InputError
from touchline.llm import server as back_end
from touchline.llm.choice import Choice, choose, chosen
from touchline.llm.client import Client
from touchline.llm.models import Models
from touchline.match.match import Match
from touchline.runtime.chat import Prompt

KEY = "sk-test-0123456789"
HELLO = Prompt("Hello")
WHO = Prompt("Who?", pictures=(b"jpeg",), choices=("Teo Varrow", "José Núñez", "Ada Varrow"))


@pytest.fixture(autouse=True)
def key(monkeypatch):
    monkeypatch.setenv("TOUCHLINE_LANGUAGE_KEY", KEY)


def ask(library, choice, prompt=HELLO):
    with Client(library, "language", choice) as client:
        return client.ask(prompt), client.failure


def test_a_reply_is_asked_for_once_and_goes_with_its_match(library):
    match = library.save_match(Match())
    with serving("<think>hm</think> Hi") as server, Client(library, "language", server.choice) as client:
        prompt = Prompt("Hello", "Be brief", (("a", "b"),))
        assert client.ask(prompt, match.id).text == client.ask(prompt, match.id).text == "Hi"
        (request,) = server.requests
        assert (request["path"], request["key"]) == ("/v1/chat/completions", f"Bearer {KEY}")
        assert [message["role"] for message in request["messages"]] == ["system", "user", "assistant", "user"]
    library.delete_match(match.id)
    assert library.db.table("model_replies").count == 0


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        ((401, {}, {"error": {"message": f"Bad key {KEY}"}}), "check the key in TOUCHLINE_LANGUAGE_KEY"),
        ((404, {}, b""), "check the address"),
        ((400, {}, KEY.encode()), "400 Bad Request"),
        ((503, {"Retry-After": "0"}, b""), "503"),
        ((429, {"Retry-After": "3600"}, b""), "rate limit"),
        ((429, {"Retry-After": formatdate(time.time() + 36000, usegmt=True)}, b""), "rate limit"),
        ({"choices": [{"message": {"content": None, "refusal": "No."}}]}, "declined"),
        (completion("", finish_reason="content_filter"), "declined"),
        (completion("SELECT 1 FROM", finish_reason="length"), "cut short"),
        (f"Your key is {KEY}", "repeated the key"),
        (b"<html>Sign in</html>", "not a chat completion"),
        (b"[" * 100_000, "not a chat completion"),
        ({"choices": []}, "not a chat completion"),
        (completion(7), "not a chat completion"),
        ("half a pair \ud83d", "not a chat completion"),
        (b" " * 2_000_000, "over 1 MB"),
        ((200, {"Content-Length": "999"}, b"{"), "connection failed"),
    ],
    ids=range(17),
)
def test_each_failure_gives_one_notice_and_never_the_key(library, caplog, reply, cause):
    caplog.set_level(logging.DEBUG)
    with serving(reply) as server, Models(library, {"language": server.choice}) as models:
        assert [models.client("language").ask(Prompt(str(n))) for n in range(7)] == [None] * 7
    (notice,) = map(str, models.notices)
    assert cause in notice and "7 requests" in notice
    assert len({request["messages"][-1]["content"] for request in server.requests}) <= 5
    assert KEY not in notice + caplog.text + "".join(library.db.iterdump())


def test_a_failure_is_asked_again_on_the_next_run(library):
    with serving((401, {}, b""), "Hi") as server:
        assert ask(library, server.choice)[0] is None
        assert ask(library, server.choice)[0].text == "Hi"


def test_retry_after_is_waited_out(library, monkeypatch):
    waits, wait = [], back_end.Server._wait

    def record(self, outcome, until):
        waits.append(until - time.monotonic())
        if len(waits) != 2:
            wait(self, outcome, until)

    monkeypatch.setattr(back_end.Server, "_wait", record)
    with serving((429, {"Retry-After": "9"}, b""), "Hi") as server:
        assert ask(library, server.choice)[0].text == "Hi"
    assert 7 < waits[1] <= 9


def test_optional_fields_are_dropped_for_a_server_that_refuses_them(library):
    with serving((400, {}, b""), "Hi") as server, Client(library, "language", server.choice) as client:
        assert client.ask(HELLO) and client.ask(Prompt("Again"))
    assert ["max_tokens" in request for request in server.requests] == [True, False, False]


def test_a_silent_server_times_out_and_can_be_cancelled(library):
    def cancel(*_):
        raise Cancelled

    with serving(None) as server:
        assert "did not answer within 0.2 s" in ask(library, replace(server.choice, timeout_s=0.2))[1]
        with Client(library, "language", server.choice, cancel) as client, pytest.raises(Cancelled):
            client.ask(HELLO)


def test_neither_a_redirect_nor_a_proxy_gets_the_key(library, monkeypatch):
    with (
        serving("Hi") as other,
        serving((307, {"Location": f"{other.address}/chat/completions"}, b"")) as server,
    ):
        for variable in ("http_proxy", "HTTP_PROXY"):
            monkeypatch.setenv(variable, other.address.removesuffix("/v1"))
        for variable in ("no_proxy", "NO_PROXY"):
            monkeypatch.delenv(variable, raising=False)
        assert "redirects" in ask(library, server.choice)[1]
    assert (len(server.requests), other.requests) == (1, [])


def test_one_job_is_not_sent_the_key_of_the_other(library):
    with serving("Hi") as server, Client(library, "reasoner", server.choice) as client:
        client.ask(HELLO)
    assert server.requests[0]["key"] is None


@pytest.mark.parametrize(
    ("said", "meant"),
    [
        ("<think>Ada Varrow?</think> <answer> Teo Varrow </answer>", "Teo Varrow"),
        ("<answer>nunez</answer>", "José Núñez"),
        ("José Núñez.", "José Núñez"),
        ("<answer>Varrow</answer>", None),
        ("<answer>Someone Else</answer>", None),
        ("<answer></answer>", None),
        ("It is not Teo Varrow", None),
    ],
)
def test_the_answer_must_be_one_candidate(library, said, meant):
    with serving(said) as server:
        reply, failure = ask(library, server.choice, WHO)
    assert (reply and reply.scores) == (meant and {meant: 1.0})
    assert bool(failure) == (meant is None)
    assert server.requests[0]["messages"][0]["content"][0]["image_url"]["url"].endswith("base64,anBlZw==")


def test_the_score_is_that_of_the_answers_tokens(library):
    tokens = {"hm ": -3.0, "<answer>": -1.0, "Teo": -0.2, " Varrow": -0.1, "</answer>": -2.0}
    logprobs = {"content": [{"token": token, "logprob": value} for token, value in tokens.items()]}
    with serving(completion("".join(tokens), logprobs=logprobs)) as server:
        assert ask(library, server.choice, WHO)[0].scores == {"Teo Varrow": pytest.approx(math.exp(-0.3))}


@pytest.mark.parametrize("ending", ["", "/", "/v1", "/v1/ ", "/v1/chat/completions"])
def test_addresses_as_people_paste_them(ending):
    assert Choice("m", f" http://localhost:8000{ending}").server == "http://localhost:8000/v1"


@pytest.mark.parametrize(
    "address",
    [
        f"https://me:{KEY}@localhost/v1",
        f"https://localhost/v1?key={KEY}",
        KEY,
        "localhost:80",
        "http://[",
        "http://a:b",
    ],
)
def test_an_address_that_is_none_or_holds_a_key_is_refused_unrepeated(address):
    with pytest.raises(InputError) as refusal:
        Choice("m", address)
    assert KEY not in str(refusal.value)


def test_models_are_off_until_chosen_on_this_computer(library, tmp_path, monkeypatch):
    assert Models(library).client("language") is None and Models(library).reasoner(Match()) is None
    choose(library, "language", Choice("m", "http://localhost:8000"))
    assert Models(library).client("language").choice.model == "m"
    assert Models(library, {"language": None}).client("language") is None

    monkeypatch.setenv("TOUCHLINE_CACHE", str(tmp_path / "a colleague"))
    models = Models(library)
    assert models.client("language") is None
    assert "not chosen on this computer" in models.notices[0].text


def test_the_command_saves_shows_and_clears_a_choice(library):
    app = typer.Typer()
    app.command()(command)

    def run(line):
        return CliRunner().invoke(app, line, catch_exceptions=False).output

    assert run("") == "reasoner: off\nlanguage: off\n"
    run("--reasoner big --reasoner-server http://localhost:8000")
    assert "reasoner: big at http://localhost:8000/v1" in run("--timeout 9 --frames 2")
    assert chosen(library, "reasoner") == Choice("big", "http://localhost:8000/v1", 9, 2)
    assert run("--reasoner off") == "reasoner: off\nlanguage: off\n"
    with pytest.raises(InputError, match="needs --language-model"):
        run("--language-server http://localhost:8000")
