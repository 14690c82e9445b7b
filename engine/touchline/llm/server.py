"""An OpenAI-compatible server. No message here quotes the server's words, which may repeat the key."""

import email.utils
import json
import math
import os
import threading
import time
from concurrent.futures import Future, wait
from http import HTTPStatus
from typing import Any

import httpx

from touchline.errors import ModelError
from touchline.llm.choice import Choice
from touchline.match.names import name_words
from touchline.progress import Progress
from touchline.runtime.chat import ANSWER_CLOSES, ANSWER_OPENS, BadReply, Prompt, Reply, answer_in

LARGEST_REPLY = 1 << 20
_ATTEMPTS = 4
_BUSY = (429, 500, 502, 503, 504)
_PHRASES = {status.value: status.phrase for status in HTTPStatus}
_ROOM_TO_THINK = 8
"""Large models reason at length, and a server cannot be made to answer when its tokens run out."""
_HEARTBEAT_S = 0.25


class Server:
    def __init__(self, choice: Choice, key_variable: str, progress: Progress) -> None:
        self._choice, self._key_variable, self._progress = choice, key_variable, progress
        self._key = os.environ.get(key_variable, "").strip()
        if not (self._key.isascii() and self._key.isprintable()):
            raise ModelError(f"{key_variable} holds characters that no key has")
        self._plain = False
        """Whether the server has refused the optional fields, as OpenAI's reasoning models do."""
        self._client = httpx.Client(
            headers={"Accept-Encoding": "identity"}
            | ({"Authorization": f"Bearer {self._key}"} if self._key else {}),
            follow_redirects=False,
            trust_env=str(choice.server).startswith("https"),  # A proxy could read a plain request.
            timeout=choice.timeout_s,
        )

    def close(self) -> None:
        self._client.close()

    def reply(self, prompt: Prompt) -> Reply:
        deadline = time.monotonic() + self._choice.timeout_s
        plain = self._plain
        for attempt in range(_ATTEMPTS):
            status, retry_after, body = self._exchange(self._request(prompt, plain), deadline)
            if status == HTTPStatus.OK:
                self._plain = plain
                return self._read(body, prompt)
            if status == HTTPStatus.BAD_REQUEST and not plain:
                plain = True
                continue
            pause = _seconds(retry_after, otherwise=0.5 * 2**attempt)
            if status not in _BUSY or attempt + 1 == _ATTEMPTS or time.monotonic() + pause >= deadline:
                break
            self._wait(Future(), time.monotonic() + pause)
        raise self._failure(status)

    def _request(self, prompt: Prompt, plain: bool) -> dict[str, Any]:
        pictures = [
            {"type": "image_url", "image_url": {"url": f"data:image/jpeg;base64,{jpeg}"}}
            for jpeg in prompt.as_json()["pictures"]
        ]
        content = [*pictures, {"type": "text", "text": prompt.text}] if pictures else prompt.text
        turns = [*prompt.earlier_turns, ("user", content)]
        request = {"model": self._choice.model, "messages": [{"role": r, "content": c} for r, c in turns]}
        if plain:
            return request
        scored = {"logprobs": True} if prompt.choices else {}
        return request | scored | {"temperature": 0, "max_tokens": prompt.most_tokens * _ROOM_TO_THINK}

    def _exchange(self, request: dict[str, Any], deadline: float) -> tuple[int, str, bytes]:
        """In a thread, so that a cancelled job or a server that trickles its reply holds nobody up."""
        outcome: Future[tuple[int, str, bytes]] = Future()

        def post() -> None:
            try:
                outcome.set_result(self._post(request, deadline))
            except Exception as error:
                outcome.set_exception(error)

        threading.Thread(target=post, daemon=True).start()
        self._wait(outcome, deadline)
        try:
            return outcome.result(timeout=0)
        except (TimeoutError, httpx.TimeoutException):
            raise ModelError(f"it did not answer within {self._choice.timeout_s:g} s") from None
        except (httpx.HTTPError, httpx.InvalidURL, UnicodeError) as error:
            raise ModelError(f"the connection failed ({type(error).__name__})") from None

    def _post(self, request: dict[str, Any], deadline: float) -> tuple[int, str, bytes]:
        body = bytearray()
        with self._client.stream("POST", f"{self._choice.server}/chat/completions", json=request) as response:
            for block in response.iter_raw() if response.status_code == HTTPStatus.OK else ():
                body += block
                if len(body) > LARGEST_REPLY:
                    raise BadReply(f"its reply was over {LARGEST_REPLY >> 20} MB")
                if time.monotonic() > deadline:
                    raise TimeoutError
            return response.status_code, response.headers.get("Retry-After", ""), bytes(body)

    def _wait(self, outcome: Future[Any], until: float) -> None:
        while (left := until - time.monotonic()) > 0 and not wait([outcome], min(left, _HEARTBEAT_S)).done:
            self._progress("Waiting for the model's server", 0, 0)

    def _failure(self, status: int) -> ModelError:
        said = f"{status} {_PHRASES.get(status, '')}".strip()
        if status in (HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN):
            return ModelError(f"the server refused ({said}); check the key in {self._key_variable}")
        if 300 <= status < 400:
            return ModelError(f"the server redirects ({said}); name its final address")
        if status == HTTPStatus.NOT_FOUND:
            return ModelError(f"the server answered {said}; check the address and the model's name")
        if status == HTTPStatus.TOO_MANY_REQUESTS:
            return ModelError("the server's rate limit was reached; run again later to carry on")
        return (BadReply if status in (400, 413, 422) else ModelError)(f"the server answered {said}")

    def _read(self, body: bytes, prompt: Prompt) -> Reply:
        try:
            first = json.loads(body)["choices"][0]
            if first["message"].get("refusal") or first.get("finish_reason") == "content_filter":
                raise BadReply("it declined a request")
            if first.get("finish_reason") == "length":
                raise BadReply("its reply was cut short")
            text = first["message"]["content"].strip()
            text.encode()  # JSON allows half of a surrogate pair, and the library does not.
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
            raise BadReply("its reply was not a chat completion") from None
        if len(self._key) >= 8 and self._key in text:  # Local servers take placeholders such as `none`.
            raise BadReply("its reply repeated the key")
        if not prompt.choices:
            return Reply(text.rpartition("</think>")[2].strip())
        return Reply(
            text, {_choice_meant(answer_in(text) or text, prompt.choices): _answer_probability(first)}
        )


def _choice_meant(answer: str, choices: tuple[str, ...]) -> str:
    said = set(name_words(answer[:200]))
    meant = [choice for choice in choices if set(name_words(choice)) == said] or [
        choice for choice in choices if any(map(str.isalpha, said)) and said <= set(name_words(choice))
    ]
    if len(meant) != 1:
        raise BadReply("it answered with something other than one of the candidates")
    return meant[0]


def _answer_probability(completion: dict[str, Any]) -> float:
    """Of the tokens between the answer tags; 1 if the server gives no probabilities."""
    try:
        tokens = [(entry["token"], float(entry["logprob"])) for entry in completion["logprobs"]["content"]]
        text = "".join(token for token, _ in tokens)
    except (ValueError, LookupError, TypeError, OverflowError):
        return 1.0
    start, end = text.rfind(ANSWER_OPENS) + len(ANSWER_OPENS), text.rfind(ANSWER_CLOSES)
    total, position = 0.0, 0
    for token, log_probability in tokens:
        if position + len(token) > start and position < end and log_probability < 0:
            total += log_probability
        position += len(token)
    return math.exp(total)


def _seconds(retry_after: str, otherwise: float) -> float:
    """Retry-After is a number of seconds or a date."""
    try:
        return max(0.0, float(retry_after))
    except ValueError:
        date = email.utils.parsedate_tz(retry_after)
        try:
            return max(0.0, email.utils.mktime_tz(date) - time.time()) if date else otherwise
        except (ValueError, OverflowError):
            return otherwise
