"""The flags that commands share. Values stay text here, so that the library's own readers explain any fault.

All help that names a game is here, since help is shown without loading the library.
"""

from typing import Annotated

from typer import Argument, Option

SUMMARY = "Simulation and advice for the card games Oh Hell and Kentucky Rook."
COMPARISONS = {
    "oh-hell": "--scoring exact,basic,penalty or --vary hook=on,off",
    "rook": "--rules kentucky,tournament or --vary minimum_bid=70,100",
}

_RULES = "Rules"
_PLAY = "Players and effort"

Game = Annotated[str, Argument(metavar="GAME", help="oh-hell or rook.", show_default=False)]
Hand = Annotated[
    list[str], Argument(metavar="HAND", help='Your cards: "AS KS 7H", or "R14 13 Y6 Rook".', show_default=False)
]
AnyHand = Annotated[
    list[str] | None,
    Argument(metavar="HAND", help='Your cards: "AS KS 7H", or "R14 13 Y6 Rook". None with --seen.', show_default=False),
]
Auction = Annotated[str | None, Option(metavar="CALL,...", help="Rook: every call so far, such as 100,pass.")]
Json = Annotated[bool, Option("--json", help="Print one JSON object instead of text.")]
Write = Annotated[str | None, Option(metavar="FILE.toml", help="Also write a file to edit.")]

Force = Annotated[bool, Option("--force", help="Replace a file that exists.")]

Rules = Annotated[str | None, Option(metavar="PRESET|FILE", help="A preset, or a TOML file.", rich_help_panel=_RULES)]
Set = Annotated[
    list[str] | None,
    Option("--set", metavar="KEY=VALUE", help="Change one rule. May be repeated.", rich_help_panel=_RULES),
]
Scoring = Annotated[
    str | None, Option(metavar="NAME|FILE", help="Oh Hell's scheme, or how to score a sheet.", rich_help_panel=_RULES)
]
Players = Annotated[str | None, Option(metavar="N", help="Oh Hell's table size, 4 by default.", rich_help_panel=_RULES)]

Table = Annotated[
    str,
    Option(
        metavar="NAME,...",
        help="Who plays: one name or file for all seats, or one a seat. NAME:KEY=VALUE changes a parameter.",
        rich_help_panel=_PLAY,
    ),
]
EverySeat = Annotated[
    str | None,
    Option(
        "--table",
        metavar="NAME,...",
        help="Instead of --opponents, who plays every seat, yours too: one name or file for all, or one a seat.",
        rich_help_panel=_PLAY,
    ),
]
Opponents = Annotated[
    str | None,
    Option(
        metavar="NAME,...",
        help="Who holds the other seats, a partner's too, while strong plays yours: one name or file for all, or one "
        "each in bidding order. By default they are club.",
        rich_help_panel=_PLAY,
    ),
]
Seed = Annotated[
    str | None, Option(metavar="N", help="The same seed, 0 by default, gives the same numbers.", rich_help_panel=_PLAY)
]
Threads = Annotated[str | None, Option(metavar="N", help="By default, one for each core.", rich_help_panel=_PLAY)]
Device = Annotated[str, Option(metavar="cpu|cuda", help="cuda plays on an NVIDIA GPU.", rich_help_panel=_PLAY)]
Deals = Annotated[str | None, Option(metavar="COUNT", help="How many deals to play out.", rich_help_panel=_PLAY)]
Precision = Annotated[
    str | None, Option(metavar="POINTS", help="Or deal until the best choices are this precise.", rich_help_panel=_PLAY)
]

TurnUp = Annotated[str | None, Option(metavar="CARD", help="Oh Hell: the card turned up.")]
EarlierBids = Annotated[str | None, Option(metavar="N,...", help="Oh Hell: the bids before yours, in order.")]
AllBids = Annotated[str | None, Option(metavar="N,...", help="Oh Hell: all the bids, in order.")]
Discards = Annotated[str | None, Option(metavar="CARDS", help="Rook: what you put back, if you are the bidder.")]
Seen = Annotated[
    str | None, Option(metavar="CARDS", help="Oh Hell's forehead hand: the others' cards, in bidding order.")
]
FaceUp = Annotated[str | None, Option(metavar="CARD", help="Rook: the nest's face-up card, where the rules have one.")]
Burial = Annotated[
    str | None,
    Option(metavar="CARDS|none|yes|no", help="Rook: what the bidder showed, or said, of the cards put back."),
]
Scores = Annotated[
    str | None,
    Option(
        metavar="N,...",
        help="Play to win from these totals, in bidding order. In Rook: the side that bids first, then the dealer's.",
    ),
]
HandsLeft = Annotated[
    str | None, Option(metavar="N", help="The hands to come after this one, where a game has so many.")
]
Hands = Annotated[str | None, Option(metavar="COUNT", help="Single hands to play, such as 100k.")]
Games = Annotated[str | None, Option(metavar="COUNT", help="Or whole games to play.")]
Cards = Annotated[str | None, Option(metavar="N", help="Oh Hell's hand size; by default the largest.")]
Trump = Annotated[str | None, Option(metavar="SUIT|none", help="The trumps; in Oh Hell, only if no card is turned.")]
Plot = Annotated[str | None, Option(metavar="FILE", help="Also draw it: a .png, .svg or .pdf file.")]
Out = Annotated[str | None, Option(metavar="DIR", help="Also write it as a report, with its tables and figures.")]
Topic = Annotated[str | None, Option(metavar="NAME", help="Show, and plot, this finding alone.")]
Cluster = Annotated[
    str | None,
    Option(metavar="ADDRESS|local", help="Run on a Dask cluster, or on local workers.", rich_help_panel=_PLAY),
]
Checkpoint = Annotated[
    str | None,
    Option(
        metavar="FILE",
        help="Keep the work here. The same command goes on from it, and a larger count extends it.",
        rich_help_panel=_PLAY,
    ),
]
