"""A small model-written vocabulary for word games."""

import re
from collections.abc import Iterable
from typing import NamedTuple

# Under each theme: a word, its five closest associations, then three looser hints.
# The words of a theme come in closely related pairs.
_TEXT = """
animal
cat: kitten pet meow purr feline whiskers mouser aloof
dog: puppy pet bark canine bone leash kennel loyal
horse: ride saddle gallop pony mane jockey stable neigh
camel: desert hump sand ride dromedary caravan oasis bedouin
whale: sea mammal blue huge ocean blubber harpoon spout
shark: fish teeth fin jaws ocean predator hammerhead cartilage

food
bread: loaf bake flour toast slice crust sourdough yeast
cake: birthday bake sweet icing dessert sponge tiers gateau
apple: fruit red tree pie core cider orchard pips
lemon: fruit yellow sour citrus juice zest wedge tart
cheese: milk cheddar dairy mouse yellow fondue rind curds
butter: milk spread dairy fat toast churn ghee margarine

vehicle
train: rail track station engine carriage locomotive platform conductor
bus: stop driver school passenger public coach fare decker
bicycle: pedal wheel ride bike chain handlebars tandem spokes
scooter: kick ride wheel electric stand moped vespa footboard
airplane: fly wing pilot airport jet runway fuselage turbulence
rocket: space launch moon astronaut fuel countdown booster orbit

instrument
piano: keys play grand black white ivories upright concerto
organ: church pipe keys play music cathedral bellows hymn
violin: strings bow fiddle orchestra play chin rosin stradivarius
guitar: strings strum electric acoustic rock frets plectrum flamenco
trumpet: brass blow horn jazz valve fanfare bugle mute
flute: blow woodwind holes silver pipe piccolo sideways fife

clothing
boot: foot shoe leather wear lace wellington cowboy hiking
sandal: foot shoe summer strap toes gladiator buckle beachwear
hat: head cap wear brim top fedora bowler milliner
helmet: head protect safety hard crash visor knight chinstrap
glove: hand finger wear mitten pair boxing gauntlet oven
scarf: neck wool winter wrap warm shawl muffler knitted

landscape
river: water flow bank stream bridge delta rapids tributary
lake: water pond shore swim boat reservoir loch freshwater
mountain: peak climb high hill summit alpine everest range
volcano: lava erupt ash magma crater dormant pompeii vesuvius
forest: tree wood green leaves pine lumberjack glade timber
jungle: tropical tree rain vine monkey tarzan canopy amazon

tool
hammer: nail hit pound head handle mallet anvil thor
axe: chop wood blade tree handle hatchet cleave tomahawk
knife: cut blade sharp fork kitchen dagger carve sheath
scissors: cut paper blade pair snip shears barber tailor
broom: sweep floor witch brush dust bristles besom janitor
shovel: dig spade dirt snow hole scoop trench gravedigger

building
castle: king fortress moat tower medieval drawbridge turret siege
palace: king queen royal grand residence versailles throne ballroom
library: book read borrow quiet shelf overdue catalogue lending
museum: art exhibit history gallery display curator louvre relics
hospital: doctor nurse sick patient ward surgery ambulance infirmary
hotel: room stay guest bed holiday concierge lobby minibar
"""


class Meaning(NamedTuple):
    theme: str
    close: tuple[str, ...]
    hints: tuple[str, ...]


def _read(text: str) -> dict[str, Meaning]:
    meanings = {}
    for block in text.strip().split("\n\n"):
        theme, *lines = block.splitlines()
        for line in lines:
            word, *related = line.replace(":", "").split()
            meanings[word] = Meaning(theme, tuple(related[:5]), tuple(related[5:]))
    return meanings


MEANINGS = _read(_TEXT)
WORDS = tuple(MEANINGS)
PAIRS = tuple(zip(WORDS[::2], WORDS[1::2], strict=True))
THEMES = tuple(dict.fromkeys(meaning.theme for meaning in MEANINGS.values()))
_LINKS = {word: {word, each.theme, *each.close, *each.hints} for word, each in MEANINGS.items()}


def words_in(text: str) -> set[str]:
    """The words of a text in lower case, each also without a plural ending."""
    found = re.findall(r"[^\W\d_]+", text.casefold())
    return {word.removesuffix(ending) for word in found for ending in ("", "s", "es")}


def mentions(text: str, words: Iterable[str]) -> bool:
    """Whether the text holds any of the words, or one with -s or -es added."""
    return not words_in(text).isdisjoint(words)


def fits(text: str, words: Iterable[str]) -> dict[str, int]:
    """For each word, how many of its associations the text holds."""
    said = words_in(text)
    return {word: len(said & _LINKS[word]) for word in words}
