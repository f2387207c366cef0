"""The swarm and sprites scenes in pygame: numpy moves them, and Surface.blits draws them."""

import io
import json
import os
import sys
import time

os.environ.update(SDL_VIDEODRIVER="dummy", PYGAME_HIDE_SUPPORT_PROMPT="1")
import numpy
import pygame

scene = json.loads(input())
size = numpy.array(scene["size"])
screen = pygame.display.set_mode(scene["size"], depth=32)
place = numpy.array([scene["x"], scene["y"]]).T.copy()
speed = numpy.array([scene["vx"], scene["vy"]]).T.copy()


def disc(colour):
    large = pygame.Surface((48, 48), pygame.SRCALPHA)
    large.fill(pygame.Color(colour + "00"))
    pygame.draw.circle(large, colour, (24, 24), 24)
    return pygame.transform.smoothscale(large, (6, 6))


if "png" in scene:
    pictures = [pygame.image.load(io.BytesIO(bytes(scene["png"])))]
else:
    pictures = [disc(colour) for colour in scene["colours"]]
pictures = [picture.convert_alpha() for picture in pictures]
sprites = [pictures[i % len(pictures)] for i in range(len(place))]
corner = pictures[0].get_width() / 2 - 0.5


def frame():
    start = time.perf_counter()
    place[:] += speed
    speed[(place < 0) | (place > size)] *= -1
    screen.fill(scene["background"])
    x, y = numpy.floor(place - corner).astype(int).T.tolist()
    screen.blits(zip(sprites, zip(x, y)), doreturn=False)
    return 1000 * (time.perf_counter() - start)


frame()
print(json.dumps(pygame.image.tostring(screen, "RGBA").hex()), flush=True)
for line in sys.stdin:
    print(json.dumps([frame() for _ in range(int(line))]), flush=True)
