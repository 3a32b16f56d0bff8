"""The faces of people and bots. static/js/lib/art/ draws them, under these names and in this order."""

from django.db import models
from django.utils.translation import pgettext_lazy

from games.engine.simulation import BOT_NAMES


class Animal(models.TextChoices):
    CAT = "cat", pgettext_lazy("animal", "Cat")
    ELEPHANT = "elephant", pgettext_lazy("animal", "Elephant")
    PIG = "pig", pgettext_lazy("animal", "Pig")
    DINO = "dino", pgettext_lazy("animal", "Dinosaur")
    LION = "lion", pgettext_lazy("animal", "Lion")
    OCTOPUS = "octopus", pgettext_lazy("animal", "Octopus")
    PANDA = "panda", pgettext_lazy("animal", "Panda")
    CRAB = "crab", pgettext_lazy("animal", "Crab")
    DOG = "dog", pgettext_lazy("animal", "Dog")
    UNICORN = "unicorn", pgettext_lazy("animal", "Unicorn")
    MONKEY = "monkey", pgettext_lazy("animal", "Monkey")
    PENGUIN = "penguin", pgettext_lazy("animal", "Penguin")


def nth_animal(number: int) -> str:
    return Animal.values[number % len(Animal)]


def bot_face(name: str, seat_number: int) -> str:
    """A log from elsewhere may call its bots anything."""
    return (name if name in BOT_NAMES else BOT_NAMES[seat_number % len(BOT_NAMES)]).lower()
