"""What is burned into a picture: captions, notes, the score and clock, title cards and drawings."""

import io
from collections.abc import Sequence
from functools import cache, lru_cache

import numpy as np
from font_roboto import font_files
from PIL import Image, ImageColor, ImageDraw, ImageFont, ImageOps

from touchline.formats.log import text_of
from touchline.match.figures import Figure
from touchline.match.match import Match, Score
from touchline.video.canvas import Sprite
from touchline.video.look import Look

_PLATE, _INK, _PAPER, _ACCENT = (14, 18, 24, 200), "#0e1218", "#ffffff", "#ffd60a"
# Roboto has Latin, Greek and Cyrillic. Other scripts come from what Windows, macOS or Linux has installed.
_FONTS = (
    font_files["RobotoMedium"], "segoeui.ttf", "msyh.ttc", "malgun.ttf", "Nirmala.ttf", "Arial Unicode.ttf",
    "DejaVuSans.ttf", "NotoSansCJK-Regular.ttc",
)  # fmt: skip
_NO_SUCH_LETTER = "\U0010ffff"
_SMOOTH = 2


@cache
def _face(name: str, size: int) -> ImageFont.FreeTypeFont | None:
    try:
        return ImageFont.truetype(name, size)
    except OSError:
        return None


@cache
def _has(name: str, letter: str) -> bool:
    face = _face(name, 16)
    return face is not None and bytes(face.getmask(letter)) != bytes(face.getmask(_NO_SUCH_LETTER))


def font_for(text: str, size: float) -> ImageFont.FreeTypeFont:
    letters = {letter for letter in text if letter.isalpha() and not letter.isascii()}
    name = next((name for name in _FONTS if all(_has(name, letter) for letter in letters)), _FONTS[0])
    face = _face(name, max(round(size), 6))
    assert face
    return face


def _shortened(text: str, font: ImageFont.FreeTypeFont, width: float) -> str:
    while len(text) > 1 and font.getlength(text) > width:
        text = text[: min(len(text) - 2, 200)].rstrip() + "…"
    return text


def _wrapped(text: str, font: ImageFont.FreeTypeFont, width: float, most: int) -> list[str]:
    """Its own line breaks are kept if they fit."""
    rows = [row for row in map(text_of, text[:2000].splitlines()) if row]
    if any(font.getlength(row) > width for row in rows):
        words, rows = " ".join(rows).split(), []
        for word in words:
            if rows and font.getlength(f"{rows[-1]} {word}") <= width:
                rows[-1] += f" {word}"
            else:
                rows.append(word)
    rows[most - 1 :] = [" ".join(rows[most - 1 :])] if len(rows) >= most else []
    return [_shortened(row, font, width) for row in rows]


def _text_block(
    text: str, size: float, width: float, most: int, colour: str = _PAPER, plate: bool = True
) -> Image.Image:
    font = font_for(text, size)
    rows, step, pad = _wrapped(text, font, width - size, most) or [""], round(size * 1.28), round(size * 0.2)
    image = Image.new("RGBA", (round(max(map(font.getlength, rows)) + size), step * len(rows) + 2 * pad))
    pen = ImageDraw.Draw(image)
    if plate:
        pen.rounded_rectangle((0, 0, image.width - 1, image.height - 1), size / 4, _PLATE)
    for index, row in enumerate(rows):
        pen.text((image.width / 2, pad + step * (index + 0.5)), row, colour, font, "mm")
    return image


class Graphics:
    """On a tall picture they keep clear of the top and bottom, where phones put their own buttons."""

    def __init__(self, look: Look) -> None:
        self._look, self._unit = look, min(look.width, look.height) / 100
        self._tall = look.height > look.width
        self._top = round(look.height * (0.1 if self._tall else 0.05))
        self.caption, self.note = lru_cache(1)(self._caption), lru_cache(1)(self._note)
        self.card = lru_cache(1)(self._card)

    def _centred(self, image: Image.Image, top: float) -> Sprite:
        return Sprite(image, ((self._look.width - image.width) // 2, round(top)), self._look.colour)

    def _caption(self, text: str) -> Sprite:
        image = _text_block(text, self._unit * (5.2 if self._tall else 4.6), self._look.width * 0.92, 4)
        return self._centred(image, self._look.height * (0.8 if self._tall else 0.94) - image.height)

    def _note(self, text: str) -> Sprite:
        image = _text_block(text, self._unit * 4, self._look.width * 0.85, 4, _ACCENT)
        return self._centred(image, self._top + self._unit * 8)

    def _card(self, title: str, note: str) -> Sprite:
        width, height, unit = self._look.width, self._look.height, self._unit
        heading = _text_block(title, unit * 9, width * 0.86, 3, plate=False)
        rest = _text_block(note, unit * 4.6, width * 0.8, 6, "#c4ccd6", plate=False)
        image = Image.new("RGBA", (width, height), _INK)
        top = round(height - heading.height - rest.height - 6 * unit) // 2
        rule = top + heading.height + 2 * unit
        image.alpha_composite(heading, ((width - heading.width) // 2, top))
        ImageDraw.Draw(image).rectangle(
            (width / 2 - 6 * unit, rule, width / 2 + 6 * unit, rule + unit / 2), "#3ddc9b"
        )
        image.alpha_composite(rest, ((width - rest.width) // 2, round(rule + 4 * unit)))
        return Sprite(image, (0, 0), self._look.colour)

    def board(self, match: Match, score: Score | None, clock: str, crests: Sequence[bytes | None]) -> Sprite:
        """It goes right where the broadcast has a board of its own, as those are nearly always left."""
        size, names = self._unit * 3.5, [text_of(match.home or "Home"), text_of(match.away or "Away")]
        font = font_for("".join(names), size)
        home, away = (_shortened(name, font, self._unit * 25) for name in names)
        cells: list[tuple[str, str | tuple[int, ...], str]] = [(clock, _PLATE, _PAPER)] if clock else []
        if score or match.home or match.away:
            middle = f"{score[0]} – {score[1]}" if score else "v"
            cells[:0] = [(home, _INK, _PAPER), (middle, _PAPER, _INK), (away, _INK, _PAPER)]
        badges = {cell: crest for cell, crest in zip((0, 2), crests, strict=True) if crest and len(cells) > 2}
        widths = (
            font.getlength(cell[0]) + size * (2.4 if n in badges else 1) for n, cell in enumerate(cells)
        )
        edges = np.cumsum([0, *map(round, widths)]).tolist()
        image = Image.new("RGBA", (edges[-1] + 1, round(size * 1.7)))
        pen = ImageDraw.Draw(image)
        for cell, (text, ground, ink) in enumerate(cells):
            pen.rectangle((edges[cell], 0, edges[cell + 1], image.height), ground)
            pen.text((edges[cell + 1] - size / 2, image.height / 2), text, ink, font, "rm")
        side = round(size * 1.2)
        for cell, crest in badges.items():
            badge = ImageOps.pad(Image.open(io.BytesIO(crest)).convert("RGBA"), (side, side))
            image.alpha_composite(badge, (round(edges[cell] + size * 0.4), round(size * 0.2)))
        for cell, kit in ((0, match.colours.get("home")), (2, match.colours.get("away"))):
            if kit and len(cells) > 2:
                pen.rectangle((edges[cell], image.height - size / 6, edges[cell + 1], image.height), kit)
        if self._tall:
            return self._centred(image, self._top)
        margin = round(5 * self._unit)
        left = self._look.width - margin - image.width if match.screen and match.screen.levels else margin
        return Sprite(image, (left, self._top), self._look.colour)

    def drawing(self, figures: Sequence[Figure], corner: tuple[float, float]) -> list[Sprite]:
        """`corner` is where the picture's top left lies on the canvas."""
        size, sprites = (self._look.width, self._look.height), []
        if lights := [figure for figure in figures if figure.style == "light"]:
            shade = Image.new("L", (size[0] * _SMOOTH, size[1] * _SMOOTH), round(255 * lights[0].opacity))
            for light in lights:
                ImageDraw.Draw(shade).polygon((np.add(light.points, corner) * _SMOOTH).ravel().tolist(), 0)
            sprites.append(self._tinted(shade, "#000000", (0, 0)))
        for figure in figures:
            points = np.add(figure.points, corner)
            low = np.clip(points.min(0) - figure.size - 2, 0, size).astype(int)
            high = np.clip(points.max(0) + figure.size + 2, 0, size).astype(int)
            if figure.style == "light" or (high <= low).any():
                continue
            if figure.style == "label":
                image = _text_block(figure.text, figure.size, size[0] * 0.9, 4, figure.colour)
                x, y = np.clip(points[0] - np.divide(image.size, 2), 0, np.subtract(size, image.size))
                sprites.append(Sprite(image, (int(x), int(y)), self._look.colour))
                continue
            mask = Image.new("L", tuple(((high - low) * _SMOOTH).tolist()))
            path, level = ((points - low) * _SMOOTH).ravel().tolist(), round(255 * figure.opacity)
            if figure.style == "fill":
                ImageDraw.Draw(mask).polygon(path, level)
            else:
                ImageDraw.Draw(mask).line(path, level, max(round(figure.size * _SMOOTH), 1), "curve")
            sprites.append(self._tinted(mask, figure.colour, (int(low[0]), int(low[1]))))
        return sprites

    def _tinted(self, mask: Image.Image, colour: str, corner: tuple[int, int]) -> Sprite:
        alpha = mask.reduce(_SMOOTH)
        image = Image.new("RGB", alpha.size, ImageColor.getrgb(colour))
        image.putalpha(alpha)
        return Sprite(image, corner, self._look.colour)
