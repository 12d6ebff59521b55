"""What made-up exercises are about. Each attribute's values run from least to most in favour of yes."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

Values = tuple[str, ...] | tuple[int, ...]
NO, YES = "no", "yes"


@dataclass(frozen=True)
class Story:
    setting: str
    target: str
    three_valued: Mapping[str, Values]
    two_valued: Mapping[str, Values]
    numeric: Mapping[str, Values]

    @cached_property
    def attributes(self) -> dict[str, Values]:
        return {**self.three_valued, **self.two_valued, **self.numeric}


STORIES = (
    Story(
        "Each row is a working day. Did a commuter cycle to work?",
        "cycled",
        {
            "weather": ("rain", "cloud", "sun"),
            "wind": ("strong", "light", "calm"),
            "load": ("heavy", "medium", "small"),
        },
        {"roads": ("icy", "clear"), "legs": ("tired", "fresh"), "trains": ("running", "on strike")},
        {"trip_km": (18, 14, 12, 8, 6, 2)},
    ),
    Story(
        "Each row is a tray of seeds. Did they sprout?",
        "sprouted",
        {
            "soil": ("clay", "sand", "loam"),
            "watering": ("rare", "weekly", "daily"),
            "site": ("cellar", "shed", "porch"),
        },
        {"seeds": ("old", "fresh"), "cover": ("open", "covered"), "sowing": ("deep", "shallow")},
        {"degrees": (6, 10, 12, 16, 18, 22)},
    ),
    Story(
        "Each row is a flat that was offered for rent. Was it let within a week?",
        "let",
        {
            "rent": ("high", "average", "low"),
            "condition": ("shabby", "fair", "new"),
            "area": ("remote", "suburb", "centre"),
        },
        {"street": ("noisy", "quiet"), "rooms": ("dark", "bright"), "parking": ("scarce", "easy")},
        {"size_m2": (30, 40, 50, 60, 80, 90)},
    ),
    Story(
        "Each row is a parcel. Did it arrive on time?",
        "on_time",
        {
            "service": ("economy", "standard", "express"),
            "route": ("abroad", "national", "local"),
            "weather": ("snow", "rain", "dry"),
        },
        {"posted": ("evening", "morning"), "depot": ("busy", "quiet"), "address": ("smudged", "clear")},
        {"kilograms": (25, 19, 15, 9, 5, 1)},
    ),
    Story(
        "Each row is a loaf of bread. Did it rise well?",
        "rose",
        {
            "flour": ("rye", "spelt", "white"),
            "kitchen": ("cold", "mild", "warm"),
            "kneading": ("brief", "usual", "long"),
        },
        {"yeast": ("old", "fresh"), "dough": ("stiff", "soft"), "oven": ("cool", "hot")},
        {"rest_min": (20, 30, 40, 60, 80, 90)},
    ),
    Story(
        "Each row is a night at a telescope. Was a faint comet seen?",
        "seen",
        {
            "sky": ("cloudy", "hazy", "clear"),
            "moon": ("full", "half", "new"),
            "site": ("city", "village", "hilltop"),
        },
        {"telescope": ("small", "large"), "comet": ("low", "high"), "air": ("gusty", "still")},
        {"minutes": (10, 20, 30, 50, 60, 80)},
    ),
)
