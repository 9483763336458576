"""The headings that a user gives for a sheet's columns: each must then have its role, or be refused."""

from tricklab.analysis.oh_hell.sheets.layout import LAYOUT

from .noise import Trial, in_any_case, mangled

ROLES = {"bid": "bid", "tricks": "tricks", "score": "score", "total": "running", "hand": "hand", "player": "player"}
HEADINGS = "Ansage", "Stiche", "Wer spielt", "Runde Nr.", "Poäng, totalt", "Взятки", "点数", "Bazas (n)", "Name"


def trial(chance):
    roles = chance.sample(list(ROLES), chance.randint(1, 4))
    pairs = list(zip(roles, chance.sample(HEADINGS, len(roles)), strict=True))
    equals = chance.choice(["=", " = "])
    text = chance.choice([",", ", ", ";"]).join(f"{in_any_case(chance, role)}{equals}{each}" for role, each in pairs)
    is_sound = chance.random() < 0.4

    def check(headings):
        for heading in headings.given:
            headings.column(f"North {heading}")
        for role, heading in pairs if is_sound else ():
            assert headings.column(heading.upper()) == (ROLES[role], "")
            if role not in ("hand", "player"):
                assert headings.column(f"North {heading}") == (ROLES[role], "North")

    return Trial(text if is_sound else mangled(chance, text), LAYOUT.headings.told, check, is_sound)
