"""A hand of Rook, as it is tapped out."""

from ... import analysis
from ...sims.rook.cards import COLOURS, read_cards, read_colour
from ...sims.rook.play import Auction, RookTricks, check_discards, discard_choices
from ...sims.rook.rules import Rook, in_order, points_of
from .steps import Entered, GamePage, Step, at_most, namer, playing, replayed


class RookPage(GamePage):
    lists = "hand", "bids", "nest", "trump", "discards", "plays"
    usual_deals = {"bid": 2000, "nest": 1500, "play": 4000}

    def read(self, wanted: str, text: str) -> list[str]:
        return [read_colour(text)] if wanted == "trump" else read_cards(text)

    def warm_up(self) -> None:
        rules = Rook.load()
        analysis.advise_nest(rules, rules.deck[:14], auction=[100, "pass", "pass", "pass"], deals=10)

    def step(self, rules: Rook, seat: int, cards: object, entered: Entered) -> Step:
        def listed(name: str, most: int) -> list[str]:
            return in_order(rules, at_most(read_cards(entered[name], f"the {name}"), most, name))

        hand = listed("hand", rules.hand_size)
        name = namer(seat, rules.players, partners=True)
        rest = [card for card in rules.deck if card not in hand]
        if len(hand) < rules.hand_size:
            return Step("hand", f"Tap your cards: {rules.hand_size - len(hand)} to go.", rest, hand)
        auction = Auction(rules)
        for call in entered["bids"]:
            auction.add(call)
        calls = [call for _, call in auction.calls]
        if not auction.is_over:
            state = [f"Calls: {', '.join(f'{name(who)} {call}' for who, call in auction.calls)}."] if calls else []
            advice = {"route": "bid", "hand": hand, "auction": calls} if auction.turn == seat else None
            prompt = "Your call." if advice else f"What did {name(auction.turn)} call?"
            return Step("bids", prompt, [*map(str, auction.legal())], hand, state, advice)
        if auction.bidder is None:
            return Step(None, "All four passed, so the hand is thrown in.", [], hand)
        state = [f"Bought by {name(auction.bidder)}, at {auction.high}."]
        size = rules.nest_size * (auction.bidder == seat)
        nest, discards = listed("nest", size), listed("discards", size)
        hand = in_order(rules, read_cards(hand + nest, "the hand and the nest"))
        if len(nest) < size:
            return Step(
                "nest",
                f"Tap the nest's cards: {size - len(nest)} to go.",
                [c for c in rest if c not in nest],
                hand,
                state,
            )
        advice = {"route": "nest", "hand": hand, "auction": calls} if auction.bidder == seat else None
        if not entered["trump"]:
            return Step("trump", "Name trumps." if advice else "What is trumps?", [*COLOURS], hand, state, advice)
        trump = read_colour(at_most(entered["trump"], 1, "trump")[0])
        state = [*state, f"{trump.capitalize()} is trumps."]
        kept = [card for card in hand if card not in discards]
        if len(discards) < size:
            forced, free = discard_choices(rules, hand, trump)
            has_room = len(set(discards) - set(forced)) < size - len(forced)
            choices = [card for card in kept if card in forced or (card in free and has_room)]
            return Step(
                "discards", f"Tap what you put back: {size - len(discards)} to go.", choices, kept, state, advice
            )
        if size:
            check_discards(rules, hand, discards, trump)
        tricks = RookTricks(rules, trump, auction.leader)
        plays = read_cards(entered["plays"], "the plays")
        in_order(rules, plays)
        held = replayed(tricks, plays, seat, kept, discards, rules.hand_size)
        ours, theirs = (points_of(rules, tricks.taken_by(who) + tricks.taken_by(who ^ 2)) for who in (seat, seat ^ 1))
        advice = {"route": "play", "hand": held, "auction": calls, "trump": trump, "plays": plays, "discards": discards}
        state.append(f"In tricks, your side has {ours} and theirs {theirs}.")
        return playing(tricks, seat, held, discards, rules.hand_size, name, state, advice)
