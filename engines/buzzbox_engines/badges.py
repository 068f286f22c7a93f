"""Names the animals by which pupils who cannot read find themselves. `badges.svg` draws them."""

from buzzbox_engines.words import Message, say

# Translators: A child's badge, said after their name: "Ada. The fox." Use no kanji.
ANIMALS = (
    say("the fox"),
    say("the panda"),
    say("the lion"),
    say("the rabbit"),
    say("the owl"),
    say("the elephant"),
    say("the penguin"),
    say("the tiger"),
    say("the koala"),
    say("the cat"),
    say("the bear"),
    say("the giraffe"),
    say("the zebra"),
    say("the chick"),
    say("the octopus"),
    say("the ladybird"),
    say("the turtle"),
    say("the mouse"),
    say("the crab"),
    say("the bee"),
    say("the deer"),
    say("the hedgehog"),
    say("the fish"),
    say("the butterfly"),
    say("the raccoon"),
    say("the sheep"),
    say("the parrot"),
    say("the snail"),
    say("the seal"),
    say("the unicorn"),
    say("the dragon"),
    say("the duck"),
    say("the flamingo"),
    say("the crocodile"),
    say("the jellyfish"),
    say("the whale"),
)


def animal_of(badge: int) -> Message:
    """Names a badge's animal. In a large class the animals come round again, each in a ring."""
    return ANIMALS[badge % len(ANIMALS)]
